import { deviation, mean } from 'd3';
import jStat from 'jstat';
import type { Average } from './schema';

/** Over the values that are present, with the interval kept within any bounds that the mean has. */
export function averageOf(
  values: (number | null | undefined)[],
  [least, most] = [-Infinity, Infinity],
): Average | null {
  const present = values.filter((value) => typeof value === 'number');
  const [centre, spread, n] = [mean(present), deviation(present), present.length];
  if (centre === undefined) return null;
  if (spread === undefined) return { mean: centre, low: null, high: null, n };
  const half = (jStat.studentt.inv(0.975, n - 1) * spread) / Math.sqrt(n);
  return {
    mean: centre,
    low: Math.max(least, centre - half),
    high: Math.min(most, centre + half),
    n,
  };
}
