import { group } from 'd3';
import { isUnobserved, type Entry } from '../core/schema/entry';
import { InputError } from '../core/schema/errors';
import { canonicalJson, sameJson } from '../core/schema/json';
import { countedEntries, type Revised } from './schema/library';
import { PARAMETER_SETS } from './schema/parameters';
import { freeId, type Playbook } from './schema/playbook';

const sectionKey = (name: string): string => name.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '');

/** Two observations stay apart however alike they read, and nothing made up or retired takes in what is not. */
function keyOf({ section, text, origin, estimates, claimed, from, retired }: Entry): string {
  return canonicalJson([
    sectionKey(section),
    text.trim(),
    isUnobserved(origin) && origin,
    Boolean(retired),
    estimates || claimed ? [estimates, from] : null,
  ]);
}

/** Keeps every text of both. Equal ones take the higher counts, which may be of the same uses, so merging twice changes nothing. */
export function merged(ours: Playbook, theirs: Playbook): Revised {
  if (ours.world && theirs.world && ours.world !== theirs.world) {
    throw new InputError(
      `That playbook is about ${PARAMETER_SETS[theirs.world].title}, and this one about ${PARAMETER_SETS[ours.world].title}.`,
    );
  }
  const entries = ours.entries.map((entry) => ({ ...entry }));
  const unmatched = group(entries, keyOf);
  const sections = new Map(entries.map(({ section }) => [sectionKey(section), section]));
  const ids = new Set(entries.map(({ id }) => id));
  let joined = 0;

  for (const entry of theirs.entries) {
    const equal = unmatched.get(keyOf(entry))?.shift();
    if (equal) {
      equal.helpful = Math.max(equal.helpful, entry.helpful);
      equal.harmful = Math.max(equal.harmful, entry.harmful);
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
  const isElsewhere = ours.setting && theirs.setting && !sameJson(ours.setting, theirs.setting);
  const warning = isElsewhere ? '. Its estimates are about other hidden parameters than these' : '';
  return {
    content: {
      ...ours,
      world: ours.world ?? theirs.world,
      setting: ours.setting ?? theirs.setting,
      entries,
    },
    summary: `Merged "${theirs.title}": ${added} added, ${countedEntries(joined)} there already${warning}`,
  };
}
