import { expect, test } from 'vitest';
import { Random } from '../core/random';
import { findCrossing } from './crossing';
import { wilson } from './intervals';

const SIZES = [5, 10, 15, 20, 25, 40];
const rowOf = (rates, n = 10) => rates.map((rate, index) => ({ sc: SIZES[index], rate, n }));

test('Wilson intervals keep their width at the ends', () => {
  expect(wilson(1, 10)).toEqual({ low: expect.closeTo(0.7225, 4), high: 1 });
  expect(wilson(0.5, 10)).toEqual({
    low: expect.closeTo(0.2366, 4),
    high: expect.closeTo(0.7634, 4),
  });
  expect(wilson(0, 0)).toEqual({ low: 0, high: 1 });
});

test('a sheer drop is placed between its two sizes, with a band', () => {
  const { sc, low, high } = findCrossing(rowOf([1, 1, 1, 1, 1, 0]));
  expect(25 < low && low < sc && sc < high && high < 40).toBe(true);
  expect(high - low).toBeGreaterThan(5);
});

test('a crossing outside the tested sizes is not made up', () => {
  expect(findCrossing(rowOf([1, 1, 1, 1, 1, 1]))).toEqual({
    sc: null,
    low: null,
    high: null,
    beyond: 'above',
  });
  expect(findCrossing(rowOf([0, 0, 0, 0, 0, 0]))).toEqual({
    sc: null,
    low: null,
    high: null,
    beyond: 'below',
  });
  expect(findCrossing(rowOf([0.5], 2)).beyond).toBe('unknown');
  expect(findCrossing(rowOf([0, 0], 0)).beyond).toBe('unknown');
});

test('the 95% band covers the true crossing at least 90% of the time', () => {
  const random = Random.seeded('coverage');
  const covered = Array.from({ length: 200 }, () => {
    const [truth, slope] = [8 + 22 * random.fraction(), 2 + 18 * random.fraction()];
    const passes = (sc) =>
      Array.from({ length: 10 }).filter(() => random.fraction() < 1 / (1 + (sc / truth) ** slope));
    const { low, high } = findCrossing(rowOf(SIZES.map((sc) => passes(sc).length / 10)));
    return (low ?? 0) <= truth && truth <= (high ?? Infinity);
  });
  expect(covered.filter(Boolean).length).toBeGreaterThanOrEqual(180);
});
