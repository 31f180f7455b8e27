/** Small questions that every analysis asks of episodes. */
import { groups, sum } from 'd3';
import type { Share } from '../../stats/schema';
import { kOfN } from '../../stats/shares';
import type { Load } from './boundary';
import type { CollapseSummary } from './schema/episode';

/** A value for each load, made when first asked for. Keys of text would be most of a large run's report. */
class ByLoad<T> {
  readonly all: (Load & { value: T })[] = [];
  private readonly rows = new Map<number, Map<number, T>>();

  constructor(private readonly make: () => T) {}

  at({ sc, dd }: Load): T {
    let row = this.rows.get(dd);
    if (!row) this.rows.set(dd, (row = new Map()));
    let value = row.get(sc);
    if (!value) {
      row.set(sc, (value = this.make()));
      this.all.push({ sc, dd, value });
    }
    return value;
  }
}

export const succeeded = ({ outcome }: CollapseSummary): boolean => outcome?.status === 'success';
export const failed = ({ outcome }: CollapseSummary): boolean => outcome?.status === 'failure';
export const overflowed = ({ outcome }: CollapseSummary): boolean =>
  outcome?.status === 'not-scored' && outcome.mayBeOverflow === true;
/** The server said so, or cut the prompt to fit. */
export const filledWindow = ({ outcome }: CollapseSummary): boolean =>
  outcome?.status === 'not-scored' &&
  ['context-window', 'prompt-shortened'].includes(outcome.cause);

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
  const seeds = new ByLoad(() => new Set<string | number>());
  for (const { id, task } of episodes) seeds.at(task).add(task.seed ?? id);
  return sum(seeds.all, ({ value }) => value.size);
}

export function shareOf(
  episodes: CollapseSummary[],
  holds: (episode: CollapseSummary) => boolean,
): Share {
  const k = episodes.filter(holds).length;
  return kOfN(k, episodes.length, distinctTasks(episodes));
}

export interface CellEpisodes extends Load {
  episodes: CollapseSummary[];
}

/** Sorted by SC and then DD. `also` are cells to list even if they have no episodes. */
export function byCell(episodes: CollapseSummary[], also: Load[] = []): CellEpisodes[] {
  const cells = new ByLoad<CollapseSummary[]>(() => []);
  for (const load of also) cells.at(load);
  for (const episode of episodes) cells.at(episode.task).push(episode);
  return cells.all
    .map(({ sc, dd, value }) => ({ sc, dd, episodes: value }))
    .sort((a, b) => a.sc - b.sc || a.dd - b.dd);
}

/** One scored play of each of an arm's tasks, for tests that need independent episodes. */
export function firstPlays(scored: CollapseSummary[]): CollapseSummary[] {
  return groups(scored, taskKey).flatMap(([, plays]) => plays.slice(0, 1));
}
