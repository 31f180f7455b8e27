/** Rates with their 95% Wilson intervals, as every report gives them. */
import { max, mean, range } from 'd3';
import { wilson } from './intervals';
import { passAll } from './proportions';
import type { Range, Share } from './schema';

/** Where some of the n are repeats, the interval rests on the `independent` ones alone. */
export function kOfN(k: number, n: number, independent = n): Share {
  return { k, n, ...wilson(k / n, independent) };
}

/** For each k up to `largest`, the chance that k repeats all succeed, over the tasks that have so many. */
export function passAllByK(
  tasks: { successes: number; n: number }[],
  largest: number,
): (Range & { k: number; tasks: number; rate: number })[] {
  return range(1, 1 + Math.min(largest, max(tasks, ({ n }) => n) ?? 0)).map((k) => {
    const repeated = tasks.filter(({ n }) => n >= k);
    const rate = Math.min(1, mean(repeated, (task) => passAll(task, k)) ?? 0);
    return { k, tasks: repeated.length, rate, ...wilson(rate, repeated.length) };
  });
}
