/** Small questions that every analysis asks of episodes. */
import { groups } from 'd3';
import type { Share } from '../../schema/report';
import type { CollapseSummary } from '../../schema/collapse/episode';
import { wilson } from '../../stats/intervals';

export const succeeded = ({ outcome }: CollapseSummary): boolean => outcome?.status === 'success';
export const failed = ({ outcome }: CollapseSummary): boolean => outcome?.status === 'failure';

/** Leaves out practice, which counts in no rate. */
export function measured(episodes: CollapseSummary[]): CollapseSummary[] {
  return episodes.filter(({ isPractice }) => !isPractice);
}

/** Equal for repeats of one task, and across arms. An episode without a seed is a task of its own. */
export function taskKey({ id, task }: CollapseSummary): string {
  return task.seed === null ? `#${id}` : `${task.sc} ${task.dd} ${task.seed}`;
}

/** Repeats of one task are not independent, so intervals count tasks. */
export function distinctTasks(episodes: CollapseSummary[]): number {
  return new Set(episodes.map(taskKey)).size;
}

export function shareOf(
  episodes: CollapseSummary[],
  holds: (episode: CollapseSummary) => boolean,
): Share {
  const k = episodes.filter(holds).length;
  return { k, n: episodes.length, ...wilson(k / episodes.length, distinctTasks(episodes)) };
}

export interface CellEpisodes {
  sc: number;
  dd: number;
  episodes: CollapseSummary[];
}

/** Sorted by SC and then DD. `also` are cells to list even if they have no episodes. */
export function byCell(
  episodes: CollapseSummary[],
  also: { sc: number; dd: number }[] = [],
): CellEpisodes[] {
  const keyOf = ({ sc, dd }: { sc: number; dd: number }): string => `${sc} ${dd}`;
  const members = new Map(groups(episodes, ({ task }) => keyOf(task)));
  const loads = new Map(
    [...also, ...episodes.map(({ task }) => task)].map((load) => [keyOf(load), load]),
  );
  return Array.from(loads, ([key, { sc, dd }]) => ({
    sc,
    dd,
    episodes: members.get(key) ?? [],
  })).sort((a, b) => a.sc - b.sc || a.dd - b.dd);
}

/** One scored play of each of an arm's tasks, for tests that need independent episodes. */
export function firstPlays(scored: CollapseSummary[]): CollapseSummary[] {
  return groups(scored, taskKey).flatMap(([, plays]) => plays.slice(0, 1));
}
