import type { Range } from './schema';

export const Z_95 = 1.959963984540054;

/**
 * The 95% Wilson interval, which keeps its width at 0% and 100%. It also serves, conservatively, for
 * a mean of values between 0 and 1, since those vary no more than coin flips with the same mean.
 */
export function wilson(rate: number, n: number): Range {
  if (n === 0) return { low: 0, high: 1 };
  const weight = Z_95 ** 2 / n;
  const centre = (rate + weight / 2) / (1 + weight);
  const half = Math.sqrt(weight * rate * (1 - rate) + weight ** 2 / 4) / (1 + weight);
  return { low: rate === 0 ? 0 : centre - half, high: rate === 1 ? 1 : centre + half };
}
