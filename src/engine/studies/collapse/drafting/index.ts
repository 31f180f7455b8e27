/** A first draft of a workflow, from tool schemas and whatever traces show of those tools in use. */
import type { ToolSchema } from '../../../core/schema/conversation';
import { InputError } from '../../../core/schema/errors';
import { dataOf } from '../../../gate/results';
import { namesIn } from '../../../gate/rules/names';
import type { RulesFile } from '../../../gate/schema/rules';
import { freeId } from '../../../playbook/schema/playbook';
import { UNLOGGED_TOOL } from '../../../traces/schema/limits';
import { callsOf, type Trace } from '../../../traces/schema/trace';
import {
  ancestorsOf,
  bindingsOf,
  DECLINE,
  isOwner,
  linkTo,
  RESERVED_TOOLS,
  workflow as workflowSchema,
  WORKFLOW_FORMAT,
  WORKFLOW_LIMITS,
  writes,
  type Workflow,
  type WorkflowEntity,
  type WorkflowTool,
} from '../schema/workflow';
import { askableIn, findable } from '../worlds/workflow/dialogue/requests';
import { bindingsIn, type IdArgument } from './bindings';
import { isUsual, samplesIn } from './fields';
import { entitiesIn, subjectOfId, usableName } from './names';
import { ObservedRecords } from './observed-records';
import { Preconditions } from './preconditions';
import { draftRules } from './rules';
import { samplesFor, signaturesOf, type Signature } from './signatures';

const SHARE_DECLINED = 0.2;

export interface DraftInput {
  title: string;
  schemas: ToolSchema[];
  traces: Trace[];
  writing: Set<string>;
  rules?: RulesFile;
}

export interface Draft {
  workflow: Workflow;
  /** What was guessed or left out, for the user to check. */
  notes: string[];
}

/**
 * Without results to go by: an item belongs to an order if every tool that takes an item takes an
 * order, and some tool takes an order alone.
 */
function parentByCooccurrence(entity: string, bound: IdArgument[]): string | undefined {
  const entityLists = [...new Set(bound.map(({ tool }) => tool))].map((tool) =>
    bound.filter((one) => one.tool === tool).map((one) => one.entity),
  );
  const own = entityLists.filter((list) => list.includes(entity));
  return own[0]?.find(
    (other) =>
      own.every((list) => list.includes(other)) &&
      entityLists.some((list) => list.includes(other) && !list.includes(entity)),
  );
}

/** Gives an entity the shape and the samples of its records. `read` are the fields that rules or calls need. */
function filledIn(
  entity: WorkflowEntity,
  observed: ObservedRecords,
  { read, member, isDescribed }: { read: Set<string>; member?: string; isDescribed: boolean },
): WorkflowEntity {
  const { name, belongsTo } = entity;
  const sightings = observed.recordsOf(name, belongsTo[0]);
  const [first] = sightings;
  const idField = member ?? sightings.find((one) => one.idField)?.idField;
  // A bare `id` would be the same field as its parent's.
  const isNamed = idField && idField !== linkTo(name) && subjectOfId(idField, () => true);
  const isNested = first?.holder !== undefined && first.holder === belongsTo[0];
  return {
    ...entity,
    idPrefix: name.charAt(0).toUpperCase(),
    ...samplesIn(
      sightings.map(({ record }) => record),
      {
        isRead: (field) => read.has(field),
        isStructure: (field) => field === idField || observed.isStructure(field),
        isDescribed: isDescribed && sightings.length > 0,
      },
    ),
    ...(isNamed && { idField: usableName(idField) }),
    ...(isNested && { within: usableName(first.place), ...(first.isKeyed && { keyed: true }) }),
  };
}

