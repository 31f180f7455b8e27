/**
 * A conversation, as a model is sent it and as a trace holds it. A call and its result are one message, so
 * none can go unanswered. Vendors' shapes end at the providers and the readers.
 */
import { declaration } from './declaration';
import { canonicalJson, isObject, type JsonObject } from './json';
import { json, z } from './zod';

const jsonObject = z.custom<JsonObject>(isObject);

export const toolSchema = z.object({
  name: z.string(),
  description: z.string(),
  /** The JSON Schema of its arguments. Empty when a log gives none. */
  parameters: jsonObject,
  /** MCP's `readOnlyHint`, where it is declared. */
  readOnly: z.boolean().optional(),
  declared: z.optional(declaration),
});
export type ToolSchema = z.infer<typeof toolSchema>;

const speech = z.object({
  /** `system` is for instructions that came after the conversation began. */
  role: z.enum(['user', 'assistant', 'system']),
  text: z.string(),
  /** What a vendor wants back with this turn, such as signed reasoning. Only its provider reads it. */
  opaque: json.optional(),
});
export type Speech = z.infer<typeof speech>;

const callMessage = z.object({
  role: z.literal('call'),
  /** The vendor's. A trace has none, since its calls have been joined to their results. */
  id: z.string().optional(),
  tool: z.string(),
  args: jsonObject,
  /** As the agent saw it, so often JSON. Null when a log has none. */
  result: z.string().nullable(),
  failed: z.boolean(),
  /** Whether it was sent along with the call before it, and so without seeing that one's result. */
  parallel: z.boolean(),
});
export type CallMessage = z.infer<typeof callMessage>;

export const message = z.union([speech, callMessage]);
export type Message = z.infer<typeof message>;

/** With the names of its arguments, since their order says nothing. */
export function callText({ tool, args }: Pick<CallMessage, 'tool' | 'args'>): string {
  const named = Object.entries(args).map(
    ([name, value]) => `${name}: ${typeof value === 'string' ? value : canonicalJson(value)}`,
  );
  return `${tool}(${named.join(', ')})`;
}

/** What one speaker said at once. Only the assistant's has calls. */
export interface Turn extends Speech {
  /** The place of its first message. */
  place: number;
  calls: (CallMessage & { id: string; result: string })[];
}

export function turnsOf(messages: Message[]): Turn[] {
  const turns: Turn[] = [];
  messages.forEach((one, place) => {
    if (one.role !== 'call') return void turns.push({ ...one, place, calls: [] });
    const last = turns.at(-1);
    if (last?.role !== 'assistant' || (last.calls.length > 0 && !one.parallel))
      turns.push({ role: 'assistant', text: '', place, calls: [] });
    turns.at(-1)?.calls.push({ ...one, id: one.id ?? `call_${place}`, result: one.result ?? '' });
  });
  return turns;
}

/** A tool whose arguments are all needed. A name that ends in `[]` takes a list of texts, and any other a text. */
export function toolOf(name: string, description: string, args: string[]): ToolSchema {
  const properties = args.map((arg): [string, JsonObject] =>
    arg.endsWith('[]')
      ? [arg.slice(0, -2), { type: 'array', items: { type: 'string' } }]
      : [arg, { type: 'string' }],
  );
  return {
    name,
    description,
    parameters: {
      type: 'object',
      properties: Object.fromEntries(properties),
      required: properties.map(([arg]) => arg),
    },
  };
}

/** The names of the arguments that a tool needs, in its own order. */
export function argumentsOf({ parameters: { required } }: ToolSchema): string[] {
  return Array.isArray(required) ? required.map(String) : [];
}
