import { cumsum, max, range, sum } from 'd3';
import type { Crossing } from '../schema/report';

export interface Trials {
  sc: number;
  rate: number;
  /** How many independent trials stand behind the rate. */
  n: number;
}

const THRESHOLDS = 600;
/** How far beyond the tested SCs the threshold may lie, as a factor. */
const REACH = 4;
/** In log-odds per unit of ln SC: from a gentle slope to a sheer drop. */
const SLOPES = range(12).map((step) => 1.5 * 1.35 ** step);
/** The chance of an outcome that load does not explain. It keeps one stray result from moving the fit. */
const LAPSE = 0.01;

function logLikelihood(row: Trials[], threshold: number, slope: number): number {
  return sum(row, ({ sc, rate, n }) => {
    const chance = LAPSE + (1 - 2 * LAPSE) / (1 + Math.exp(slope * (Math.log(sc) - threshold)));
    return n * (rate * Math.log(chance) + (1 - rate) * Math.log(1 - chance));
  });
}

/**
 * Where success falls to 50% along one DD: the median and 95% band of a grid posterior over
 * falling logistic curves in ln SC, with a flat prior. Rows of only 0% and 100% still get a band.
 */
export function findCrossing(row: Trials[]): Omit<Crossing, 'dd'> {
  const tested = row.filter(({ n }) => n > 0).map(({ sc }) => sc);
  if (tested.length === 0) return { sc: null, low: null, high: null, beyond: 'unknown' };
  const [smallest, largest] = [Math.min(...tested), Math.max(...tested)];
  const [from, to] = [Math.log(smallest / REACH), Math.log(largest * REACH)];
  const thresholdAt = (index: number): number => from + ((to - from) * (index + 0.5)) / THRESHOLDS;

  const fits = range(THRESHOLDS).map((index) =>
    SLOPES.map((slope) => logLikelihood(row, thresholdAt(index), slope)),
  );
  const best = max(fits.flat()) ?? 0;
  const weights = fits.map((bySlope) => sum(bySlope, (fit) => Math.exp(fit - best)));
  const [mass, total] = [cumsum(weights), sum(weights)];
  const quantile = (share: number): number =>
    Math.exp(thresholdAt(mass.findIndex((below) => below >= share * total)));

  const [low, middle, high] = [quantile(0.025), quantile(0.5), quantile(0.975)];
  const inRange = (sc: number): number | null =>
    sc < smallest || sc > largest ? null : Math.round(sc * 10) / 10;
  if (low < smallest && high > largest)
    return { sc: null, low: null, high: null, beyond: 'unknown' };
  const beyond = middle < smallest ? 'below' : middle > largest ? 'above' : null;
  return { sc: inRange(middle), low: inRange(low), high: inRange(high), beyond };
}
