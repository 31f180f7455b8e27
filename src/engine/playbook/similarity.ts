/** Entries that read alike. Whether they mean the same is for a person to say: "before" and "after" are one word apart. */
import { flatRollup, sort } from 'd3';
import { entryOf } from '../core/maps';
import type { Entry } from '../core/schema/entry';

/** Dice's coefficient, on words. */
const THRESHOLD = 0.7;
const MOST_COMPARISONS = 500_000;
const MOST_PAIRS = 2000;

const wordsOf = ({ text }: Entry): Set<string> =>
  new Set(text.toLowerCase().match(/\p{sc=Han}|[\p{L}\p{M}\p{N}]+/gu));

/** Equal but for the white space around and between words. */
export function isSameText(a: string, b: string): boolean {
  const [first, second] = [a, b].map((text) => text.trim().replace(/\s+/g, ' '));
  return first === second;
}

/** Among the advice in use, with the earlier entry first. Observations always read alike, and are left out. */
export function similarPairs(entries: Entry[]): { pairs: [Entry, Entry][]; isWhole: boolean } {
  const advice = entries
    .filter(({ retired, estimates, claimed }) => !retired && !estimates && !claimed)
    .map((entry) => ({ entry, words: wordsOf(entry) }));
  const uses = new Map(
    flatRollup(
      advice.flatMap(({ words }) => [...words]),
      ({ length }) => length,
      (word) => word,
    ),
  );
  const byWord = new Map<string, typeof advice>();
  const pairs: [Entry, Entry][] = [];
  let comparisons = 0;
  for (const one of advice) {
    // Two texts that are alike enough must share one of their rarest words.
    const mustShare = Math.floor((one.words.size * THRESHOLD) / (2 - THRESHOLD));
    const rarest = sort(
      one.words,
      (word) => uses.get(word),
      (word) => word,
    ).slice(0, one.words.size - mustShare + 1);
    const holders = rarest.map((word) => entryOf(byWord, word, []));
    for (const other of new Set(holders.flat())) {
      if (++comparisons > MOST_COMPARISONS || pairs.length === MOST_PAIRS)
        return { pairs, isWhole: false };
      const shared = [...one.words].filter((word) => other.words.has(word)).length;
      if (2 * shared >= THRESHOLD * (one.words.size + other.words.size))
        pairs.push([other.entry, one.entry]);
    }
    for (const list of holders) list.push(one);
  }
  return { pairs, isWhole: true };
}
