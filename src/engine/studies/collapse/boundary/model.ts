import { at } from '../../../core/random';
import type { Domain } from './types';

/** How many independent standard normal draws make one model of the prior. */
export const DIMENSIONS = 8;

/** What the prior needs to know of a domain. */
export interface Frame {
  /** The middle and the length of the SC range, in ln SC. */
  middle: number;
  span: number;
  /** The length of the DD range, in ln DD. */
  depthSpan: number;
  /** Places a DD on a log scale, from -0.5 at the lowest level to 0.5 at the highest. */
  depthOf(dd: number): number;
}

export function frameOf({ sc: [min, max], dd }: Domain): Frame {
  // Imported levels may start at 0, which has no logarithm.
  const shift = at(dd, 0) > 0 ? 0 : 1 - at(dd, 0);
  const lowest = Math.log(at(dd, 0) + shift);
  const depthSpan = Math.log(at(dd, dd.length - 1) + shift) - lowest;
  return {
    middle: Math.log(min * max) / 2,
    span: Math.log(max / min),
    depthSpan,
    depthOf: (level) => (depthSpan > 0 ? (Math.log(level + shift) - lowest) / depthSpan - 0.5 : 0),
  };
}

const logistic = (value: number): number => 1 / (1 + Math.exp(-value));

/**
 * One candidate surface. Success falls along a logistic curve in ln SC, whose threshold moves to
 * lower SC as DD grows: steadily (a tilt) and perhaps also in one step (an L). Neither can
 * be negative and all DDs share a slope, so success never rises with SC or DD.
 */
export class BoundaryModel {
  /** In log-odds per unit of ln SC. */
  readonly slope: number;
  /** The chance of failing at no load. */
  private readonly lapse: number;
  /** The chance of passing at any load. */
  private readonly guess: number;
  private readonly tilt: number;
  private readonly step: number;
  private readonly knee: number;
  private readonly kneeSharpness: number;
  private readonly base: number;

  /** This mapping from standard normal draws is the prior. */
  constructor(draws: number[], frame: Frame) {
    const draw = (index: number): number => draws[index] ?? 0;
    this.slope = 11 * Math.exp(draw(0));
    this.lapse = 0.4 * logistic(1.2 * draw(1) - 4.2);
    this.guess = 0.4 * logistic(1.2 * draw(2) - 5);
    const lean = Math.max(0, draw(3) + 1.2);
    this.tilt = frame.depthSpan * lean * (0.16 + 0.08 * lean);
    this.step = 2 * Math.max(0, draw(4));
    this.knee = 0.35 * draw(5);
    this.kneeSharpness = 12 * Math.exp(0.7 * draw(6));
    const centre = frame.middle + 0.55 * Math.max(frame.span, 1.5) * draw(7);
    this.base = centre + this.stepAt(0);
  }

  /** The ln SC at which the fall is half done. */
  thresholdAt(depth: number): number {
    return this.base - this.tilt * depth - this.stepAt(depth);
  }

  /** The chance of success at `excess` ln SC past the threshold. Never 0 or 1. */
  chance(excess: number): number {
    return this.guess + (1 - this.lapse - this.guess) / (1 + Math.exp(this.slope * excess));
  }

  /** The inverse of `chance`; infinite for a level that this model never crosses. */
  excessAt(level: number): number {
    if (level >= 1 - this.lapse) return -Infinity;
    if (level <= this.guess) return Infinity;
    return Math.log((1 - this.lapse - level) / (level - this.guess)) / this.slope;
  }

  private stepAt(depth: number): number {
    return this.step === 0 ? 0 : this.step * logistic(this.kneeSharpness * (depth - this.knee));
  }
}
