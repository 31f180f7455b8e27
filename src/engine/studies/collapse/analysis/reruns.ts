import { groups } from 'd3';
import { kOfN, passAllByK } from '../../../stats/shares';
import { succeeded, taskKey } from '../outcomes';
import type { Reruns } from '../schema/analysis';
import type { CollapseSummary } from '../schema/episode';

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
    flipped: kOfN(flipped, repeated.length),
    passAll: passAllByK(tasks, LARGEST_K).map(({ rate: mean, tasks: n, ...rest }) => ({
      ...rest,
      mean,
      n,
    })),
  };
}
