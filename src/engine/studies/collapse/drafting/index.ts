/** A first draft of a workflow, from tool schemas and whatever traces show of those tools in use. */
import type { CallMessage, ToolSchema } from '../../../core/schema/conversation';
import { InputError } from '../../../core/schema/errors';
import { isObject, type Json } from '../../../core/schema/json';
import { dataOf } from '../../../gate/results';
import { freeId } from '../../../playbook/schema/playbook';
import { UNLOGGED_TOOL } from '../../../traces/schema/limits';
import { callsOf, type Trace } from '../../../traces/schema/trace';
import {
  ancestorsOf,
  RESERVED_TOOLS,
  WORKFLOW_FORMAT,
  WORKFLOW_LIMITS,
  type Workflow,
  type WorkflowEntity,
  type WorkflowTool,
} from '../schema/workflow';
import { entitiesIn, entityEnding, subjectOfId, subjectOfTool, usableName } from './names';
import { ObservedRecords } from './observed-records';

const FIELDS_DRAFTED = 2;

export interface DraftInput {
  title: string;
  schemas: ToolSchema[];
  traces: Trace[];
  writing: Set<string>;
}

export interface Draft {
  workflow: Workflow;
  /** What was guessed or left out, for the user to check. */
  notes: string[];
}

interface Signature {
  description: string;
  /** By argument, whether it is a list. */
  args: Map<string, boolean>;
}

/** An optional list is declared as `["array", "null"]`, or as one of several schemas. */
function declaresList(schema: Json): boolean {
  if (!isObject(schema)) return false;
  const choices = [schema.anyOf ?? schema.oneOf ?? []].flat();
  return [schema.type].flat().includes('array') || choices.some(declaresList);
}

function signaturesOf(schemas: ToolSchema[], calls: CallMessage[]): Map<string, Signature> {
  const found = new Map<string, Signature>();
  for (const {
    name,
    description,
    parameters: { properties },
  } of schemas) {
    const declared = Object.entries(isObject(properties) ? properties : {});
    found.set(name, {
      description,
      args: new Map(declared.map(([arg, schema]) => [arg, declaresList(schema)])),
    });
  }
  for (const { tool, args } of calls) {
    const signature = found.get(tool) ?? { description: '', args: new Map<string, boolean>() };
    for (const [arg, value] of Object.entries(args))
      signature.args.set(arg, Array.isArray(value) || (signature.args.get(arg) ?? false));
    found.set(tool, signature);
  }
  return found;
}

/** A bare `id` is of whatever its tool's name ends in. A thing with a number is one that some tool is named after. */
function subjectOf(tool: string, arg: string, tools: string[]): string | undefined {
  const subject = subjectOfId(arg, (thing) =>
    tools.some((one) => entitiesIn(one, [thing]).length > 0),
  );
  const named = subject === '' ? subjectOfTool(tool) : subject;
  return named ? usableName(named) : undefined;
}

/** `new_item` is an item, if there are items. */
function entitiesOf(signatures: Map<string, Signature>): string[] {
  const tools = [...signatures.keys()];
  const subjects = [...signatures].flatMap(([tool, { args }]) =>
    [...args.keys()].flatMap((arg) => subjectOf(tool, arg, tools) ?? []),
  );
  const distinct = subjects.filter(
    (subject) => !subjects.some((other) => subject.endsWith(`_${other}`)),
  );
  return [...new Set(distinct)];
}

function bindingsFor(
  tool: string,
  { args }: Signature,
  entities: Set<string>,
  tools: string[],
): WorkflowTool['bindings'] {
  const bindings: WorkflowTool['bindings'] = {};
  for (const [arg, isList] of args) {
    const entity = entityEnding(subjectOf(tool, arg, tools) ?? '', entities);
    const mayBeList = isList && !Object.values(bindings).some(Array.isArray);
    if (entity) bindings[usableName(arg)] = mayBeList ? [entity] : entity;
  }
  return bindings;
}

