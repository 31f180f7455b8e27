/** Whether an identifier belongs to another record than the one that its call is about. */
import type { Entity } from '../../gate/provenance';
import { plain } from '../../gate/text';
import { replacedBy, subjectOf, type Binding } from '../../traces/bindings';
import { nounOf, verbOf } from '../../traces/names';
import { recordsOf } from './alternatives';
import type { Knowledge } from './knowledge';
import {
  contains,
  identifiersOf,
  identityOf,
  kindOf,
  leavesOf,
  lineageOf,
  same,
  singlesOf,
  type Field,
} from './records';
import type { Objection } from './schema/findings';
import { currentPlaces } from './staleness';

type OwnershipFlag = Objection<'other-entity'> | undefined;

const objection = (detail: string): OwnershipFlag => ({ kind: 'other-entity', detail });

/** Another argument of the call, as a possible owner. */
interface Target {
  binding: Binding;
  noun: string;
  /** The objects that show it in full. */
  records: Entity[];
}

/** The owner of the target's kind that a place lies under: the target itself, another, or none. */
function ownerOf(
  place: Entity,
  value: string,
  { binding, noun, records }: Target,
  isReassigning: boolean,
): string | undefined {
  const [kinds, wanted] = [records.map(kindOf), plain(binding.value)];
  const ofKind = ({ name, value: other }: Field): boolean =>
    noun !== '' && nounOf(name) === noun && !same(other, value);
  for (const entity of lineageOf(place)) {
    if (entity.key === binding.value || entity.values.includes(wanted)) return binding.value;
    const isItself = entity === place && same(identityOf(entity) ?? '', value);
    // `assign(ticket_id, agent_id)` is meant to change what the ticket refers to.
    const named = isItself && isReassigning ? undefined : singlesOf(entity.fields).find(ofKind);
    if (named) return named.value;
    if (!isItself && kinds.includes(kindOf(entity))) return identityOf(entity);
  }
  // What a call was asked for lies around its result, unless that only gives the value back.
  const { args } = place.result;
  return contains(args, value) ? undefined : singlesOf(args).find(ofKind)?.value;
}

/** A search's results are open to any call. A record that was looked up must be one that the target refers to. */
function isOpenTo({ records }: Target, { result }: Entity): boolean {
  const asked = identifiersOf(result.args);
  if (asked.length === 0 || records.length === 0) return true;
  return asked.some(({ value }) => records.some(({ fields }) => contains(fields, value)));
}

/** A replacement must have the parents that the thing it replaces has: a seat on the same flight. */
function checkReplacement(
  incoming: Binding,
  outgoing: Binding,
  knowledge: Knowledge,
): OwnershipFlag {
  const [outgoingPlaces, places] = [recordsOf(outgoing, knowledge), recordsOf(incoming, knowledge)];
  const parents = outgoingPlaces
    .flatMap(({ fields }) => identifiersOf(fields))
    .filter(({ name, value }) => nounOf(name) !== '' && !same(value, outgoing.value));
  const around = places.flatMap(lineageOf).flatMap(({ fields }) => identifiersOf(fields));
  for (const { name, value } of parents) {
    const others = around.filter((field) => field.name === name);
    // A field that differs within one list is a property of each thing, and no parent.
    const isLookedUp = knowledge.seen.some(
      ({ call, isWrite }) => !isWrite && Object.hasOwn(call.args, name),
    );
    const isAround = places.some((place) => !Object.hasOwn(place.fields, name));
    if (others[0] && (isLookedUp || isAround) && !others.some((other) => same(other.value, value)))
      return objection(
        `It belongs to ${nounOf(name)} ${others[0].value}, but replaces ${outgoing.value} of ${nounOf(name)} ${value}.`,
      );
  }
  return undefined;
}

/**
 * The gate's rule, for a value that nobody spoke of: the user said "Pay Northwind", and the account
 * is in another vendor's entry of the list.
 */
function checkAgainstRequest(value: string, knowledge: Knowledge): OwnershipFlag {
  const places = knowledge.placesOf(value);
  const isEntry = ({ parent, result, fields }: Entity): boolean =>
    result.content !== fields && (!parent || (!parent.parent && !identityOf(parent)));
  // Where the agent asks before it acts, the user may have agreed to it in other words.
  const hasAsked = knowledge.said.filter(({ role }) => role === 'user').length > 1;
  if (hasAsked || places.length === 0 || !places.every(isEntry)) return undefined;
  const { kind, detail } = knowledge.originOf(value);
  return kind === 'other-entity' ? objection(detail) : undefined;
}

/** Catches `refund(order_id, item_id)` with an item that was seen only in another order. */
export function ownership(
  tool: string,
  binding: Binding,
  all: Binding[],
  knowledge: Knowledge,
): OwnershipFlag {
  const outgoing = replacedBy(binding, all);
  if (outgoing) return checkReplacement(binding, outgoing, knowledge);
  const { value } = binding;
  const places = currentPlaces(value, knowledge);
  const isReplaced = all.some((other) => replacedBy(other, all) === binding);
  const isReassigning = verbOf(tool)?.kind === 'sets';

  for (const other of all) {
    const noun = subjectOf(other);
    // An argument in a list stands beside its like, and owns nothing outside its own entry.
    const isInScope =
      !other.path.includes('[') || (other.holder === binding.holder && !other.path.endsWith(']'));
    if (!other.isIdentifier || !isInScope || noun === subjectOf(binding)) continue;
    const records = recordsOf(other, knowledge);
    const target = { binding: other, noun, records };
    const owners = places.map((place) => ownerOf(place, value, target, isReassigning));
    if (owners.some((owner) => owner !== undefined && same(owner, other.value))) continue;

    const named = `${noun || 'record'} ${other.value}`;
    const otherOwner = owners.find((owner) => owner !== undefined);
    const isFree = places.some((place, index) => !owners[index] && isOpenTo(target, place));
    if (otherOwner && (isReplaced || !isFree))
      return objection(`It belongs to ${noun || 'record'} ${otherOwner}, not to ${named}.`);
    const listsItsOwn = records.some(({ fields }) =>
      leavesOf(fields).some(({ name }) => nounOf(name) === subjectOf(binding)),
    );
    if (isReplaced && listsItsOwn && places.length > 0)
      return objection(`It is to be replaced in ${named}, which does not hold it.`);
  }
  return checkAgainstRequest(value, knowledge);
}
