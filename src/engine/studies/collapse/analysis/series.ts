import { at } from '../../../core/random';

const SHORTEST_SERIES = 6;
/** Stands in for a perfect fit, whose logarithm would be infinite. */
const LEAST_RESIDUAL = 1e-12;

/**
 * Whether a series steps or drifts: the BIC of a line less that of the best two-level step. A step
 * often wins on pure noise, so only a difference beyond ±6 means anything.
 */
export function stepOrDrift(series: number[]): { deltaBic: number; breakStep: number } | null {
  const n = series.length;
  if (n < SHORTEST_SERIES || series.every((value) => value === series[0])) return null;
  const mean = series.reduce((a, b) => a + b) / n;
  const centred = series.map((value) => value - mean);
  const total = centred.reduce((squares, value) => squares + value ** 2, 0);
  const trend = centred.reduce(
    (product, value, index) => product + value * (index - (n - 1) / 2),
    0,
  );
  const lineResidual = total - trend ** 2 / ((n * (n ** 2 - 1)) / 12);

  let [stepResidual, breakStep] = [Infinity, 0];
  for (let split = 2, before = at(centred, 0); split <= n - 2; split++) {
    before += at(centred, split - 1);
    const residual = total - (before ** 2 * n) / (split * (n - split));
    if (residual < stepResidual - LEAST_RESIDUAL) [stepResidual, breakStep] = [residual, split];
  }
  const bic = (residual: number, parameters: number): number =>
    n * Math.log(Math.max(residual, LEAST_RESIDUAL) / n) + parameters * Math.log(n);
  return { deltaBic: bic(lineResidual, 3) - bic(stepResidual, 4), breakStep };
}
