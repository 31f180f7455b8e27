/** Whether a value was once in a record, and is known to be there no longer. */
import type { Entity } from '../../gate/provenance';
import type { Objection } from '../../schema/audit/findings';
import { isObject, sameJson, type Json } from '../../schema/json';
import { bindingsOf, type Binding } from './bindings';
import type { Knowledge, Seen } from './knowledge';
import { nounOf, verbOf, wordsInName } from './names';
import { identifiersOf, leavesOf, lineageOf, same, singlesOf } from './records';

const firstIdentifier = (content: Json): Json =>
  isObject(content) ? { ...identifiersOf(content)[0] } : {};

/** The latest result that shows the same record again: by the same look-up, or under the same identity. */
function laterViewOf(
  { result }: Entity,
  field: string | undefined,
  seen: Seen[],
): Seen | undefined {
  const identity = firstIdentifier(result.content);
  const wasRead = seen.some(({ message, isWrite }) => message === result.step && !isWrite);
  return seen.findLast(({ message, call, reading }) => {
    if (message <= result.step || call.failed || call.result === null) return false;
    if (wasRead && call.tool === result.kind && sameJson(call.args, result.args)) return true;
    const { content } = reading;
    const showsField = isObject(content) && field !== undefined && Object.hasOwn(content, field);
    return showsField && !sameJson(identity, {}) && sameJson(identity, firstIdentifier(content));
  });
}

function supersederOf(place: Entity, value: string, seen: Seen[]): Seen | undefined {
  const field =
    lineageOf(place).at(-2)?.key ??
    Object.keys(place.fields).find((name) =>
      leavesOf(place.fields[name] ?? null).some((leaf) => same(leaf.value, value)),
    );
  const later = laterViewOf(place, field, seen);
  if (!later || later.call.result?.includes(value)) return undefined;
  return leavesOf(later.reading.content).some((leaf) => same(leaf.value, value))
    ? undefined
    : later;
}

/** The places that no later result has taken the value out of. */
export function currentPlaces(value: string, knowledge: Knowledge): Entity[] {
  return knowledge.placesOf(value).filter((place) => !supersederOf(place, value, knowledge.seen));
}

/** `remove_member(team_id, member_id)` leaves both in being, so only a removal of one thing counts. */
function removes({ call, isWrite }: Seen, value: string): boolean {
  if (!isWrite || call.failed || call.result === null || verbOf(call.tool)?.kind !== 'removes')
    return false;
  const named = bindingsOf(call).filter(({ isIdentifier }) => isIdentifier);
  const isOneKind = new Set(named.map(({ field }) => field)).size === 1;
  const isTheObject = ({ field }: Binding): boolean =>
    ['', 'name', 'path'].includes(nounOf(field)) ||
    wordsInName(call.tool).length === 1 ||
    nounOf(field)
      .split(' ')
      .includes(wordsInName(call.tool).at(-1) ?? '');
  return isOneKind && named.some((one) => same(one.value, value) && isTheObject(one));
}

export function staleness(binding: Binding, knowledge: Knowledge): Objection<'stale'> | undefined {
  const { value, field, isIdentifier } = binding;
  const { seen } = knowledge;
  const stale = (detail: string): Objection<'stale'> => ({ kind: 'stale', detail });
  const places = knowledge.placesOf(value);

  const removal = isIdentifier ? seen.findLast((one) => removes(one, value)) : undefined;
  const isBack = ({ message, call, isWrite }: Seen): boolean =>
    message > (removal?.message ?? 0) &&
    !call.failed &&
    (places.some(({ result }) => result.step === message) ||
      (isWrite &&
        verbOf(call.tool)?.kind === 'creates' &&
        JSON.stringify(call.args).includes(value)));
  if (removal && !seen.some(isBack)) return stale(`An earlier ${removal.call.tool} removed it.`);

  // Any other value counts as copied from a record only if its field there has the same name.
  const isCopied = ({ fields }: Entity): boolean =>
    singlesOf(fields).some((one) => nounOf(one.name) === nounOf(field) && same(one.value, value));
  if (places.length === 0 || !(isIdentifier || places.some(isCopied))) return undefined;
  const superseders = places.map((place) => supersederOf(place, value, seen));
  const last = superseders.at(-1);
  if (!last || superseders.includes(undefined)) return undefined;
  if (knowledge.saidBy('user', value, isIdentifier ? last.message : -1)) return undefined;
  return stale(`A later result of ${last.call.tool} shows its record without it.`);
}
