/** Whether an identifier belongs to another record than the one that its call is about. */
import { replacedBy, subjectOf, type Binding } from './bindings';
import type { Knowledge } from './knowledge';
import { nounOf, verbOf } from './names';
import {
  contains,
  identifiersOf,
  identityOf,
  isSingle,
  kindOf,
  leavesOf,
  lineageOf,
  same,
  singlesOf,
  type Entity,
  type Field,
} from './records';
import type { Objection } from './schema/findings';
import { isNamed, MOST_PLACES } from './sources';
import { keyOf, wordsOf } from './text';

/** How many entries of a list are searched for the one that the user named. */
const MOST_ENTRIES = 500;

const viewsOf = ({ value }: Binding, knowledge: Knowledge): Entity[] =>
  knowledge.viewsOf(value).slice(-MOST_PLACES);

type OwnershipFlag = Objection | undefined;

const objection = (detail: string): OwnershipFlag => ({ kind: 'other-entity', detail });

/** Another argument of the call, as a possible owner. */
interface Target {
  binding: Binding;
  noun: string;
  /** The objects that show it in full. */
  records: Entity[];
  kinds: string[];
}

/** The owner of the target's kind that a place lies under: the target itself, another, or none. */
function ownerOf(
  place: Entity,
  value: string,
  { binding, noun, kinds }: Target,
  isReassigning: boolean,
): string | undefined {
  const wanted = keyOf(binding.value);
  const ownerIn = (fields: Entity['fields']): string | undefined => {
    for (const name in noun ? fields : {}) {
      const held = fields[name] ?? null;
      if (isSingle(held) && nounOf(name) === noun && !same(String(held), value))
        return String(held);
    }
    return undefined;
  };
  for (const entity of lineageOf(place)) {
    if (entity.key === binding.value || entity.values.includes(wanted)) return binding.value;
    const isItself = entity === place && same(identityOf(entity) ?? '', value);
    // `assign(ticket_id, agent_id)` is meant to change what the ticket refers to.
    const named = isItself && isReassigning ? undefined : ownerIn(entity.fields);
    if (named !== undefined) return named;
    if (!isItself && kinds.includes(kindOf(entity))) return identityOf(entity);
  }
  // What a look-up was asked for lies around its result, unless that only gives the value back.
  const { args, writes } = place.seen;
  return writes || contains(args, value) ? undefined : ownerIn(args);
}

/** A search's results are open to any call. A record that was looked up must be one that the target refers to. */
function isOpenTo({ records }: Target, { seen }: Entity): boolean {
  const asked = identifiersOf(seen.args);
  if (asked.length === 0 || records.length === 0) return true;
  return asked.some(({ value }) => records.some(({ fields }) => contains(fields, value)));
}

/** A replacement must have the parents that the thing it replaces has: a seat on the same flight. */
function checkReplacement(
  incoming: Binding,
  outgoing: Binding,
  knowledge: Knowledge,
): OwnershipFlag {
  const [outgoingPlaces, places] = [viewsOf(outgoing, knowledge), viewsOf(incoming, knowledge)];
  const parents = outgoingPlaces
    .flatMap(({ identifiers }) => identifiers)
    .filter(({ name, value }) => nounOf(name) !== '' && !same(value, outgoing.value));
  const around = places.flatMap(lineageOf).flatMap(({ identifiers }) => identifiers);
  for (const { name, value } of parents) {
    const others = around.filter((field) => field.name === name);
    // A field that differs within one list is a property of each thing, and no parent.
    const isLookedUp = knowledge.searchedBy.has(name);
    const isAround = places.some((place) => !Object.hasOwn(place.fields, name));
    if (others[0] && (isLookedUp || isAround) && !others.some((other) => same(other.value, value)))
      return objection(
        `It belongs to ${nounOf(name)} ${others[0].value}, but replaces ${outgoing.value} of ${nounOf(name)} ${value}.`,
      );
  }
  return undefined;
}

/** The user said "Pay Northwind", and the account is in another vendor's entry of the list. */
function checkAgainstRequest(value: string, places: Entity[], knowledge: Knowledge): OwnershipFlag {
  const isEntry = ({ parent, seen, fields }: Entity): boolean =>
    seen.content !== fields && (!parent || (!parent.parent && parent.identifiers.length === 0));
  const [first] = places;
  // Where the agent asks before it acts, the user may have agreed to it in other words.
  if (
    !first ||
    knowledge.hasDialogue ||
    !places.every(isEntry) ||
    knowledge.request.mentions(value)
  )
    return undefined;
  // The list of `mira_voss_4410` is all hers, so her name picks out no entry of it.
  const owner = identifiersOf(first.seen.args).flatMap((id) => wordsOf(id.value));
  const isOwners = (held: string): boolean => wordsOf(held).every((word) => owner.includes(word));
  const named = ({ values }: Entity): boolean =>
    values.some((held) => knowledge.request.picksOut(held) && !isOwners(held));
  return !places.some((place) => isNamed(place, knowledge)) &&
    knowledge.entitiesLike(first).slice(-MOST_ENTRIES).some(named)
    ? objection('It is in another record than the one that the user named.')
    : undefined;
}

/** In an entry such as `{flight_number, date}`, the flight must have been seen on that date, if it was searched for by one. */
function checkEntry({ holder, path, field }: Binding, places: Entity[]): OwnershipFlag {
  if (!/\]\.[^.]+$/.test(path)) return undefined;
  for (const { name, value } of singlesOf(holder).filter((one) => one.name !== field)) {
    const shownIn = (fields: Entity['fields']): Field[] =>
      singlesOf(fields).filter((one) => one.name === name);
    const [searched] = places.flatMap(({ seen }) => (seen.writes ? [] : shownIn(seen.args)));
    const shown = places.flatMap(({ fields, seen }) => [...shownIn(fields), ...shownIn(seen.args)]);
    if (searched && !shown.some((one) => same(one.value, value)))
      return objection(`It was seen with ${nounOf(name)} ${searched.value}, never with ${value}.`);
  }
  return undefined;
}

/** Catches `refund(order_id, item_id)` with an item that was seen only in another order. `places` are its current ones. */
export function ownership(
  tool: string,
  binding: Binding,
  all: Binding[],
  places: Entity[],
  knowledge: Knowledge,
): OwnershipFlag {
  const outgoing = replacedBy(binding, all);
  if (outgoing) return checkReplacement(binding, outgoing, knowledge);
  const { value } = binding;
  if (knowledge.placesOf(value).length > MOST_PLACES) return undefined;
  const isReplaced = all.some((other) => replacedBy(other, all) === binding);
  const isReassigning = verbOf(tool)?.kind === 'sets';

  for (const other of all) {
    const noun = subjectOf(other);
    // An argument in a list stands beside its like, and owns nothing outside its own entry.
    const isInScope =
      !other.path.includes('[') || (other.holder === binding.holder && !other.path.endsWith(']'));
    if (!other.isIdentifier || !isInScope || noun === subjectOf(binding)) continue;
    const records = viewsOf(other, knowledge);
    const target = { binding: other, noun, records, kinds: records.map(kindOf) };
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
  return checkEntry(binding, places) ?? checkAgainstRequest(value, places, knowledge);
}
