import { interpolateObject, mean, range } from 'd3';
import { Random } from '../../src/engine/core/random';
import { type Result, runGrid, startSearch } from './designs';
import { KINDS } from './truths';

const STRIDE = 4;
const MAX_EPISODES = 240;

/** Means over the surfaces. */
export interface Figures {
  error: number;
  cost: number;
  episodes: number;
  coverage: number;
}

export interface Comparison {
  grid: Figures;
  /** Interpolated to the grid's error if `matched`, and otherwise as it stood at the limit. */
  search: Figures;
  matched: boolean;
}

const figuresOf = (results: Result[]): Figures => ({
  error: mean(results, ({ error }) => error),
  cost: mean(results, ({ cost }) => cost),
  episodes: mean(results, ({ episodes }) => episodes),
  coverage: mean(results.flatMap(({ covered }) => covered.map(Number))),
});

/**
 * Gives every search the same number of episodes, and raises it until their mean error is no
 * greater than the grid's. No single search is stopped by a look at its own truth.
 */
export function compare(kind: string, seeds: string[]): Comparison {
  const truths = seeds.map((seed) => KINDS[kind](Random.seeded(`${kind} ${seed}`)));
  const randomFor = (design: string, index: number) =>
    Random.seeded(`${design} ${kind} ${seeds[index]}`);
  const grid = figuresOf(truths.map((truth, index) => runGrid(truth, randomFor('grid', index))));
  const searches = truths.map((truth, index) => startSearch(truth, randomFor('search', index)));
  const after = (total: number) => figuresOf(searches.map((playTo) => playTo(total)));

  let before = after(0);
  for (const total of range(STRIDE, MAX_EPISODES + 1, STRIDE)) {
    const now = after(total);
    if (now.error <= grid.error) {
      const share = (before.error - grid.error) / (before.error - now.error);
      return { grid, search: interpolateObject(before, now)(share), matched: true };
    }
    before = now;
  }
  return { grid, search: before, matched: false };
}
