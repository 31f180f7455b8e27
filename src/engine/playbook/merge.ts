import { group } from 'd3';
import { isUnobserved, type Entry } from '../core/schema/entry';
import { InputError } from '../core/schema/errors';
import { canonicalJson } from '../core/schema/json';
import { countedEntries, type Revised } from './schema/library';
import { PARAMETER_SETS } from './schema/parameters';
import { freeId, type Playbook } from './schema/playbook';
import { isDuplicate } from './similarity';

/** Comparing wording takes a pass over every pair. Past this many, only equal texts are joined. */
const MAX_PAIRS = 50_000;

const sectionKey = (name: string): string => name.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '');

/**
 * Only entries of one kind can be duplicates. Two observations stay apart however alike they read,
 * as does advice that differs in a figure, and nothing made up is folded into something learned.
 */
function kindOf({ section, text, origin, estimates, claimed, from }: Entry): string {
  const evidence = estimates || claimed ? [estimates, from] : null;
  return canonicalJson([
    sectionKey(section),
    text.match(/\d+/g),
    isUnobserved(origin) && origin,
    evidence,
  ]);
}

/** Keeps every entry of `ours` in its place and wording. */
export function merged(ours: Playbook, theirs: Playbook): Revised {
  if (ours.world && theirs.world && ours.world !== theirs.world) {
    throw new InputError(
      `That playbook is about ${PARAMETER_SETS[theirs.world].title}, and this one about ${PARAMETER_SETS[ours.world].title}.`,
    );
  }
  const entries = ours.entries.map((entry) => ({ ...entry }));
  const kinds = group(entries, kindOf, ({ text }) => text.trim());
  const sections = new Map(entries.map(({ section }) => [sectionKey(section), section]));
  const ids = new Set(entries.map(({ id }) => id));
  let [pairs, joined] = [0, 0];

  function duplicateOf(entry: Entry): Entry | undefined {
    const byText = kinds.get(kindOf(entry));
    const equal = byText?.get(entry.text.trim());
    if (!byText || equal || (pairs += byText.size) > MAX_PAIRS) return equal?.[0];
    return [...byText].find(([text]) => isDuplicate(text, entry.text))?.[1][0];
  }

  for (const entry of theirs.entries) {
    const duplicate = duplicateOf(entry);
    if (duplicate) {
      duplicate.helpful += entry.helpful;
      duplicate.harmful += entry.harmful;
      joined++;
    } else {
      const id = freeId(entry.id, ids);
      ids.add(id);
      entries.push({
        ...entry,
        id,
        section: sections.get(sectionKey(entry.section)) ?? entry.section,
      });
    }
  }
  const added = countedEntries(theirs.entries.length - joined);
  const caveat = pairs > MAX_PAIRS ? '. There were too many to compare all wordings' : '';
  return {
    content: { ...ours, world: ours.world ?? theirs.world, entries },
    summary: `Merged "${theirs.title}": ${added} added, ${countedEntries(joined)} joined as duplicates${caveat}`,
  };
}
