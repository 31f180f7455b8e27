import { mean } from 'd3';
import type { Domain, Surface } from '../../src/engine/studies/collapse/boundary';
import type { Truth } from './truths';

export const DOMAIN: Domain = { sc: [5, 40], dd: [1, 2, 4, 6] };
export const LEVEL = 0.5;
const [MIN, MAX] = DOMAIN.sc;

export interface Score {
  /** The mean over DD of |ln(estimate / truth)|, with both clamped to the SC range. */
  error: number;
  /** For each true crossing inside the range, whether the band holds it. */
  covered: boolean[];
}

/** Clamped to the range. Every truth falls with SC, so bisection finds it. */
export function trueCrossing(truth: Truth, dd: number, sizes = DOMAIN.sc): number {
  let [low, high] = sizes;
  if (truth({ sc: low, dd }) <= LEVEL) return low;
  if (truth({ sc: high, dd }) >= LEVEL) return high;
  while (high - low > 1e-4) {
    const sc = (low + high) / 2;
    if (truth({ sc, dd }) > LEVEL) low = sc;
    else high = sc;
  }
  return low;
}

export function score(surface: Surface, truth: Truth): Score {
  const rows = surface.contour(LEVEL).map(({ dd, sc, low, high, beyond }) => {
    const actual = trueCrossing(truth, dd);
    const estimate = sc ?? { below: MIN, above: MAX, unknown: Math.sqrt(MIN * MAX) }[beyond];
    // A missing end is open, unless the whole band lies beyond that side's opposite edge.
    const from = low ?? (beyond === 'above' ? MAX : MIN);
    const to = high ?? (beyond === 'below' ? MIN : MAX);
    return {
      error: Math.abs(Math.log(estimate / actual)),
      inRange: MIN < actual && actual < MAX,
      covered: from <= actual && actual <= to,
    };
  });
  return {
    error: mean(rows, ({ error }) => error),
    covered: rows.filter(({ inRange }) => inRange).map(({ covered }) => covered),
  };
}
