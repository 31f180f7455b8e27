/** What `record(id)` gives: for each id, the fields that results have shown of the record whose own id it is. */
import { entryOf } from '../core/maps';
import { isObject, sameJson, type Json, type JsonObject } from '../core/schema/json';
import { nounOf, subjectWords, wordsInName } from './names';
import { identifiersOf, lineageOf, ownFieldOf, same, type Entity, type Field } from './records';
import { showsNothing } from './results';
import { isShortNumber, keyOf } from './text';

interface Known {
  /** What it has been called, such as "order". */
  nouns: Set<string>;
  fields: Map<string, Json>;
  /** From results that may be about something else. */
  hearsay: Map<string, Json>;
  /** Whether it has only been seen inside another record. */
  isPart: boolean;
}

const ACKNOWLEDGED = /^(?:ok|success)$/i;

const isInRecord = ({ parent }: Entity): boolean =>
  !!parent && lineageOf(parent).some(({ identifiers }) => identifiers.length > 0);

/** What an object is, going by its place: the items of an order are items, and `get_order` gives an order. */
function wordsFor(entity: Entity): string[] {
  const { key, seen } = entity;
  const table = seen.bindings.find(({ role }) => role === 'table')?.value;
  const ofCall = table ? wordsInName(table) : subjectWords(seen.tool);
  return [...(isInRecord(entity) ? [] : ofCall), ...wordsInName(key)];
}

const overlaps = ({ nouns }: Known, words: string[]): boolean =>
  words.some((word) => nouns.has(word));

const holdsId = (fields: JsonObject, id: string): boolean =>
  identifiersOf(fields).some(({ value }) => same(value, id));

/** As `{status: "success", data: {order_id: "O-17", …}}` is. */
const isEnvelope = ({ fields }: Entity, id: string): boolean =>
  !holdsId(fields, id) && Object.values(fields).some((one) => isObject(one) && holdsId(one, id));

/** `hearsay` never overrides a field. `unsure` takes back each field that it contradicts, so that it is looked up again. */
type Standing = 'view' | 'unsure' | 'hearsay';

/** An id may only say which record something else is about, as in the result of `get_payment(order_id)`. */
function standingOf(entity: Entity, { name, value }: Field): Standing {
  const { seen, fields, parent, key } = entity;
  if (seen.writes) return ACKNOWLEDGED.test(String(fields.status)) ? 'hearsay' : 'view';
  const [noun, words] = [nounOf(name), wordsFor(entity)];
  if (!noun || words.length === 0 || !holdsId(seen.args, value) || !holdsId(fields, value))
    return 'view';
  // The rows of `get_order_history` all hold the order's id.
  if (Array.isArray(parent ? parent.fields[key] : seen.content))
    return noun === words.at(-1) ? 'view' : 'hearsay';
  const named = [...noun.split(' '), ...Object.keys(fields).map(nounOf)];
  return words.some((word) => named.includes(word)) ? 'view' : 'unsure';
}

export class RecordViews {
  private readonly byId = new Map<string, Known[]>();

  add(entity: Entity): void {
    const own = ownFieldOf(entity);
    if (!own || showsNothing(entity.fields)) return;
    if (!isEnvelope(entity, own.value)) this.note(entity, own, standingOf(entity, own));
    // An order may have both an `id` and an `order_number`.
    if (nounOf(own.name)) return;
    const words = wordsFor(entity);
    for (const other of entity.identifiers) {
      const noun = nounOf(other.name);
      if (noun && words.includes(noun) && !same(other.value, own.value))
        this.note(entity, other, noun === words.at(-1) ? 'view' : 'hearsay');
    }
  }

  /** Short numbers recur from table to table, so `kind` tells order 7 from payment 7. Null if it cannot. */
  get(id: string, kind = ''): JsonObject | null | undefined {
    const all = this.byId.get(keyOf(id)) ?? [];
    const words = wordsInName(kind);
    const named = all.findLast((known) => overlaps(known, words));
    const others = all.filter(({ isPart }) => !isPart || !kind || !isShortNumber(id));
    if (!named && others.length > 1) return null;
    const known = named ?? others[0];
    return known && Object.fromEntries([...known.hearsay, ...known.fields]);
  }

  private note(entity: Entity, { name, value }: Field, standing: Standing): void {
    const all = entryOf(this.byId, keyOf(value), []);
    const words = nounOf(name) ? nounOf(name).split(' ') : wordsFor(entity);
    const isSame = (one: Known): boolean =>
      words.length === 0 || one.nouns.size === 0 || overlaps(one, words);
    const earlier = isShortNumber(value) ? all.findLast(isSame) : all[0];
    const known: Known = earlier ?? {
      nouns: new Set(),
      fields: new Map(),
      hearsay: new Map(),
      isPart: true,
    };
    if (!earlier) all.push(known);
    // A web page that looks like the order is not the order.
    const isForeign = earlier && entity.seen.isOutside && !overlaps(earlier, wordsFor(entity));
    const into = standing === 'view' && !isForeign ? known.fields : known.hearsay;
    for (const [field, shown] of Object.entries(entity.fields)) {
      if (standing !== 'unsure' || !earlier || isForeign) into.set(field, shown);
      else
        for (const part of [known.fields, known.hearsay])
          if (!sameJson(shown, part.get(field))) part.delete(field);
    }
    known.isPart &&= isInRecord(entity);
    if (!isForeign) for (const word of words) known.nouns.add(word);
  }
}
