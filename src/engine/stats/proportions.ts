/** Tests and intervals for success counts. */
import erfc from '@stdlib/math-base-special-erfc';
import { greatest, max, range, sum } from 'd3';
import { wilson, Z_95 } from './intervals';
import type { Range } from './schema';

export interface Count {
  successes: number;
  n: number;
}

const rateOf = ({ successes, n }: Count): number => successes / n;
const upperTail = (z: number): number => erfc(z / Math.SQRT2) / 2;

const logFactorials = [0];
function logChoose(n: number, k: number): number {
  while (logFactorials.length <= n)
    logFactorials.push((logFactorials.at(-1) ?? 0) + Math.log(logFactorials.length));
  return (logFactorials[n] ?? 0) - (logFactorials[k] ?? 0) - (logFactorials[n - k] ?? 0);
}

function binomial(k: number, n: number, p: number): number {
  return Math.exp(logChoose(n, k) + k * Math.log(p) + (n - k) * Math.log1p(-p));
}

/** The x in (low, high) at which a falling function passes zero. */
function rootOf(falling: (x: number) => number, low: number, high: number): number {
  for (let step = 0; step < 50; step++) {
    const middle = (low + high) / 2;
    if (falling(middle) > 0) low = middle;
    else high = middle;
  }
  return (low + high) / 2;
}

/** The one-sided exact (Clopper–Pearson) 95% lower bound. */
export function exactLowerBound({ successes, n }: Count): number {
  if (successes === 0) return 0;
  return rootOf((p) => 0.05 - sum(range(successes, n + 1), (k) => binomial(k, n, p)), 0, 1);
}

/** How many straight successes put that bound at the target. */
export function straightPassesFor(target: number): number {
  return Math.ceil(Math.log(0.05) / Math.log(target));
}

/** The fewest trials at which that bound meets the target though this many fail. */
export function trialsAllowing(failures: number, target: number): number {
  let n = straightPassesFor(target);
  while (sum(range(failures + 1), (k) => binomial(k, n, 1 - target)) > 0.05) n++;
  return n;
}

/** Newcombe's hybrid-score 95% interval for the first rate less the second. */
export function newcombe(a: Count, b: Count): Range {
  const [p, q] = [rateOf(a), rateOf(b)];
  const [first, second] = [wilson(p, a.n), wilson(q, b.n)];
  return {
    low: p - q - Math.hypot(p - first.low, second.high - q),
    high: p - q + Math.hypot(first.high - p, q - second.low),
  };
}

/** The pooled Wald statistic of the first rate less the second. */
export function scoreOfDrop(a: Count, b: Count): number {
  const pooled = (a.successes + b.successes) / (a.n + b.n);
  return (rateOf(a) - rateOf(b)) / Math.sqrt(pooled * (1 - pooled) * (1 / a.n + 1 / b.n)) || 0;
}

/** Past this many possible tables the exact test is slow, and the normal one is as good. */
const MAX_EXACT_TABLES = 100_000;

/**
 * Barnard's two-sided exact p, with the pooled Wald statistic. Statistics are compared as floats, as
 * SciPy compares them, so that the two agree even where rounding parts a table from its mirror image.
 */
export function barnard(a: Count, b: Count): number {
  const n = a.n + b.n;
  const statistic = (x: number, y: number): number =>
    Math.abs(scoreOfDrop({ ...a, successes: x }, { ...b, successes: y }));
  const observed = statistic(a.successes, b.successes);
  if (a.n * b.n > MAX_EXACT_TABLES) return 2 * upperTail(observed);

  // For each total of successes, the share of its tables that are at least as extreme.
  const extreme = range(n + 1).map((total) =>
    sum(range(Math.max(0, total - b.n), Math.min(a.n, total) + 1), (x) =>
      statistic(x, total - x) < observed
        ? 0
        : Math.exp(logChoose(a.n, x) + logChoose(b.n, total - x) - logChoose(n, total)),
    ),
  );
  const pAt = (shared: number): number =>
    sum(extreme, (share, total) => share * binomial(total, n, shared));
  // A coarse search finds the highest peak, and a fine one its top.
  const peak =
    greatest(
      range(1, 500).map((step) => step / 500),
      pAt,
    ) ?? 0.5;
  return Math.min(1, max(range(-99, 100), (step) => pAt(peak + step / 50_000)) ?? 1);
}

/** The one-sided Miettinen–Nurminen test that the first rate exceeds the second by more than the margin. */
export function marginTest(a: Count, b: Count, margin: number): { z: number; p: number } {
  const slope = ({ successes, n }: Count, rate: number): number =>
    successes / rate - (n - successes) / (1 - rate);
  const lower = rootOf((rate) => slope(a, rate + margin) + slope(b, rate), 0, 1 - margin);
  const upper = lower + margin;
  const n = a.n + b.n;
  const variance = (((upper * (1 - upper)) / a.n + (lower * (1 - lower)) / b.n) * n) / (n - 1);
  const z = (rateOf(a) - rateOf(b) - margin) / Math.sqrt(variance);
  return { z, p: upperTail(z) };
}

/** From the pairs that only one side won: the difference in rates, its Bonett–Price 95% interval and McNemar's exact p. */
export function pairedDifference(
  onlyFirst: number,
  onlySecond: number,
  pairs: number,
): Range & { difference: number; p: number } {
  const [first, second] = [(onlyFirst + 1) / (pairs + 2), (onlySecond + 1) / (pairs + 2)];
  const half = Z_95 * Math.sqrt((first + second - (first - second) ** 2) / (pairs + 2));
  const tail = sum(range(Math.min(onlyFirst, onlySecond) + 1), (k) =>
    binomial(k, onlyFirst + onlySecond, 0.5),
  );
  return {
    difference: (onlyFirst - onlySecond) / pairs,
    low: Math.max(-1, first - second - half),
    high: Math.min(1, first - second + half),
    p: Math.min(1, 2 * tail),
  };
}

/** Benjamini–Hochberg adjusted p-values, in the order given. */
export function adjustForMany(values: number[]): number[] {
  const scaled = values
    .toSorted((a, b) => a - b)
    .map((p, rank) => ({ p, adjusted: (p * values.length) / (rank + 1) }));
  return values.map((value) =>
    Math.min(1, ...scaled.filter(({ p }) => p >= value).map(({ adjusted }) => adjusted)),
  );
}

/** The unbiased chance that k of a task's repeats, drawn at random, all succeed. */
export function passAll({ successes, n }: Count, k: number): number {
  return successes < k ? 0 : Math.exp(logChoose(successes, k) - logChoose(n, k));
}
