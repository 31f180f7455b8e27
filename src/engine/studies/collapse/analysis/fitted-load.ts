import { mean, min, sum } from 'd3';
import type { Load } from '../boundary';
import { unitOf } from '../schema/loads';
import { MAX_EXPONENT } from '../schema/remedy';
import type { Crossing, OperatingPoint } from '../schema/report';

/**
 * The exponent is the least-squares slope of the target's line, in ln SC against ln DD. Safe sizes would not do
 * for that, since they also fall where there are few episodes. The budget is the most that passes none of them.
 */
export function fitLoad(line: Crossing[], safeSizes: Load[]): OperatingPoint['fittedLoad'] {
  const placed = line.flatMap(({ sc, dd }) => (sc === null ? [] : { sc, dd }));
  if (placed.length < 2 || safeSizes.length < 2) return null;
  const middle = mean(placed, ({ dd }) => Math.log(dd)) ?? 0;
  const slope =
    sum(placed, ({ sc, dd }) => (Math.log(dd) - middle) * Math.log(sc)) /
    sum(placed, ({ dd }) => (Math.log(dd) - middle) ** 2);
  const exponent = Number(Math.min(MAX_EXPONENT, Math.max(0, -slope)).toFixed(2));
  const most = min(safeSizes, ({ sc, dd }) => sc * dd ** exponent) ?? 0;
  const unit = safeSizes.every(({ sc }) => Number.isInteger(sc)) ? 1 : unitOf(most);
  return { budget: Number((Math.floor(most / unit) * unit).toPrecision(12)), exponent };
}
