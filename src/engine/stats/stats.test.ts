import { expect, test } from 'vitest';
import { bestExponent, spearman } from '../studies/collapse/analysis/ranks';
import { stepOrDrift } from '../studies/collapse/analysis/series';
import { wilson } from './intervals';
import {
  adjustForMany,
  barnard,
  exactLowerBound,
  marginTest,
  pairedDifference,
  passAll,
  straightPassesFor,
  trialsAllowing,
} from './proportions';

test('Wilson intervals keep their width at the ends', () => {
  expect(wilson(1, 10)).toEqual({ low: expect.closeTo(0.7225, 4), high: 1 });
  expect(wilson(0.5, 10)).toEqual({
    low: expect.closeTo(0.2366, 4),
    high: expect.closeTo(0.7634, 4),
  });
  expect(wilson(0, 0)).toEqual({ low: 0, high: 1 });
});

const of = (successes, n) => ({ successes, n });

test.each([
  [0.8, 14],
  [0.9, 29],
  [0.95, 59],
  [0.99, 299],
])('a bound of %s takes %i straight passes, and no fewer', (target, n) => {
  expect(straightPassesFor(target)).toBe(n);
  for (const failures of [1, 2]) {
    const boundAt = (size) => exactLowerBound({ successes: size - failures, n: size });
    expect(boundAt(trialsAllowing(failures, target))).toBeGreaterThanOrEqual(target);
    expect(boundAt(trialsAllowing(failures, target) - 1)).toBeLessThan(target);
  }
  expect(exactLowerBound(of(n, n))).toBeGreaterThanOrEqual(target);
  expect(exactLowerBound(of(n - 1, n - 1))).toBeLessThan(target);
});

test("Barnard's p for all against none is that of the two most extreme tables", () => {
  expect(barnard(of(10, 10), of(0, 10))).toBeCloseTo(2 * 0.5 ** 20, 12);
  expect(barnard(of(5, 10), of(5, 10))).toBeCloseTo(1, 6);
  expect(barnard(of(600, 1000), of(500, 1000))).toBeLessThan(1e-4);
});

test('a drop of just the margin is no evidence of a larger one', () => {
  expect(marginTest(of(8, 10), of(5, 10), 0.3).p).toBeCloseTo(0.5, 6);
});

test('a paired test needs six disagreements, all one way', () => {
  expect([5, 6].map((wins) => pairedDifference(wins, 0, 100).p)).toEqual([
    expect.closeTo(0.0625, 9),
    expect.closeTo(0.03125, 9),
  ]);
  expect(adjustForMany([0.04, 0.01, 0.5])).toEqual([0.06, 0.03, 0.5]);
});

test('pass^k draws without replacement', () => {
  expect([1, 2, 3].map((k) => passAll(of(2, 4), k))).toEqual([
    expect.closeTo(1 / 2),
    expect.closeTo(1 / 6),
    0,
  ]);
});

test("Spearman's correlation averages tied ranks, and is absent without variation", () => {
  expect(spearman([1, 2, 3, 4], [0, 0, 1, 1])).toBeCloseTo(2 / Math.sqrt(5), 12);
  expect(spearman([1, 2], [1, 1])).toBeNull();
});

test('the exponent that made a surface is found again', () => {
  const points = [5, 8, 12, 20, 30, 40].flatMap((sc) =>
    [1, 2, 3, 4, 6].map((dd) => ({ sc, dd, failure: sc * dd ** 0.7 })),
  );
  const { b, low, high } = bestExponent(points);
  expect(b).toBeCloseTo(0.7, 1);
  expect(low <= 0.7 && 0.7 <= high && high - low < 0.3).toBe(true);
  expect(bestExponent(points.filter(({ dd }) => dd === 1))).toBeNull();
});

test('a step is told from a drift', () => {
  expect(stepOrDrift([1, 1, 1, 0.4, 0.4, 0.4, 0.4])).toEqual({
    breakStep: 3,
    deltaBic: expect.toSatisfy((bic) => bic > 6),
  });
  expect(stepOrDrift([1, 0.9, 0.8, 0.7, 0.6, 0.5]).deltaBic).toBeLessThan(-6);
  expect(stepOrDrift([1, 1, 1, 1, 1, 1])).toBeNull();
});
