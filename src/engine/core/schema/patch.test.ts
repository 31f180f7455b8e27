import fc from 'fast-check';
import { expect, test } from 'vitest';
import { canonicalJson } from './json';
import { applyPatch, diff } from './patch';

const awkwardKey = fc.constantFrom('a', 'b', '7', '10', '__proto__', 'constructor');
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 4 },
    fc.constantFrom(null, true, 0, 1, 'x'),
    fc.array(tie('value'), { maxLength: 4 }),
    fc.array(fc.tuple(awkwardKey, tie('value')), { maxLength: 4 }).map(Object.fromEntries),
  ),
}));

test('a patch turns the one value into the other, through JSON, and leaves the first alone', () => {
  fc.assert(
    fc.property(value, value, (before, after) => {
      const original = canonicalJson(before);
      const patch = JSON.parse(JSON.stringify(diff(before, after)));
      expect(canonicalJson(applyPatch(before, patch))).toBe(canonicalJson(after));
      expect(canonicalJson(before)).toBe(original);
    }),
    { numRuns: 1000 },
  );
});

test('a patch holds only what changed', () => {
  const before = { same: [1, 2], list: ['a', 'c', 'd'], flag: false };
  expect(diff(before, { ...before, list: ['a', 'b', 'c', 'd'], flag: true })).toEqual([
    { at: ['list'], from: 1, drop: 0, insert: ['b'] },
    { at: ['flag'], set: true },
  ]);
});

test('a patch that fits nowhere is skipped, and one on __proto__ stays data', () => {
  expect(applyPatch([1], [{ at: [1e9], set: 2 }])).toEqual([1]);
  const patched = applyPatch({}, [{ at: ['__proto__'], set: { polluted: true } }]);
  expect(canonicalJson(patched)).toBe('{"__proto__":{"polluted":true}}');
  expect(patched.polluted).toBeUndefined();
});
