/** A user's own job, described well enough that tasks can be made from it at any load. */
import { byCodePoint } from '../../../core/schema/json';
import { json, share, z } from '../../../core/schema/zod';
import { ruleList, rulesFile } from '../../../gate/schema/rules';
import type { Conflict } from '../../../run/schema/spec';

export const WORKFLOW_FORMAT = 'faultline-workflow';
export const WORKFLOW_LIMITS = { entities: 30, fields: 12, values: 50, tools: 60, prompt: 30_000 };

/** Actions that the lab itself adds. */
export const RESERVED_TOOLS = ['noop', 'look', 'pick'];
/** Another, from version 2 on. */
export const DECLINE = 'decline_request';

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

/** Unlike a field's, these keep their types. */
const typedSamples = named(
  z.array(json).min(1, 'Give at least one sample value').max(WORKFLOW_LIMITS.values),
  20,
);
/** Text in which `{name}` stands for a value. */
const wording = z.string().trim().min(1).max(500);
export const PLACEHOLDER = /\{([\w-]+)\}/g;
const span = z
  .tuple([z.int().min(1), z.int().min(1)])
  .refine(([low, high]) => low <= high, 'Give the smaller one first');

const entity = z.strictObject({
  name,
  /** How its ids begin. By default with its first three letters. */
  idPrefix: name.optional(),
  /** Each of its records points to one record of each of these. */
  belongsTo: oneOrMore.default([]),
  /** What tells its records apart, with sample values. Where there are too few, more are made up. */
  fields: named(z.array(sample).max(WORKFLOW_LIMITS.values), WORKFLOW_LIMITS.fields).default({}),
  /** How a user would name one, by all of its fields. */
  phrase: wording.optional(),
  /** What else its records hold, for rules to read. No request describes a record by these. */
  details: typedSamples.optional(),
  /** The field that holds a record's own id. */
  idField: name.optional(),
  /** The field of its parent in which its records are listed. */
  within: name.optional(),
  /** Whether that field is an object by id, and no list. */
  keyed: z.boolean().optional(),
});
export type WorkflowEntity = z.infer<typeof entity>;

const tool = z.strictObject({
  name,
  description: z.string().trim().max(1000).default(''),
  /** By argument, the entity whose id it takes. In brackets, it takes a list of them. */
  bindings: named(z.union([name, z.tuple([name])]), 20).default({}),
  /** A tool that returns records reads. One that returns none writes. */
  returns: oneOrMore.default([]),
  /** The arguments of a write that take no id. */
  arguments: typedSamples.optional(),
  /** For a binding that takes objects in place of ids, the fields that each has besides its id. */
  members: named(z.array(name), 20).optional(),
  /** How a user would ask for a write, with all of its arguments. */
  request: wording.optional(),
});
export type WorkflowTool = z.infer<typeof tool>;

