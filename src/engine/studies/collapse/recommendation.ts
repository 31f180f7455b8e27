import { greatest } from 'd3';
import { counted, dollars, percent, whole } from '../../core/schema/words';
import { outlayNear } from './analysis/operating-point';
import type { CollapseSummary } from './schema/episode';
import type { ArmReport } from './schema/report';

/** Which agent to use, up to what load, and what that takes, in one sentence. A sure bound beats a mere estimate. */
export function recommend(arms: ArmReport[], scored: CollapseSummary[], target: number): string {
  const placed = arms.flatMap(({ name, simulated, operatingPoint: { load } }, arm) =>
    load ? { name, simulated, arm, ...load } : [],
  );
  const sure = placed.filter(({ low }) => low >= target);
  const best = greatest(sure.length > 0 ? sure : placed, ({ sc, dd }) => sc * dd);
  if (!best)
    return `No agent has shown ${percent(target)} success at any load yet, so there is nothing to recommend.`;

  const { name, simulated, arm, sc, dd, chance, low, costPerSuccess } = best;
  const own = scored.filter((episode) => episode.arm === arm);
  const seconds = (outlayNear(best, own, 'modelMs') ?? 0) / 1000 / chance;
  const outlay = [
    costPerSuccess && dollars(costPerSuccess),
    seconds > 0 && `${Number(seconds.toPrecision(2))} s`,
  ].filter(Boolean);
  return `For ${percent(target)} success, use ${name}${simulated ? ' (simulated)' : ''} on tasks of up to ${whole(sc)} things to track and ${counted(dd, 'condition')} at once: the fit ${sure.length > 0 ? 'gives' : 'so far assures only'} ${sure.length > 0 ? 'at least ' : ''}${Math.floor(low * 100)}%${outlay.length > 0 ? `, at about ${outlay.join(' and ')} a success` : ''}.`;
}
