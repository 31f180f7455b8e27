/** From the options of `createGate` to what a checker needs. A mistake in them would loosen the gate, so it throws. */
import * as z from 'zod/mini';
import { perName } from '../engine/core/memo';
import { InputError } from '../engine/core/schema/errors';
import { isObject, own, type Json } from '../engine/core/schema/json';
import type { CheckerSetting } from '../engine/gate';
import type { PatternOf } from '../engine/gate/rules/environment';
import { parseText, rulesFileOf } from '../engine/gate/rules/read';
import { RuleSet } from '../engine/gate/rules/set';
import { RULES_FORMAT, type RulesFile } from '../engine/gate/schema/rules';
import { seemsToWrite } from '../engine/gate/writes';
import { objectOf } from '../engine/io/loose';
import { toolsOf } from '../engine/traces/formats/values';
import { UNLOGGED_TOOL } from '../engine/traces/schema/limits';
import type { GateOptions } from './types';

export interface GateSetting extends Omit<CheckerSetting, 'system'> {
  ruleMessages: string[];
}

const isTime = (given: unknown): boolean =>
  (given instanceof Date || typeof given === 'string') && !Number.isNaN(new Date(given).getTime());

const option = (fits: (given: unknown) => boolean, expected: string): z.ZodMiniOptional =>
  z.optional(z.custom(fits, `Expected ${expected}`));

const gateOptions = z.strictObject(
  {
    rules: z.optional(z.unknown()),
    tools: option(
      (given) => isObject(given) || Array.isArray(given),
      'a list of tools, or tools by name',
    ),
    writes: option(
      (given) => isObject(given) && Object.values(given).every((one) => typeof one === 'boolean'),
      'true or false for each tool',
    ),
    shadow: option((given) => typeof given === 'boolean', 'true or false'),
    now: option((given) => typeof given === 'function' || isTime(given), 'a time, or a function'),
  },
  'The options are rules, tools, writes, shadow and now',
);

/** An AI SDK tool's schema is `jsonSchema(…)`, or a Standard Schema such as zod's. */
function jsonSchemaOf(schema: unknown): Json {
  const { jsonSchema, '~standard': standard } = (schema ?? {}) as {
    jsonSchema?: Json;
    '~standard'?: { jsonSchema?: { input(options: object): Json } };
  };
  const options = { target: 'draft-07', libraryOptions: { unrepresentable: 'any' } };
  return jsonSchema ?? standard?.jsonSchema?.input(options) ?? {};
}

function toolListOf(tools: Json): Json[] {
  if (!isObject(tools)) return tools as Json[];
  if (Array.isArray(tools.tools)) return tools.tools;
  return Object.entries(tools).map(([name, tool]) => {
    const { description = '', annotations, metadata, inputSchema } = objectOf(tool);
    return {
      name,
      description,
      parameters: jsonSchemaOf(inputSchema),
      annotations: annotations ?? objectOf(metadata).annotations ?? {},
    };
  });
}

function traitsFrom({ tools = [], writes }: GateOptions): GateSetting['traitsOf'] {
  const schemas = new Map(toolsOf(toolListOf(tools as Json)).map((tool) => [tool.name, tool]));
  const overrides = { ...writes, [UNLOGGED_TOOL]: false };
  return perName((tool) => ({
    writes: own(overrides, tool) ?? seemsToWrite(tool, schemas.get(tool)),
    declared: schemas.get(tool)?.declared,
    parameters: schemas.get(tool)?.parameters,
  }));
}

type Rules = { file: RulesFile; set: RuleSet };

/** The file's `now` is left out. It is for old logs, and would stop the clock of a live agent's rules. */
function compiled(content: unknown): Rules | Promise<Rules> {
  const file = rulesFileOf(
    Array.isArray(content) ? { format: RULES_FORMAT, version: 1, rules: content } : content,
  );
  const withPatterns = (patternOf: PatternOf): Rules => ({
    file,
    set: new RuleSet({ rules: file.rules }, patternOf),
  });
  return file.rules.some(({ when, require }) => /\bmatches\b/.test(`${when} ${require}`))
    ? import('../engine/gate/rules/patterns').then(({ patternOf }) => withPatterns(patternOf))
    : withPatterns(() => {
        throw new Error('No rule has a pattern');
      });
}

/** Only YAML and patterns have to wait, for their parsers. */
function rulesFrom({ rules }: GateOptions): Rules | Promise<Rules> {
  let content: unknown = rules;
  try {
    if (typeof rules === 'string') content = JSON.parse(rules);
  } catch {
    return parseText(rules as string).then(compiled);
  }
  return compiled(content);
}

function clockOf(now: GateOptions['now']): () => Date {
  if (typeof now === 'function') return () => new Date(now());
  const fixed = now === undefined ? undefined : new Date(now);
  return () => fixed ?? new Date();
}

/** Throws what it can tell at once, and rejects with the rest. */
export function settingOf(options: GateOptions): Promise<GateSetting> {
  const [fault] = gateOptions.safeParse(options).error?.issues ?? [];
  if (fault) throw new InputError(`${[...fault.path, fault.message].join(': ')}.`);
  const [traitsOf, now] = [traitsFrom(options), clockOf(options.now)];
  if (options.rules === undefined) return Promise.resolve({ traitsOf, ruleMessages: [] });
  return Promise.resolve(rulesFrom(options)).then(({ file, set }) => ({
    traitsOf,
    ruleMessages: file.rules.map(({ message }) => message),
    rules: { set, now },
  }));
}
