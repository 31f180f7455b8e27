/** How the user changes a request that waits, or words a new one by an earlier. */
import { own, sameJson, sorted } from '../../../../../core/schema/json';
import { bindingsOf, writes } from '../../../schema/workflow';
import { idsOf, type Request } from './calls';
import { spareBeside, withRecord } from './changes';
import type { Desk } from './desk';
import { nameOf, spoken, valueText } from './sentences';

/** The records of a request that none of its others belongs to, and that can so be replaced alone. */
export function endsOf(desk: Desk, request: Request): string[] {
  const { records } = desk;
  const ids = idsOf(request);
  const parents = records.lineageOf(ids.flatMap((id) => records.parentsOf(id)));
  return ids.filter((id) => !parents.includes(id) && !desk.isOwner(id));
}

/** Gives the user's words, or undefined if no record or value can change within the rules. */
export function amend(desk: Desk, request: Request): string | undefined {
  const { random } = desk;
  const { number, tool, values } = request;
  const ofRecord = (old: string) => (): string | false => {
    const id = spareBeside(desk, old);
    if (!id || !desk.attempt(() => desk.replace(withRecord(request, old, id)))) return false;
    return `use ${nameOf(desk, id)} instead of ${nameOf(desk, old)}`;
  };
  const ofValue = (arg: string) => (): string | false => {
    const value = random
      .shuffled(own(tool.arguments ?? {}, arg) ?? [])
      .filter((one) => !isSameValue(one, values[arg]))
      .find((one) =>
        desk.attempt(() => desk.replace({ ...request, values: { ...values, [arg]: one } })),
      );
    return value !== undefined && `change ${spoken(arg)} to ${valueText(value)}`;
  };
  const args = random.shuffled(sorted(Object.keys(values)));
  const ways = [...endsOf(desk, request).map(ofRecord), ...args.slice(0, 1).map(ofValue)];
  for (const way of [...random.shuffled(ways), ...args.slice(1).map(ofValue)]) {
    const said = way();
    if (said) return `I have changed my mind about request ${number}: ${said}.`;
  }
}

/** Text counts as the same whatever its case, and the spaces around it. */
export function isSameValue(a: unknown, b: unknown): boolean {
  if (typeof a !== 'string' || typeof b !== 'string') return sameJson(a, b);
  return a.trim().toLowerCase() === b.trim().toLowerCase();
}

/**
 * Gives a request one record or value of an earlier one, and says which. Only what is used, as a way to pay is,
 * can be borrowed: no tool writes to such a record alone, so no request undoes another.
 */
export function borrow(desk: Desk, request: Request, earlier: Request): string | undefined {
  const { workflow, random, records } = desk;
  const isUsed = (entity: string): boolean =>
    workflow.tools
      .filter(writes)
      .map(bindingsOf)
      .every((all) => all.every((one) => one.entity !== entity || (all.length > 1 && !one.isList)));
  const onlyOf = ({ slots }: Request, entity: string): string | undefined => {
    const [only, ...others] = slots.filter((slot) => slot.entity === entity);
    return others.length === 0 ? only?.id : undefined;
  };
  const ends = endsOf(desk, request);
  const ofRecords = request.slots.flatMap(({ arg, entity, id }) => {
    const theirs = onlyOf(earlier, entity);
    const fits = isUsed(entity) && ends.includes(id) && onlyOf(request, entity);
    return fits && theirs && records.get(theirs)
      ? { arg, next: withRecord(request, id, theirs) }
      : [];
  });
  const ofValues = sorted(Object.keys(request.values)).flatMap((arg) => {
    // If records have such a field too, "the same" could mean either.
    const isField = workflow.entities.some((one) =>
      Object.hasOwn({ ...one.fields, ...one.details }, arg),
    );
    const theirs = earlier.tool === request.tool && !isField ? own(earlier.values, arg) : undefined;
    const values = { ...request.values, [arg]: theirs ?? null };
    return theirs === undefined ? [] : { arg, next: { ...request, values } };
  });
  return [...random.shuffled(ofRecords), ...random.shuffled(ofValues)].find(({ next }) =>
    desk.attempt(() => desk.replace(next)),
  )?.arg;
}
