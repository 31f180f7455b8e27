/** What keeps an adaptive search from larger sizes: the run's caps, and a model's context window. */
import { greatest, max, min, sum } from 'd3';
import type { Caps } from '../../models/schema/ledger';
import { tokensOf } from '../../run/schema/episode';
import { wasScored } from '../../run/totals';
import { straightPassesFor } from '../../stats/proportions';
import type { Load } from './boundary';
import { filledWindow, overflowed } from './outcomes';
import type { CollapseSummary } from './schema/episode';

/** A size is worth reaching only if there is money left to show that success there is over half. */
export const TASKS_TO_TELL = straightPassesFor(0.5);
/** A window's limit that is known to within this ratio is not worth another lost episode. */
const CLOSE_TO_WINDOW = 1.25;

export interface ArmProgress {
  played: CollapseSummary[];
  pending: Load[];
}

/** Whether the caps leave room for every arm to play enough tasks of this size. Outlay is taken to grow with SC. */
export function canAfford(caps: Caps, arms: ArmProgress[], sc: number): boolean {
  const fits = (cap = Infinity, outlayOf: (episode: CollapseSummary) => number | null): boolean =>
    sum(arms, ({ played, pending }) => {
      const largest = greatest(played.filter(wasScored), ({ task }) => task.sc);
      const perThing = largest ? (outlayOf(largest) ?? 0) / largest.task.sc : 0;
      return (
        sum(played, outlayOf) + perThing * (sum(pending, (load) => load.sc) + TASKS_TO_TELL * sc)
      );
    }) <= cap;
  return fits(caps.budgetUsd, ({ costUsd }) => costUsd) && fits(caps.budgetTokens, tokensOf);
}

/** The largest size worth trying, between the largest that was scored and the next that filled the window. */
export function windowCeiling(played: CollapseSummary[], smallest: number): number {
  const fitted = max(played.filter(wasScored), ({ task }) => task.sc) ?? 0;
  const unfit = played.filter(
    (one) => one.task.sc > fitted && (filledWindow(one) || overflowed(one)),
  );
  // One may be a chat that ran long, or a stray rejection.
  if (unfit.length < 2) return Infinity;
  const full = min(unfit, ({ task }) => task.sc) ?? fitted;
  const between = full / fitted < CLOSE_TO_WINDOW ? fitted : Math.floor(Math.sqrt(fitted * full));
  return Math.max(smallest, between);
}
