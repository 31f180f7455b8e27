import fc from 'fast-check';
import { expect, test } from 'vitest';
import { merged } from './merge';
import { similarPairs } from './similarity';

const WORDS = ['sort', 'the', 'list', 'before', 'after', 'not', 'ascending', 'descending', '5'];
const entry = fc.record({
  text: fc.subarray(WORDS, { minLength: 1 }).map((words) => words.join(' ')),
  section: fc.constantFrom('Rules', 'rules', 'Tips'),
  origin: fc.constantFrom('written', 'synthetic'),
  helpful: fc.nat(3),
  harmful: fc.nat(3),
  retired: fc.boolean(),
});
const playbook = fc.array(entry, { maxLength: 20 }).map((entries) => ({
  title: '',
  world: null,
  entries: entries.map((one, place) => ({ ...one, id: `e-${place}` })),
}));

test('a merge keeps every text as it stood, and a second changes nothing', () => {
  fc.assert(
    fc.property(playbook, playbook, playbook, (own, other, shared) => {
      const [ours, theirs] = [own, other].map((one) => merged(one, shared).content);
      const once = merged(ours, theirs).content;
      for (const { text, retired, origin } of [own, other, shared].flatMap((one) => one.entries))
        expect(once.entries).toContainEqual(expect.objectContaining({ text, retired, origin }));
      expect(merged(once, theirs).content).toEqual(once);
      expect(new Set(once.entries.map(({ id }) => id)).size).toBe(once.entries.length);
    }),
  );
});

test('the index finds the pairs that comparing all would', () => {
  const isAlike = (...pair) => {
    const [a, b] = pair.map(({ text }) => text.split(' '));
    return 2 * a.filter((word) => b.includes(word)).length >= 0.7 * (a.length + b.length);
  };
  fc.assert(
    fc.property(playbook, ({ entries }) => {
      const live = entries.filter(({ retired }) => !retired);
      const all = live.flatMap((b, place) => live.slice(0, place).filter((a) => isAlike(a, b)));
      expect(similarPairs(entries).pairs).toHaveLength(all.length);
    }),
  );
});
