import { cross, range, sum } from 'd3';
import type { Random } from '../../src/engine/core/random';
import { fitSurface, Search, type Load } from '../../src/engine/studies/collapse/boundary';
import { DOMAIN, LEVEL, score, type Score } from './score';
import type { Truth } from './truths';

export const GRID_SIZES = [5, 10, 15, 20, 25, 40];
const PER_CELL = 10;
const IN_FLIGHT = 4;

export interface Result extends Score {
  cost: number;
  episodes: number;
}

export const costOf = (_: Load, success: boolean) => (success ? 1 : 5);

export function runGrid(truth: Truth, random: Random): Result {
  const trials = cross(GRID_SIZES, DOMAIN.dd, (sc, dd) => {
    const successes = sum(range(PER_CELL), () => Number(random.fraction() < truth({ sc, dd })));
    return { sc, dd, successes, n: PER_CELL };
  });
  return {
    ...score(fitSurface(DOMAIN, trials), truth),
    cost: sum(
      trials,
      (cell) =>
        cell.successes * costOf(cell, true) + (cell.n - cell.successes) * costOf(cell, false),
    ),
    episodes: trials.length * PER_CELL,
  };
}

/**
 * Returns a function that plays on until the given total of episodes. They end in the order in
 * which they began, so each result is that of a run which started no more and paid for them all.
 */
export function startSearch(truth: Truth, random: Random): (total: number) => Result {
  const search = new Search(DOMAIN, LEVEL);
  const pending: Load[] = [];
  let [cost, episodes] = [0, 0];
  return (total) => {
    for (; episodes < total; episodes++) {
      while (pending.length < IN_FLIGHT) pending.push(search.next({ pending, costOf, random }));
      const load = pending.shift();
      const success = random.fraction() < truth(load);
      search.observe(load, success);
      cost += costOf(load, success);
    }
    return { ...score(search.surface, truth), cost, episodes };
  };
}
