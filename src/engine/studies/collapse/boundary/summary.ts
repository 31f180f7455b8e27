import { max } from 'd3';
import type { Crossing } from '../schema/report';
import { dot } from './dot';
import { frameOf } from './model';
import type { PosteriorSamples } from './posterior';
import type { Domain, Surface } from './types';

type Band = [low: number, median: number, high: number];

function bandOf(values: number[], weights: Float64Array): Band {
  const ranked = values
    .map((value, index) => ({ value, weight: weights[index] ?? 0 }))
    .sort((a, b) => (a.value < b.value ? -1 : a.value > b.value ? 1 : 0));
  const quantile = (share: number): number => {
    let below = 0;
    return ranked.find(({ weight }) => (below += weight) >= share)?.value ?? NaN;
  };
  return [quantile(0.025), quantile(0.5), quantile(0.975)];
}

/** To three significant digits. */
function rounded(sc: number, round: (value: number) => number): number {
  const unit = 10 ** (Math.floor(Math.log10(sc)) - 2);
  return Number((round(sc / unit) * unit).toPrecision(3));
}

/** Reads contours and chances off posterior samples. */
export function summarise(domain: Domain, { models, weights }: PosteriorSamples): Surface {
  const frame = frameOf(domain);
  const [smallest, largest] = domain.sc;
  const clamped = (sc: number): number => Math.min(Math.max(sc, smallest), largest);

  function bandAt(dd: number, level: number): Band {
    const depth = frame.depthOf(dd);
    const crossings = models.map((model) =>
      Math.exp(model.thresholdAt(depth) + model.excessAt(level)),
    );
    return bandOf(crossings, weights);
  }

  function crossingAt(dd: number, level: number): Crossing {
    const [low, median, high] = bandAt(dd, level);
    if (low < smallest && high > largest)
      return { dd, sc: null, low: null, high: null, beyond: 'unknown' };
    const shown = (sc: number, round: (value: number) => number): number | null =>
      sc === clamped(sc) ? clamped(rounded(sc, round)) : null;
    return {
      dd,
      sc: shown(median, Math.round),
      // Outwards, so that rounding never closes a band.
      low: shown(low, Math.floor),
      high: shown(high, Math.ceil),
      beyond: median < smallest ? 'below' : median > largest ? 'above' : null,
    };
  }

  return {
    contour: (level) => domain.dd.map((dd) => crossingAt(dd, level)),
    chanceAt({ sc, dd }) {
      const [size, depth] = [Math.log(sc), frame.depthOf(dd)];
      const chances = models.map((model) => model.chance(size - model.thresholdAt(depth)));
      const [low, , high] = bandOf(chances, weights);
      return { mean: dot(Float64Array.from(chances), weights), low, high };
    },
    bandWidth(level) {
      const bands = domain.dd.map((dd) => bandAt(dd, level));
      return max(bands, ([low, , high]) => clamped(high) / clamped(low)) ?? 1;
    },
  };
}
