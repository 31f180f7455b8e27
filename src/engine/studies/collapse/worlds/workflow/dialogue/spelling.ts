/** A request as simulated agents and remedies hold it, since code cannot read the user's sentences. */
import { sort } from 'd3';
import { parseCall } from '../../../../../core/call-text';
import { isObject } from '../../../../../core/schema/json';
import {
  CALLS,
  entityOfWant,
  REQUEST,
  VALUES,
  wantsBehind,
  wantsFor,
  wantType,
} from '../../../schema/requests';
import { propOf, textOf, type Thing, type WorldState } from '../../../schema/state';
import {
  ancestorsOf,
  bindingsOf,
  linkTo,
  toolNamed,
  writes,
  type Workflow,
} from '../../../schema/workflow';
import { fieldsOf } from '../records';
import { readFor } from '../relations';
import { callOf, declining, idsOf, lookUpsOf, textOfCall, type Request } from './calls';
import { policyOf } from './policy';
import { Records } from './records';

export const nameOfRequest = (number: number): string => `${REQUEST}_${number}`;

/** The request and its wants, which are numbered on from `wantsBefore`. */
export function spell(
  records: Records,
  request: Request,
  wantsBefore: number,
): Record<string, Thing> {
  const { tool, slots, values, number } = request;
  const lineage = sort(
    records.lineageOf(idsOf(request)),
    (id) => ancestorsOf(records.workflow, records.entityOf(id).name).length,
  );
  const wantOf = (id: string): string => `want_${wantsBefore + lineage.indexOf(id) + 1}`;
  const wants = lineage.map((id) => {
    const [entity, props] = [records.entityOf(id), records.propsOf(id)];
    const isDescribed =
      records.isDistinct(id) && slots.some((one) => one.id === id && one.isDescribed);
    const told = isDescribed ? fieldsOf(entity).map((key) => [key, props[key]]) : [['id', id]];
    const links = entity.belongsTo.map(linkTo).map((link) => [link, wantOf(String(props[link]))]);
    const want = { type: wantType(entity.name), props: Object.fromEntries([...told, ...links]) };
    return [wantOf(id), want];
  });
  const args = bindingsOf(tool).map(({ arg }) => [arg, idsOf(request, arg).map(wantOf).join(' ')]);
  const typed = Object.keys(values).length > 0 && { [VALUES]: values };
  const props = { [CALLS]: tool.name, ...Object.fromEntries(args), ...typed };
  return { [nameOfRequest(number)]: { type: REQUEST, props }, ...Object.fromEntries(wants) };
}

/** A read of some record that the open request gives by id, and that is not known yet. */
export function readOfGiven(workflow: Workflow, known: WorldState): string | undefined {
  const [request = ''] = known.open_subgoals;
  const idOf = (want: string): string | undefined => textOf(known, want, 'id') || undefined;
  const reads = wantsBehind(known, request).map((want) => {
    const id = idOf(want);
    if (!id || Object.hasOwn(known.objects, id)) return undefined;
    const [tool] = lookUpsOf(workflow, entityOfWant(known, want) ?? '');
    return tool ? `${tool.name}(${id})` : readFor(workflow, known, want, idOf);
  });
  return reads.find(Boolean);
}

/**
 * Turns a write that has only its ids, in a row, into the whole call. By the rules and what is `known`, that
 * may be to decline, or first to read what the rules ask about.
 */
export function complete(workflow: Workflow, action: string, known: WorldState): string {
  const [request = ''] = known.open_subgoals;
  const call = parseCall(action);
  const tool = call && toolNamed(workflow, call.verb);
  if (!tool || !writes(tool)) return action;

  const ids = call.args.flatMap((arg) => arg.match(/[\w-]+/g) ?? []);
  const slots = bindingsOf(tool)
    .flatMap((binding) => wantsFor(known, request, binding.arg).map(() => binding))
    .map(({ arg, entity }, place) => ({ arg, entity, id: ids[place] ?? '' }));
  const values = propOf(known, request, VALUES);
  const write = { tool, slots, values: isObject(values) ? values : {} };
  const [records, policy] = [new Records(workflow, known), policyOf(workflow)];
  const standing = policy.judge(records, write);
  if (standing === 'forbidden') return declining(Number(request.split('_').at(-1)));
  const read = standing === 'unclear' ? readOfGiven(workflow, known) : undefined;
  return read ?? textOfCall(callOf(records, write));
}
