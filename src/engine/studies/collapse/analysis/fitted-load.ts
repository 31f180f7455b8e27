import { mean, min, sum } from 'd3';
import type { Load } from '../boundary';
import { MAX_EXPONENT } from '../schema/remedy';
import type { OperatingPoint } from '../schema/report';

/** A least-squares line through ln SC against ln DD, lowered until it passes no safe size. */
export function fitLoad(safeSizes: Load[]): OperatingPoint['fittedLoad'] {
  if (safeSizes.length < 2) return null;
  const middle = mean(safeSizes, ({ dd }) => Math.log(dd)) ?? 0;
  const slope =
    sum(safeSizes, ({ sc, dd }) => (Math.log(dd) - middle) * Math.log(sc)) /
    sum(safeSizes, ({ dd }) => (Math.log(dd) - middle) ** 2);
  const exponent = Number(Math.min(MAX_EXPONENT, Math.max(0, -slope)).toFixed(2));
  return { budget: Math.floor(min(safeSizes, ({ sc, dd }) => sc * dd ** exponent) ?? 0), exponent };
}
