import { expect, test } from 'vitest';
import { Limiter } from './limiter';

/** Makes the calls all at once, and gives the most that were in flight together. */
async function peakOf(limiter, calls, isLimited) {
  let [active, peak] = [0, 0];
  const call = async () => {
    peak = Math.max(peak, ++active);
    await new Promise(setImmediate);
    active--;
  };
  await Promise.all(Array.from({ length: calls }, () => limiter.run(call, () => isLimited)));
  return peak;
}

test('a burst of rate limits halves the calls in flight once, and successes win them back', async () => {
  const limiter = new Limiter(8);
  expect(await peakOf(limiter, 8, true)).toBe(8);
  expect(await peakOf(limiter, 5, false)).toBe(4);
  expect(await peakOf(limiter, 100, false)).toBe(8);
});

test('it never stops altogether', async () => {
  const limiter = new Limiter(4);
  await peakOf(limiter, 50, true);
  expect(await peakOf(limiter, 3, true)).toBe(1);
});
