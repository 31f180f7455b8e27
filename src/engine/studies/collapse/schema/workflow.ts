/** A user's own job, described well enough that tasks can be made from it at any load. */
import { byCodePoint } from '../../../core/schema/json';
import { z } from '../../../core/schema/zod';
import type { Conflict } from '../../../run/schema/spec';

export const WORKFLOW_FORMAT = 'faultline-workflow';
export const WORKFLOW_LIMITS = { entities: 30, fields: 12, values: 50, tools: 60, prompt: 30_000 };

/** Actions that the lab itself adds. */
export const RESERVED_TOOLS = ['noop', 'look', 'pick'];

const name = z
  .string()
  .trim()
  .regex(/^[A-Za-z][\w-]{0,63}$/, 'Start with a letter, then use only letters, digits, - or _');

function named<T>(value: z.ZodType<T>, most: number): z.ZodType<Record<string, T>> {
  return z
    .record(z.string(), value)
    .refine((all) => Object.keys(all).length <= most, `At most ${most} are allowed`)
    .superRefine((all, context) => {
      for (const key of Object.keys(all))
        if (name.safeParse(key).data !== key)
          context.addIssue({ code: 'custom', path: [key], message: 'This is not a usable name' });
    });
}

const oneOrMore = z.preprocess(
  (given) => (typeof given === 'string' ? [given] : given),
  z.array(name),
);
const sample = z
  .union([z.string(), z.number(), z.boolean()])
  .transform(String)
  .pipe(
    z
      .string()
      .trim()
      .min(1)
      .max(100)
      .regex(/^(?!(.* )?want_\d+( |$))/, 'Requests use such names themselves'),
  );

const entity = z.strictObject({
  name,
  /** How its ids begin. By default with its first three letters. */
  idPrefix: name.optional(),
  /** Each of its records points to one record of each of these. */
  belongsTo: oneOrMore.default([]),
  /** What tells its records apart, with sample values. Where there are too few, more are made up. */
  fields: named(z.array(sample).max(WORKFLOW_LIMITS.values), WORKFLOW_LIMITS.fields).default({}),
});
export type WorkflowEntity = z.infer<typeof entity>;

const tool = z.strictObject({
  name,
  description: z.string().trim().max(1000).default(''),
  /** By argument, the entity whose id it takes. In brackets, it takes a list of them. */
  bindings: named(z.union([name, z.tuple([name])]), 20).default({}),
  /** A tool that returns records reads. One that returns none writes. */
  returns: oneOrMore.default([]),
});
export type WorkflowTool = z.infer<typeof tool>;

const fields = z.strictObject({
  format: z.literal(WORKFLOW_FORMAT).default(WORKFLOW_FORMAT),
  version: z.literal(1, 'This Faultline reads version 1. A newer one may open it').default(1),
  title: z.string().trim().min(1).max(150),
  /** The user's own system prompt. It comes first, unchanged. */
  prompt: z.string().max(WORKFLOW_LIMITS.prompt).default(''),
  /** How many writes a task asks for. */
  requests: z.int().min(1).max(5).default(1),
  entities: z.array(entity).min(1, 'Add at least one').max(WORKFLOW_LIMITS.entities),
  tools: z.array(tool).min(1, 'Add at least one').max(WORKFLOW_LIMITS.tools),
  /** The id of the traces that it was drafted from. */
  traces: z.string().max(100).optional(),
});
export type Workflow = z.infer<typeof fields>;
export type WorkflowInput = z.input<typeof fields>;

export interface WorkflowBinding {
  arg: string;
  entity: string;
  isList: boolean;
}

/** In the order of a call's arguments: by name, with the list last. */
export function bindingsOf({ bindings }: WorkflowTool): WorkflowBinding[] {
  return Object.entries(bindings)
    .map(([arg, bound]) => ({ arg, entity: String(bound), isList: Array.isArray(bound) }))
    .sort((a, b) => Number(a.isList) - Number(b.isList) || byCodePoint(a.arg, b.arg));
}

export function toolNamed({ tools }: Workflow, name: string): WorkflowTool | undefined {
  return tools.find((tool) => tool.name === name);
}

export const writes = ({ returns }: WorkflowTool): boolean => returns.length === 0;

/** The field of a record that points to its parent. */
export const linkTo = (parent: string): string => `${parent}_id`;

/** All that an entity belongs to, however indirectly, nearest first. In a circle that includes itself. */
export function ancestorsOf({ entities }: Pick<Workflow, 'entities'>, child: string): string[] {
  const parentsOf = (of: string): string[] =>
    entities.find((one) => one.name === of)?.belongsTo ?? [];
  const found = new Set(parentsOf(child));
  for (const ancestor of found) for (const parent of parentsOf(ancestor)) found.add(parent);
  return [...found];
}

function* conflictsIn({ entities, tools }: Workflow): Generator<Conflict> {
  function* unknown(path: Conflict[0], names: string[]): Generator<Conflict> {
    for (const used of names)
      if (!entities.some((one) => one.name === used)) yield [path, `There is no entity "${used}"`];
  }
  for (const [list, all] of Object.entries({ entities, tools }))
    for (const [index, one] of all.entries())
      if (all.findIndex((other) => other.name === one.name) < index)
        yield [[list, index, 'name'], `Two are named "${one.name}"`];

  for (const [index, one] of entities.entries()) {
    const path = ['entities', index];
    yield* unknown([...path, 'belongsTo'], one.belongsTo);
    if (ancestorsOf({ entities }, one.name).includes(one.name))
      yield [[...path, 'belongsTo'], `This makes ${one.name} belong to itself`];
    for (const taken of ['id', ...one.belongsTo.map(linkTo)])
      if (Object.hasOwn(one.fields, taken))
        yield [[...path, 'fields', taken], 'Every record has this already'];
  }
  for (const [index, one] of tools.entries()) {
    const [path, bindings] = [['tools', index], bindingsOf(one)];
    yield* unknown(
      [...path, 'bindings'],
      bindings.map((binding) => binding.entity),
    );
    yield* unknown([...path, 'returns'], one.returns);
    if (RESERVED_TOOLS.includes(one.name))
      yield [[...path, 'name'], `The lab uses "${one.name}" itself`];
    if (bindings.filter(({ isList }) => isList).length > 1)
      yield [[...path, 'bindings'], 'Only one can be a list'];
    if (writes(one) && bindings.length === 0)
      yield [
        [...path, 'bindings'],
        'A tool that writes needs at least one. A tool that reads says what it returns',
      ];
  }
  if (!tools.some(writes)) yield [['tools'], 'At least one must write'];
}

export const workflow = fields.superRefine((parsed, context) => {
  if (context.issues.length > 0) return;
  for (const [path, message] of conflictsIn(parsed))
    context.addIssue({ code: 'custom', path, message });
});
