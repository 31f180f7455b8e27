import { jsonrepair } from 'jsonrepair';
import { messageOf } from '../core/schema/errors';
import { MAX_NESTING, nestsDeeperThan, type JsonObject } from '../core/schema/json';
import type { Reply } from '../core/schema/messages';
import { check, z } from '../core/schema/zod';

export interface ReplyShape<T> {
  /** What the prompt asked for. */
  exact: z.ZodType<T>;
  salvage: z.ZodType<T>;
  /** For servers that constrain their output. */
  jsonSchema: JsonObject;
}

/** A shape whose salvage is the exact one, after `loosen` has mended what it can. */
export function shapeOf<T>(
  exact: z.ZodType<T>,
  loosen = (reply: unknown): unknown => reply,
): ReplyShape<T> {
  return {
    exact,
    salvage: z.preprocess(loosen, exact),
    get jsonSchema() {
      const { $schema, ...schema } = z.toJSONSchema(exact, { override: requireAll });
      return schema as JsonObject;
    },
  };
}

/** Servers that enforce a schema strictly want every key required. */
function requireAll({ jsonSchema }: { jsonSchema: z.core.JSONSchema.BaseSchema }): void {
  if (jsonSchema.properties) jsonSchema.required = Object.keys(jsonSchema.properties);
}

export type ParsedReply<T> =
  { reading: 'clean' | 'repaired'; value: T } | { reading: 'unreadable'; problem: string };

const MAX_CANDIDATES = 20;

/** Each outermost `{…}` in the text whose braces balance, minding strings. */
function objectsIn(text: string): string[] {
  const found: string[] = [];
  let [start, depth, inString] = [0, 0, false];
  for (let i = 0; i < text.length && found.length < MAX_CANDIDATES; i++) {
    const character = text[i];
    if (inString) {
      if (character === '\\') i++;
      else inString = character !== '"';
    } else if (character === '{') {
      if (depth++ === 0) start = i;
    } else if (depth > 0) {
      inString = character === '"';
      if (character === '}' && --depth === 0) found.push(text.slice(start, i + 1));
    }
  }
  return found;
}

/** Reasoning before a reply. A chat template may have opened it already, as in `Perhaps not.</think>{…}`. */
const THINKING = /^[^]*?(?:<\/think>|\[\/THINK\])|^\s*(?:<think>|\[THINK\])[^]*/;

/** Some servers put a model's reasoning into its reply. One that is all JSON may only be quoting such a tag. */
export function withoutThinking(text: string): string {
  return THINKING.test(text) && parsed(text, false) === undefined
    ? text.replace(THINKING, '')
    : text;
}

function parsed(source: string, repair: boolean): unknown {
  try {
    const value: unknown = JSON.parse(repair ? jsonrepair(source) : source);
    return nestsDeeperThan(MAX_NESTING / 2, value) ? undefined : value;
  } catch {
    return undefined;
  }
}

/**
 * Finds the JSON object in a reply. It is `clean` when the first object is as asked, whatever prose
 * or fences surround it. A reply that the output cap cut short is never completed by guesswork.
 */
export function readReply<T>(
  reply: Pick<Reply, 'text' | 'capped'>,
  shape: ReplyShape<T>,
): ParsedReply<T> {
  const text = withoutThinking(reply.text);
  const objects = objectsIn(text);
  const asAsked = shape.exact.safeParse(parsed(objects[0] ?? '', false));
  if (asAsked.success) return { reading: 'clean', value: asAsked.data };

  const opening = text.indexOf('{');
  const unbalanced =
    opening < 0 || reply.capped ? [] : [text.slice(opening).replace(/```\s*$/, '')];
  const values = [...objects, ...unbalanced].map((source) => parsed(source, true));
  for (const value of values) {
    const result = shape.exact.or(shape.salvage).safeParse(value);
    if (result.success) return { reading: 'repaired', value: result.data };
  }
  const problem = reply.capped ? 'The output cap cut it short.' : faultOf(values, shape);
  return { reading: 'unreadable', problem };
}

function faultOf<T>(values: unknown[], shape: ReplyShape<T>): string {
  try {
    for (const value of values) if (value !== undefined) check(shape.exact, value);
    return 'It holds no JSON object.';
  } catch (error) {
    return `Its JSON has the wrong shape (${messageOf(error)}).`;
  }
}
