/** Small questions that every analysis asks of episodes. */
import { groups } from 'd3';
import type { Share } from '../../schema/analysis';
import type { EpisodeSummary } from '../../schema/episode';
import { isScored } from '../../schema/outcome';
import { wilson } from '../../stats/intervals';

export const succeeded = ({ outcome }: EpisodeSummary): boolean => outcome?.status === 'success';
export const failed = ({ outcome }: EpisodeSummary): boolean => outcome?.status === 'failure';
export const wasScored = ({ outcome }: EpisodeSummary): boolean => isScored(outcome);
export const wasNotScored = ({ outcome }: EpisodeSummary): boolean =>
  outcome?.status === 'not-scored';

/** Equal for repeats of one task, and across arms. An episode without a seed is a task of its own. */
export function taskKey({ id, task }: EpisodeSummary): string {
  return task.seed === null ? `#${id}` : `${task.sc} ${task.dd} ${task.seed}`;
}

/** Repeats of one task are not independent, so intervals count tasks. */
export function distinctTasks(episodes: EpisodeSummary[]): number {
  return new Set(episodes.map(taskKey)).size;
}

export function shareOf(
  episodes: EpisodeSummary[],
  holds: (episode: EpisodeSummary) => boolean,
): Share {
  const k = episodes.filter(holds).length;
  return { k, n: episodes.length, ...wilson(k / episodes.length, distinctTasks(episodes)) };
}

export interface CellEpisodes {
  sc: number;
  dd: number;
  episodes: EpisodeSummary[];
}

/** Sorted by SC and then DD. `also` are cells to list even if they have no episodes. */
export function byCell(
  episodes: EpisodeSummary[],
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
export function firstPlays(scored: EpisodeSummary[]): EpisodeSummary[] {
  return groups(scored, taskKey).flatMap(([, plays]) => plays.slice(0, 1));
}