/**
 * Without results to go by: an item belongs to an order if every tool that takes an item takes an
 * order, and some tool takes an order alone.
 */
function parentByCooccurrence(entity: string, tools: WorkflowTool[]): string | undefined {
  const entityLists = tools.map(({ bindings }) => Object.values(bindings).flat());
  const own = entityLists.filter((list) => list.includes(entity));
  return own[0]?.find(
    (other) =>
      own.every((list) => list.includes(other)) &&
      entityLists.some((list) => list.includes(other) && !list.includes(entity)),
  );
}

export function draftWorkflow({ title, schemas, traces, writing }: DraftInput): Draft {
  const calls = traces
    .flatMap(callsOf)
    .filter(({ tool, failed }) => !failed && tool !== UNLOGGED_TOOL);
  const signatures = signaturesOf(schemas, calls);
  const subjects = entitiesOf(signatures);
  const names = new Set(subjects.slice(0, WORKFLOW_LIMITS.entities));
  if (names.size === 0)
    throw new InputError(
      'No tool has an argument that is named like an id, such as order_id, so there is nothing to draft from. Start from a template instead.',
    );

  const observed = new ObservedRecords(names);
  for (const { tool, result } of calls) observed.note(tool, dataOf(result ?? '') ?? null);

  const toolNames = [...signatures.keys()];
  const taken = new Set(RESERVED_TOOLS);
  const all = Array.from(signatures, ([tool, signature]) => {
    const bindings = bindingsFor(tool, signature, names, toolNames);
    const guessed = [...entitiesIn(tool, names), ...Object.values(bindings).flat()].slice(0, 1);
    const shown = [...(observed.returned.get(tool) ?? [])];
    const returns = writing.has(tool) ? [] : shown.length > 0 ? shown : guessed;
    const name = freeId(usableName(tool), taken);
    taken.add(name);
    return {
      name,
      description: signature.description.slice(0, 300),
      bindings,
      returns,
    };
  });
  const usable = all.filter(
    ({ bindings, returns }) => returns.length + Object.keys(bindings).length > 0,
  );
  const tools = usable.slice(0, WORKFLOW_LIMITS.tools);

  const entities: WorkflowEntity[] = [...names].map((name) => ({
    name,
    belongsTo: [],
    fields: observed.fieldsOf(name, FIELDS_DRAFTED),
  }));
  for (const entity of entities) {
    const parent =
      observed.parentOf(entity.name) ??
      (traces.length === 0 ? parentByCooccurrence(entity.name, tools) : undefined);
    if (parent && !ancestorsOf({ entities }, parent).includes(entity.name))
      entity.belongsTo = [parent];
  }

  const system = traces.find((trace) => trace.system)?.system ?? '';
  const isTooLong = system.length > WORKFLOW_LIMITS.prompt;
  const left = all.filter((tool) => !usable.includes(tool)).map(({ name }) => name);
  const surplus = [
    ...subjects.slice(names.size),
    ...usable.slice(tools.length).map(({ name }) => name),
  ];
  const notes = [
    'Entities and relations are guessed from the names of arguments and from results. Check them. Only arguments that take ids are kept.',
    left.length > 0 && `Left out, since they take no id and return no record: ${left.join(', ')}.`,
    surplus.length > 0 &&
      `Left out, since a workflow has at most ${WORKFLOW_LIMITS.entities} entities and ${WORKFLOW_LIMITS.tools} tools: ${surplus.join(', ')}.`,
    entities.some(({ fields }) => Object.keys(fields).length > 0) &&
      'Sample values are copied from the traces, and a run sends them to its model. Remove any that are private.',
    isTooLong && 'The system prompt is over the limit, and was left out.',
  ];
  return {
    workflow: {
      format: WORKFLOW_FORMAT,
      version: 1,
      title: title.slice(0, 150),
      prompt: isTooLong ? '' : system,
      requests: 1,
      entities,
      tools,
    },
    notes: notes.filter((note) => typeof note === 'string'),
  };
}