/** The arguments of a write besides its ids, and the names of those for which no sample is known. */
function typedArguments(
  signature: Signature,
  bound: IdArgument[],
): { typed: Pick<WorkflowTool, 'arguments'>; unknown: string[] } {
  const names = [...signature.args.keys()].filter((name) => !bound.some(({ arg }) => arg === name));
  const all = samplesFor(signature, names);
  const known = all.filter(([, samples]) => samples.length > 0).slice(0, 20);
  const entries = known.map(([name, samples]) => [usableName(name), samples]);
  return {
    typed: known.length > 0 ? { arguments: Object.fromEntries(entries) } : {},
    unknown: all.filter((one) => !known.includes(one)).map(([name]) => name),
  };
}

function notesOnRequests(draft: Workflow): (string | false)[] {
  const workflow = workflowSchema.safeParse(draft).data;
  if (!workflow) return [];
  const askable = askableIn(workflow);
  const namesOf = (tools: WorkflowTool[]): string => tools.map(({ name }) => name).join(', ');
  const unmet = workflow.tools.filter((tool) => writes(tool) && !askable.includes(tool));
  const idle = askable.filter(
    (tool) =>
      !bindingsOf(tool).some(({ isList }) => isList) && findable(workflow, bindingsOf(tool)) === 0,
  );
  return [
    unmet.length > 0 &&
      `No task asks for these, since no call made from the samples met their rules: ${namesOf(unmet)}.`,
    idle.length > 0 &&
      idle.length < askable.length &&
      `No task asks for these, since they have no record to find: ${namesOf(idle)}.`,
  ];
}