const fields = z.strictObject({
  format: z.literal(WORKFLOW_FORMAT).default(WORKFLOW_FORMAT),
  version: z
    .literal([1, 2], 'This Faultline reads versions 1 and 2. A newer one may open it')
    .default(1),
  title: z.string().trim().min(1).max(150),
  /** The user's own system prompt. It comes first, unchanged. */
  prompt: z.string().max(WORKFLOW_LIMITS.prompt).default(''),
  /** How many writes a task asks for. */
  requests: z.int().min(1).max(20).default(1),
  /** The shares of requests that break a rule, and of the others that the user amends. */
  declined: share.optional(),
  amended: share.optional(),
  /** How many changes to records the user reports, for each record of a task. */
  changes: share.optional(),
  entities: z.array(entity).min(1, 'Add at least one').max(WORKFLOW_LIMITS.entities),
  tools: z.array(tool).min(1, 'Add at least one').max(WORKFLOW_LIMITS.tools),
  /** As in a rules file. */
  rules: z.optional(ruleList),
  now: rulesFile.shape.now,
  /** The least and the most that its real conversations hold. */
  load: z.strictObject({ sc: span, dd: span }).optional(),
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

export function entityNamed({ entities }: Workflow, name: string): WorkflowEntity {
  const found = entities.find((one) => one.name === name);
  if (!found) throw new Error(`There is no entity "${name}"`);
  return found;
}

export function toolNamed({ tools }: Workflow, name: string): WorkflowTool | undefined {
  return tools.find((tool) => tool.name === name);
}

export const writes = ({ returns }: WorkflowTool): boolean => returns.length === 0;

/** Whether requests wait, over several messages, while they and their records change. */
export const holdsRequests = ({ amended = 0, changes = 0 }: Workflow): boolean =>
  amended > 0 || changes > 0;

export const idFieldOf = ({ name, idField }: WorkflowEntity): string => idField ?? linkTo(name);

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

/** An entity that others belong to, and that belongs to none, as a customer does. A task is about one such record. */
export function isOwner(
  { entities }: Pick<Workflow, 'entities'>,
  { name, belongsTo }: WorkflowEntity,
): boolean {
  return belongsTo.length === 0 && entities.some((other) => other.belongsTo.includes(name));
}

const SINCE_VERSION_2 = {
  workflow: ['declined', 'amended', 'changes', 'rules', 'now', 'load'],
  entities: ['phrase', 'details', 'idField', 'within', 'keyed'],
  tools: ['arguments', 'members', 'request'],
};

function* conflictsWithVersion1(given: Workflow): Generator<Conflict> {
  function* newer(path: Conflict[0], part: object, names: string[]): Generator<Conflict> {
    for (const [field, value] of Object.entries(part))
      if (value !== undefined && names.includes(field))
        yield [[...path, field], 'This needs version: 2'];
  }
  yield* newer([], given, SINCE_VERSION_2.workflow);
  for (const list of ['entities', 'tools'] as const)
    for (const [index, one] of given[list].entries())
      yield* newer([list, index], one, SINCE_VERSION_2[list]);
  if (given.requests > 5) yield [['requests'], 'More than 5 need version: 2'];
  for (const [index, one] of given.tools.entries())
    if (bindingsOf(one).filter(({ isList }) => isList).length > 1)
      yield [['tools', index, 'bindings'], 'Only one can be a list'];
}

/** A wording that left something out would make a task that cannot be won. */
function* misworded(
  path: Conflict[0],
  text: string | undefined,
  names: string[],
): Generator<Conflict> {
  if (text === undefined) return;
  const used = Array.from(text.matchAll(PLACEHOLDER), ([, one = '']) => one);
  for (const one of used) if (!names.includes(one)) yield [path, `There is no {${one}} to put in`];
  for (const one of names) if (!used.includes(one)) yield [path, `It must also say {${one}}`];
}

function* conflictsWithVersion2(given: Workflow): Generator<Conflict> {
  const { entities, tools, rules = [], declined } = given;
  const heldBy = ({ fields, details }: WorkflowEntity): string[] =>
    Object.keys({ ...fields, ...details });
  for (const [index, one] of entities.entries()) {
    const path = ['entities', index];
    yield* misworded([...path, 'phrase'], one.phrase, Object.keys(one.fields));
    if (one.phrase && Object.keys(one.fields).length === 0)
      yield [[...path, 'phrase'], 'It needs a field to name a record by'];
    if (one.within && one.belongsTo.length !== 1)
      yield [[...path, 'within'], 'This needs exactly one parent'];
    const relatives = entities.filter((other) => one.belongsTo.includes(other.name));
    const children = entities.filter((other) => other.belongsTo.includes(one.name));
    const keys = [
      ...[one, ...relatives].map(idFieldOf),
      ...children.flatMap(({ within }) => within ?? []),
      ...Object.keys(one.fields),
      ...Object.keys(one.details ?? {}),
    ];
    const twice = keys.find((key, place) => keys.indexOf(key) < place);
    if (twice) yield [path, `Its records would have "${twice}" twice`];
  }
  for (const [index, one] of tools.entries()) {
    const [path, bindings] = [['tools', index], bindingsOf(one)];
    const typed = Object.keys(one.arguments ?? {});
    if (one.name === DECLINE) yield [[...path, 'name'], `The lab uses "${DECLINE}" itself`];
    for (const field of ['arguments', 'members', 'request'] as const)
      if (one[field] && !writes(one)) yield [[...path, field], 'Only a tool that writes has this'];
    for (const arg of typed)
      if (Object.hasOwn(one.bindings, arg))
        yield [[...path, 'arguments', arg], 'This is a binding already'];
    yield* misworded([...path, 'request'], one.request, [...Object.keys(one.bindings), ...typed]);
    for (const [arg, members] of Object.entries(one.members ?? {})) {
      const bound = bindings.find((binding) => binding.arg === arg);
      const held = entities.filter((other) => other.name === bound?.entity).flatMap(heldBy);
      const stray = members.find((member) => !held.includes(member));
      if (!bound) yield [[...path, 'members', arg], 'There is no such binding'];
      else if (stray) yield [[...path, 'members', arg], `${bound.entity} has no "${stray}"`];
    }
  }
  if (declined && rules.length === 0)
    yield [['declined'], 'Without rules, no request has to be declined'];
}

function* conflictsIn(given: Workflow): Generator<Conflict> {
  const { entities, tools, version } = given;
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
    if (writes(one) && bindings.length === 0)
      yield [
        [...path, 'bindings'],
        'A tool that writes needs at least one. A tool that reads says what it returns',
      ];
  }
  if (!tools.some(writes)) yield [['tools'], 'At least one must write'];
  yield* (version === 1 ? conflictsWithVersion1 : conflictsWithVersion2)(given);
}

export const workflow = fields.superRefine((parsed, context) => {
  if (context.issues.length > 0) return;
  for (const [path, message] of conflictsIn(parsed))
    context.addIssue({ code: 'custom', path, message });
});
