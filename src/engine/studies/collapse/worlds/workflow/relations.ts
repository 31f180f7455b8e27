/** What can be worked out from a workflow and some state, be it the truth or a belief. */
import { group, groups, intersection } from 'd3';
import type { ParsedCall } from '../../../../core/call-text';
import { entityOfRecord, entityOfWant, recordType, wantsBehind } from '../../schema/requests';
import { textOf, type WorldState } from '../../schema/state';
import {
  ancestorsOf,
  bindingsOf,
  linkTo,
  type Workflow,
  type WorkflowTool,
} from '../../schema/workflow';

/** A record, and all that it belongs to as far as the state says. */
export function lineageOf(
  workflow: Workflow,
  state: WorldState,
  id: string,
): { entity: string; id: string }[] {
  const lineage = new Map([[id, entityOfRecord(state, id) ?? '']]);
  for (const [child, entity] of lineage) {
    for (const parent of workflow.entities.find(({ name }) => name === entity)?.belongsTo ?? []) {
      const link = textOf(state, child, linkTo(parent));
      if (link) lineage.set(link, parent);
    }
  }
  return Array.from(lineage, ([member, entity]) => ({ entity, id: member }));
}

/** Each id of a call, with the entity that its place asks for. Undefined if there are too few or too many. */
export function boundBy(
  tool: WorkflowTool,
  { args }: ParsedCall,
): { entity: string; id: string }[] | undefined {
  const bindings = bindingsOf(tool);
  const ids = args.flatMap((arg) => arg.match(/[\w-]+/g) ?? []);
  const last = bindings.at(-1);
  if (last?.isList ? ids.length < bindings.length : ids.length !== bindings.length)
    return undefined;
  return ids.map((id, place) => ({ id, entity: (bindings[place] ?? last)?.entity ?? '' }));
}

/** Why the records of one call cannot belong together, in words. */
export function clashesAmong(
  workflow: Workflow,
  state: WorldState,
  bound: { entity: string; id: string }[],
): string[] {
  const claims = bound.flatMap(({ id }) =>
    lineageOf(workflow, state, id).map((member) => ({ ...member, of: id })),
  );
  return Array.from(group(claims, ({ entity }) => entity)).flatMap(([entity, all]) => {
    const named = bound.filter((one) => one.entity === entity).map(({ id }) => id);
    const allowed = named.length > 0 ? named : all.slice(0, 1).map(({ id }) => id);
    return all
      .filter(({ id }) => entity && !allowed.includes(id))
      .map(({ of, id }) => `${of} belongs to the ${entity} ${id}, not to ${allowed.join(' or ')}.`);
  });
}

/** A tool that shows an entity's records to someone who knows only what they belong to. */
export function readerOf(workflow: Workflow, entity: string): WorkflowTool | undefined {
  const ancestors = ancestorsOf(workflow, entity);
  return workflow.tools.find((tool) => {
    const needed = bindingsOf(tool).map((binding) => binding.entity);
    return tool.returns.includes(entity) && intersection(needed, ancestors).size === needed.length;
  });
}

/** The call that would show a want's record. `idOf` gives the records of the wants that it rests on. */
export function readFor(
  workflow: Workflow,
  state: WorldState,
  want: string,
  idOf: (want: string) => string | undefined,
): string | undefined {
  const tool = readerOf(workflow, entityOfWant(state, want) ?? '');
  if (!tool) return undefined;
  const behind = wantsBehind(state, want);
  const ids = bindingsOf(tool).map(({ entity }) => {
    const ancestor = behind.find((other) => entityOfWant(state, other) === entity);
    return ancestor && idOf(ancestor);
  });
  return ids.every(Boolean) ? `${tool.name}(${ids.join(', ')})` : undefined;
}

/** The records that are, hold or belong to what a call names. */
export function relatedTo(
  workflow: Workflow,
  state: WorldState,
  tool: WorkflowTool,
  bound: { entity: string; id: string }[] = [],
): string[] {
  const lineOf = (id: string): string[] => lineageOf(workflow, state, id).map((one) => one.id);
  const named = groups(bound, ({ entity }) => entity).map(([, alike]) => ({
    ids: alike.map(({ id }) => id),
    holders: alike.flatMap(({ id }) => lineOf(id)),
  }));
  const types = tool.returns.map(recordType);
  return Object.keys(state.objects).filter(
    (record) =>
      types.includes(state.objects[record]?.type ?? '') &&
      named.every(
        ({ ids, holders }) =>
          holders.includes(record) || lineOf(record).some((id) => ids.includes(id)),
      ),
  );
}
