import { dot } from './dot';
import { frameOf, type Frame } from './model';
import type { PosteriorSamples } from './posterior';
import type { Domain, Load } from './types';

/** In ln SC. A crossing known this well is hardly worth more trials. */
const SETTLED = 0.005;
/** In ln SC. Crossings are clamped to no less, so that with one SC their side of it still counts. */
const MIN_SPAN = 0.1;

/**
 * A quantity's value under each model, less its mean and times the root of the model's weight, so
 * that the dot product of two of these is their covariance.
 */
type Deviations = Float64Array;

interface Outcome {
  chance: number;
  /** Both cover only what the episodes in flight will not already reveal. */
  deviations: Deviations;
  variance: number;
}

/**
 * Foresees what one more episode would teach about a contour. Outcomes in flight are allowed for
 * by linear regression, which spares a sum over all the ways in which they could turn out.
 */
export class Lookahead {
  private readonly frame: Frame;
  private readonly roots: Float64Array;
  private readonly thresholds = new Map<number, Float64Array>();
  private readonly crossings: { deviations: Deviations; spread: number }[];
  private readonly pending: Outcome[] = [];

  constructor(
    domain: Domain,
    level: number,
    private readonly samples: PosteriorSamples,
    pending: Load[],
  ) {
    this.frame = frameOf(domain);
    this.roots = samples.weights.map(Math.sqrt);
    const reach = Math.max(this.frame.span, MIN_SPAN) / 2;
    const [smallest, largest] = [this.frame.middle - reach, this.frame.middle + reach];
    const excesses = samples.models.map((model) => model.excessAt(level));
    this.crossings = domain.dd.map((dd) => {
      const deviations = this.thresholdsAt(dd).map((threshold, i) =>
        Math.min(Math.max(threshold + (excesses[i] ?? 0), smallest), largest),
      );
      this.centre(deviations);
      return { deviations, spread: Math.sqrt(dot(deviations, deviations)) + SETTLED };
    });
    for (const load of pending) this.pending.push(this.outcomeAt(load));
  }

  /** The chance of success, and how far the result should narrow the contour, summed over DD. */
  assess(load: Load): { chance: number; gain: number } {
    const { chance, deviations, variance } = this.outcomeAt(load);
    let gain = 0;
    for (const crossing of this.crossings)
      gain += dot(deviations, crossing.deviations) ** 2 / variance / crossing.spread;
    return { chance, gain };
  }

  private outcomeAt({ sc, dd }: Load): Outcome {
    const [size, thresholds] = [Math.log(sc), this.thresholdsAt(dd)];
    const deviations = new Float64Array(thresholds.length);
    const { models } = this.samples;
    for (let i = 0; i < models.length; i++)
      deviations[i] = models[i]?.chance(size - (thresholds[i] ?? 0)) ?? 0;
    const chance = this.centre(deviations);
    let variance = chance * (1 - chance);
    const shared = this.pending.map((other) => dot(deviations, other.deviations));
    this.pending.forEach((other, index) => {
      const covariance = shared[index] ?? 0;
      const share = covariance / other.variance;
      variance -= share * covariance;
      for (let i = 0; i < deviations.length; i++)
        deviations[i] = (deviations[i] ?? 0) - share * (other.deviations[i] ?? 0);
    });
    return { chance, deviations, variance };
  }

  /** Turns values into deviations in place, and returns their mean. */
  private centre(values: Float64Array): number {
    const mean = dot(values, this.samples.weights);
    for (let i = 0; i < values.length; i++)
      values[i] = ((values[i] ?? 0) - mean) * (this.roots[i] ?? 0);
    return mean;
  }

  private thresholdsAt(dd: number): Float64Array {
    const known = this.thresholds.get(dd);
    if (known) return known;
    const depth = this.frame.depthOf(dd);
    const thresholds = new Float64Array(
      this.samples.models.map((model) => model.thresholdAt(depth)),
    );
    this.thresholds.set(dd, thresholds);
    return thresholds;
  }
}
