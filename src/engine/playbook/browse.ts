import { tierOf, type Entry, type Tier } from '../core/schema/entry';
import { sameJson } from '../core/schema/json';
import type { EntryChange, EntryFilter } from './schema/library';

/** The tier judged here, or failing that the one that its file claims. */
function shownTier({ reliability, claimed }: Entry): Tier | undefined {
  return reliability ? tierOf(reliability.value) : claimed?.tier;
}

function searchText({ id, section, text, context, from, reliability, claimed }: Entry): string {
  return [id, section, text, context, from?.name, (reliability ?? claimed)?.reason]
    .join(' ')
    .toLowerCase();
}

export function matching(
  entries: Entry[],
  { section, search = '', tier, origin }: EntryFilter,
): Entry[] {
  const words = search.toLowerCase().match(/\S+/g) ?? [];
  return entries.filter(
    (entry) =>
      (section === undefined || entry.section === section) &&
      (!origin || entry.origin === origin) &&
      (!tier || (shownTier(entry) ?? 'none') === tier) &&
      words.every((word) => searchText(entry).includes(word)),
  );
}

export function changesBetween(before: Entry[], after: Entry[]): EntryChange[] {
  const byId = (entries: Entry[]): Map<string, Entry> =>
    new Map(entries.map((entry) => [entry.id, entry]));
  const [earlier, later] = [byId(before), byId(after)];
  return [...new Set([...earlier.keys(), ...later.keys()])]
    .map((id) => ({ id, before: earlier.get(id) ?? null, after: later.get(id) ?? null }))
    .filter((change) => !sameJson(change.before, change.after));
}