export function draftWorkflow({ title, schemas, traces, writing, rules: file }: DraftInput): Draft {
  const steps = traces.map((trace) =>
    callsOf(trace)
      .filter(({ tool, failed }) => !failed && tool !== UNLOGGED_TOOL)
      .map((call) => ({ call, result: dataOf(call.result ?? '') ?? null })),
  );
  const signatures = signaturesOf(
    schemas,
    steps.flat().map(({ call }) => call),
  );
  const reads = steps.flat().filter(({ call }) => !writing.has(call.tool));
  const { all: found, homes } = bindingsIn(
    signatures,
    reads.map(({ result }) => result),
  );
  const subjects = [...new Set(found.map(({ entity }) => entity))];
  const names = new Set(subjects.slice(0, WORKFLOW_LIMITS.entities));
  if (names.size === 0)
    throw new InputError(
      'No tool has an argument that is named like an id, such as order_id, so there is nothing to draft from. Start from a template instead.',
    );
  const bound = found.filter(({ entity }) => names.has(entity));

  const observed = new ObservedRecords(names, homes);
  const preconditions = new Preconditions(bound, writing);
  for (const [place, trace] of steps.entries())
    preconditions.noteTrace(
      trace.map(({ call, result }) => ({ call, shown: observed.note(call.tool, result) })),
      traces[place]?.success === true,
    );

  const outlines: WorkflowEntity[] = [...names].map((name) => ({
    name,
    belongsTo: [],
    fields: {},
  }));
  for (const entity of outlines) {
    const parent =
      observed.parentOf(entity.name) ??
      (traces.length === 0 ? parentByCooccurrence(entity.name, bound) : undefined);
    if (parent && !ancestorsOf({ entities: outlines }, parent).includes(entity.name))
      entity.belongsTo = [parent];
  }
  const isKin = (a: string, b: string): boolean =>
    a === b ||
    ancestorsOf({ entities: outlines }, a).includes(b) ||
    ancestorsOf({ entities: outlines }, b).includes(a);
  /** Of the fields that an argument's objects have, those that their records hold too. */
  const membersOf = ({ tool, arg, entity, member }: IdArgument): string[] => {
    const parent = outlines.find(({ name }) => name === entity)?.belongsTo[0];
    const records = observed.recordsOf(entity, parent).map(({ record }) => record);
    return [...(signatures.get(tool)?.args.get(arg)?.members ?? [])].filter(
      (field) => field !== member && !observed.isStructure(field) && isUsual(records, field),
    );
  };

  const taken = new Set([...RESERVED_TOOLS, DECLINE]);
  const unsampled: string[] = [];
  const all = Array.from(signatures, ([logged, signature]) => {
    const own = bound.filter(({ tool }) => tool === logged);
    const name = freeId(usableName(logged), taken);
    taken.add(name);
    const bindings = own.map(({ arg, entity, isList }) => [
      usableName(arg),
      isList ? [entity] : entity,
    ]);
    const tool: WorkflowTool = {
      name,
      description: signature.description.slice(0, 300),
      bindings: Object.fromEntries(bindings),
      returns: [],
    };
    if (!writing.has(logged)) {
      const shown = [...(observed.returned.get(logged) ?? [])].filter((entity) =>
        own.every((one) => isKin(one.entity, entity)),
      );
      const guessed = [...entitiesIn(logged, names), ...own.map(({ entity }) => entity)];
      return { logged, tool: { ...tool, returns: shown.length > 0 ? shown : guessed.slice(0, 1) } };
    }
    const { typed, unknown } = typedArguments(signature, own);
    if (own.length > 0) unsampled.push(...unknown.map((arg) => `${arg} of ${name}`));
    const members = own.flatMap((one) =>
      one.member ? [[usableName(one.arg), membersOf(one)]] : [],
    );
    const shaped = members.length > 0 && { members: Object.fromEntries(members) };
    return { logged, tool: { ...tool, ...typed, ...shaped } };
  });
  const usable = all.filter(({ tool }) => tool.returns.length + bindingsOf(tool).length > 0);
  const kept = usable.slice(0, WORKFLOW_LIMITS.tools);

  const { rules, notes: ruleNotes } = draftRules(
    file?.rules ?? [],
    new Map(kept.filter(({ tool }) => writes(tool)).map(({ logged, tool }) => [logged, tool.name])),
    (tool) => preconditions.rulesFor(tool, (field) => !observed.isStructure(field)),
  );
  const entities = outlines.map((entity) => {
    const shaped = bound.filter((one) => one.entity === entity.name && one.member);
    const read = [
      ...rules.flatMap((rule) => [...namesIn(rule).fields]),
      ...shaped.flatMap(membersOf),
    ];
    const isDescribed = !isOwner({ entities: outlines }, entity);
    return filledIn(entity, observed, {
      read: new Set(read),
      member: shaped[0]?.member,
      isDescribed,
    });
  });

  const system = traces.find((trace) => trace.system)?.system ?? '';
  const isTooLong = system.length > WORKFLOW_LIMITS.prompt;
  const workflow: Workflow = {
    format: WORKFLOW_FORMAT,
    version: 2,
    title: title.slice(0, 150),
    prompt: isTooLong ? '' : system,
    requests: 1,
    entities,
    tools: kept.map(({ tool }) => tool),
    ...(rules.length > 0 && { declined: SHARE_DECLINED, rules }),
    ...(rules.length > 0 && file?.now && { now: file.now }),
  };
  const left = all.filter((one) => !usable.includes(one)).map(({ tool }) => tool.name);
  const surplus = [
    ...subjects.slice(names.size),
    ...usable.slice(kept.length).map(({ tool }) => tool.name),
  ];
  const notes = [
    'Entities and relations are guessed from the names of arguments and from results. Check them.',
    left.length > 0 && `Left out, since they take no id and return no record: ${left.join(', ')}.`,
    surplus.length > 0 &&
      `Left out, since a workflow has at most ${WORKFLOW_LIMITS.entities} entities and ${WORKFLOW_LIMITS.tools} tools: ${surplus.join(', ')}.`,
    unsampled.length > 0 && `Left out, since no sample value is known: ${unsampled.join(', ')}.`,
    ...ruleNotes,
    ...notesOnRequests(workflow),
    traces.length > 0 &&
      'Sample values are copied from the traces, and a run sends them to its model. Remove any that are private.',
    isTooLong && 'The system prompt is over the limit, and was left out.',
  ];
  return { workflow, notes: notes.filter((note) => typeof note === 'string') };
}
