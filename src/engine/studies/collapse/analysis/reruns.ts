import { groups, max, mean, range } from 'd3';
import type { Reruns } from '../../../schema/collapse/analysis';
import type { CollapseSummary } from '../../../schema/collapse/episode';
import { wilson } from '../../../stats/intervals';
import { passAll } from '../../../stats/proportions';
import { succeeded, taskKey } from '../outcomes';

const LARGEST_K = 8;

/** Null unless some task was played more than once. */
export function measureReruns(scored: CollapseSummary[]): Reruns | null {
  const tasks = groups(scored, taskKey).map(([, plays]) => ({
    successes: plays.filter(succeeded).length,
    n: plays.length,
  }));
  const repeated = tasks.filter(({ n }) => n > 1);
  if (repeated.length === 0) return null;
  const flipped = repeated.filter(({ successes, n }) => successes > 0 && successes < n).length;
  return {
    flipped: {
      k: flipped,
      n: repeated.length,
      ...wilson(flipped / repeated.length, repeated.length),
    },
    passAll: range(1, Math.min(LARGEST_K, max(tasks, ({ n }) => n) ?? 0) + 1).map((k) => {
      const enough = tasks.filter(({ n }) => n >= k);
      const chance = mean(enough, (task) => passAll(task, k)) ?? 0;
      return { k, mean: chance, n: enough.length, ...wilson(chance, enough.length) };
    }),
  };
}
