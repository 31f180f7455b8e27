/** Whether a value was once in a record, and is known to be there no longer. */
import { isObject, sameJson, type Json, type JsonObject } from '../../core/schema/json';
import type { Entity } from '../../gate/provenance';
import { bindingsOf, type Binding } from '../../traces/bindings';
import { nounOf, verbOf, wordsInName } from '../../traces/names';
import type { Knowledge, Seen } from './knowledge';
import {
  contains,
  identifiersOf,
  leavesOf,
  lineageOf,
  same,
  singlesOf,
  type Field,
} from './records';
import type { Objection } from './schema/findings';

function firstIdentifier(content: Json): Field | undefined {
  return isObject(content) ? identifiersOf(content)[0] : undefined;
}

/** The latest result that shows a place's record again: by the same look-up, or under the same identity. */
function laterViewOf(place: Entity, value: string, seen: Seen[]): Seen | undefined {
  const { result, fields } = place;
  const identity = firstIdentifier(result.content);
  const wasRead = seen.some(({ message, isWrite }) => message === result.step && !isWrite);
  const showsField = (content: JsonObject): boolean => {
    const field =
      lineageOf(place).at(-2)?.key ??
      leavesOf(fields).find((leaf) => same(leaf.value, value))?.name;
    return field !== undefined && Object.hasOwn(content, field);
  };
  return seen.findLast(({ message, call, parsed: { content } }) => {
    if (message <= result.step || call.failed || call.result === null) return false;
    if (wasRead && call.tool === result.kind && sameJson(call.args, result.args)) return true;
    const later = identity && firstIdentifier(content);
    return (
      later &&
      later.value === identity.value &&
      later.name === identity.name &&
      isObject(content) &&
      showsField(content)
    );
  });
}

function supersederOf(place: Entity, value: string, seen: Seen[]): Seen | undefined {
  const later = laterViewOf(place, value, seen);
  if (!later || later.call.result?.includes(value)) return undefined;
  return contains({ content: later.parsed.content }, value) ? undefined : later;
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

/** Catches a `card_id` that one `get_user` showed, and a later one for that user no longer does. */
export function staleness(
  tool: string,
  binding: Binding,
  knowledge: Knowledge,
): Objection<'stale'> | undefined {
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
  // To set a field again to what it was before is to undo, and not to forget.
  if (!isIdentifier && last.call.tool === tool) return undefined;
  if (knowledge.saidBy('user', value, isIdentifier ? last.message : -1)) return undefined;
  return stale(`A later result of ${last.call.tool} shows its record without it.`);
}
