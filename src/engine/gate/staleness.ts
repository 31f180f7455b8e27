/** Whether a value was once in a record, and is known to be there no longer. */
import { entryOf } from '../core/maps';
import { perObject } from '../core/memo';
import { canonicalJson, isObject } from '../core/schema/json';
import type { Binding } from './bindings';
import type { Knowledge } from './knowledge';
import { nounOf, subjectWords, verbOf, wordsInName } from './names';
import {
  contains,
  identifiersOf,
  leavesOf,
  lineageOf,
  same,
  singlesOf,
  type Entity,
  type Seen,
} from './records';
import type { Objection } from './schema/findings';
import { MOST_PLACES } from './sources';
import { isShortNumber, keyOf } from './text';

/** Two results show the same record if they share either. */
const viewKeysOf = perObject(
  ({ tool, args, writes, content }: Seen): { lookUp?: string; identity?: string } => {
    const [first] = isObject(content) ? identifiersOf(content) : [];
    return {
      lookUp: writes ? undefined : tool + canonicalJson(args),
      identity: first && `${first.name}=${first.value}`,
    };
  },
);

/** `remove_member(team_id, member_id)` leaves both in being, so only a removal of one thing counts. */
function removedBy({ tool, writes, bindings }: Seen): Binding[] {
  if (!writes || verbOf(tool)?.kind !== 'removes') return [];
  const [named, words] = [bindings.filter(({ isIdentifier }) => isIdentifier), wordsInName(tool)];
  const isTheObject = ({ field }: Binding): boolean =>
    ['', 'name', 'path'].includes(nounOf(field)) ||
    words.length === 1 ||
    nounOf(field)
      .split(' ')
      .includes(words.at(-1) ?? '');
  return new Set(named.map(({ field }) => field)).size === 1 ? named.filter(isTheObject) : [];
}

export class Staleness {
  private readonly views = new Map<string, Seen[]>();
  private readonly removals = new Map<string, Seen>();

  constructor(private readonly knowledge: Knowledge) {}

  /** Give it each call that succeeded. */
  note(seen: Seen): void {
    for (const key of Object.values(viewKeysOf(seen)))
      if (key) entryOf(this.views, key, []).push(seen);
    for (const { value } of removedBy(seen)) this.removals.set(keyOf(value), seen);
    if (seen.writes && verbOf(seen.tool)?.kind === 'creates')
      for (const { value } of seen.bindings) this.removals.delete(keyOf(value));
  }

  /** The latest places that no later result has taken the value out of. */
  currentPlaces(value: string): Entity[] {
    return this.knowledge
      .placesOf(value)
      .slice(-MOST_PLACES)
      .filter((place) => !this.supersederOf(place, value));
  }

  /** Catches a `card_id` that one `get_user` showed, and a later one for that user no longer does. */
  objectionTo(tool: string, { value, field, isIdentifier }: Binding): Objection | undefined {
    const stale = (detail: string): Objection => ({ kind: 'stale', detail });
    const places = this.knowledge.placesOf(value).slice(-MOST_PLACES);
    const latest = places.at(-1);
    const removal = isIdentifier && this.removals.get(keyOf(value));
    // Short numbers recur from table to table: comment 5 is not order 5.
    const isOtherKind =
      removal &&
      isShortNumber(value) &&
      nounOf(field) !== '' &&
      !removal.bindings.some(
        (one) => nounOf(field) === (nounOf(one.field) || subjectWords(removal.tool).join(' ')),
      );
    if (removal && !isOtherKind && (latest?.seen.message ?? 0) <= removal.message)
      return stale(`An earlier ${removal.tool} removed it.`);

    // Any other value counts as copied from a record only if its field there has the same name.
    const isCopied = ({ fields }: Entity): boolean =>
      singlesOf(fields).some((one) => nounOf(one.name) === nounOf(field) && same(one.value, value));
    const last = latest && this.supersederOf(latest, value);
    if (!last || !(isIdentifier || places.some(isCopied)) || this.currentPlaces(value).length > 0)
      return undefined;
    // To set a field again to what it was before is to undo, and not to forget.
    if (!isIdentifier && last.tool === tool) return undefined;
    const isAskedFor = this.knowledge.request.index.find(
      value,
      ({ message }) => !isIdentifier || message > last.message,
    );
    return isAskedFor
      ? undefined
      : stale(`A later result of ${last.tool} shows its record without it.`);
  }

  /** The latest result that shows a place's record again, if it lacks the value. */
  private supersederOf(place: Entity, value: string): Seen | undefined {
    const { lookUp = '', identity = '' } = viewKeysOf(place.seen);
    const showsField = ({ content }: Seen): boolean => {
      const field =
        lineageOf(place).at(-2)?.key ??
        leavesOf(place.fields).find((leaf) => same(leaf.value, value))?.name;
      return field !== undefined && isObject(content) && Object.hasOwn(content, field);
    };
    const repeat = this.views.get(lookUp)?.at(-1);
    const after = Math.max(place.seen.message, repeat?.message ?? 0);
    const later =
      this.views
        .get(identity)
        ?.slice(-MOST_PLACES)
        .findLast((view) => view.message > after && showsField(view)) ??
      (after > place.seen.message ? repeat : undefined);
    return !later || later.result?.includes(value) || contains({ content: later.content }, value)
      ? undefined
      : later;
  }
}
