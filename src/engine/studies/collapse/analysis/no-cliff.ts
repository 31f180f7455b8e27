import { max, sum } from 'd3';
import type { Load, Surface, Trials } from '../boundary';
import { TASKS_TO_TELL } from '../reach';
import { isAsHardAs } from '../schema/loads';
import type { ArmReport, Crossing } from '../schema/report';

export function liesSurely(side: Crossing['beyond'], boundary: Crossing[]): boolean {
  return boundary.every(
    ({ beyond, low, high }) => beyond === side && low === null && high === null,
  );
}

/**
 * The largest tested size, if the whole 50% band lies past it. An agent that lost nothing is otherwise vouched
 * for up to the size with enough wins at or beyond it. Both hold at the highest DD that was played,
 * and neither at a load that is withdrawn.
 */
export function findNoCliff(
  surface: Surface,
  boundary: Crossing[],
  trials: Trials[],
  withdrawn: Load[],
): ArmReport['noCliff'] {
  const dd = max(trials, (cell) => cell.dd) ?? 0;
  const tasksFrom = (size: number): number =>
    sum(trials, (cell) => (cell.sc >= size && cell.dd === dd ? cell.n : 0));
  const sizes = trials.map((cell) => cell.sc);
  const isUnbeaten = trials.every(({ successes, n }) => successes === n);
  const sc = max(
    liesSurely('above', boundary)
      ? sizes
      : isUnbeaten
        ? sizes.filter((size) => tasksFrom(size) >= TASKS_TO_TELL)
        : [],
  );
  if (sc === undefined || withdrawn.some((load) => isAsHardAs({ sc, dd }, load))) return null;
  const { low } = surface.chanceAt({ sc, dd });
  return low > 0.5 ? { sc, dd, low, tasks: tasksFrom(sc) } : null;
}
