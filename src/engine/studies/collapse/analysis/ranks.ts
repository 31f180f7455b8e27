import { quantile, range } from 'd3';
import { at, Random } from '../../../core/random';
import { MAX_EXPONENT } from '../schema/remedy';

/** Values this close are ties, so that rounding cannot part equal loads. */
const TIE = 1e-12;

/** Average ranks, less their mean. */
function centredRanks(values: number[]): number[] {
  const order = range(values.length).sort((a, b) => at(values, a) - at(values, b));
  const ranks = values.map(() => 0);
  for (let start = 0, end = 0; start < order.length; start = end) {
    const first = at(values, at(order, start));
    while (end < order.length && at(values, at(order, end)) - first <= TIE * Math.abs(first)) end++;
    for (const index of order.slice(start, end)) ranks[index] = (start + end - order.length) / 2;
  }
  return ranks;
}

function correlation(xs: number[], ys: number[]): number | null {
  const dot = (a: number[], b: number[]): number =>
    a.reduce((total, x, i) => total + x * at(b, i), 0);
  const scale = Math.sqrt(dot(xs, xs) * dot(ys, ys));
  return scale === 0 ? null : dot(xs, ys) / scale;
}

/** Null when either side does not vary. */
export function spearman(xs: number[], ys: number[]): number | null {
  return correlation(centredRanks(xs), centredRanks(ys));
}

interface Point {
  sc: number;
  dd: number;
  failure: number;
}

const RESAMPLES = 200;
/** Work is thinned as cells grow, and past this many it is not worth the wait. */
const MAX_POINTS = 600;

/** Rank correlation is a step function of b, so its maximum is a plateau. This is its middle. */
function plateau(points: Point[], step: number): number | null {
  const failures = centredRanks(points.map(({ failure }) => failure));
  const scores = range(Math.round(MAX_EXPONENT / step) + 1).map(
    (index) =>
      correlation(centredRanks(points.map(({ sc, dd }) => sc * dd ** (index * step))), failures) ??
      -Infinity,
  );
  const best = Math.max(...scores);
  if (best === -Infinity) return null;
  const first = scores.findIndex((score) => score > best - TIE);
  const length = [...scores.slice(first), -Infinity].findIndex((score) => score <= best - TIE);
  return (first + Math.floor((length - 1) / 2)) * step;
}

/** The b from 0 to 3 with which SC × DD^b ranks failure best, and its 95% interval from resampling cells. */
export function bestExponent(points: Point[]): { b: number; low: number; high: number } | null {
  const varies = (axis: 'sc' | 'dd'): boolean =>
    new Set(points.map((point) => point[axis])).size > 1;
  if (!varies('sc') || !varies('dd') || points.length > MAX_POINTS) return null;
  const thinning = Math.ceil(points.length / 50);
  const b = plateau(points, 0.002 * thinning);
  if (b === null) return null;
  const random = Random.seeded('exponent');
  const draws = range(Math.max(40, Math.round(RESAMPLES / thinning))).map(() =>
    plateau(
      points.map(() => random.choice(points)),
      0.05,
    ),
  );
  return {
    b,
    low: Math.min(b, quantile(draws, 0.025) ?? b),
    high: Math.max(b, quantile(draws, 0.975) ?? b),
  };
}
