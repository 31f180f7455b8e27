import type { Crossing } from '../schema/report';

export interface Load {
  sc: number;
  dd: number;
}

/** Counts may be fractional, `n` may be 0, and a load may occur many times. */
export interface Trials extends Load {
  successes: number;
  n: number;
}

export interface Domain {
  /** Positive. The two may be equal. */
  sc: [min: number, max: number];
  /** Ascending, and at least one. */
  dd: number[];
}

export interface Surface {
  /** Where success falls to `level`, for each DD: the posterior median and 95% band. */
  contour(level: number): Crossing[];
  /** The posterior chance of success, with its 95% interval. */
  chanceAt(load: Load): { mean: number; low: number; high: number };
  /** The widest 95% band of the contour, as high / low with both clamped to the SC range. */
  bandWidth(level: number): number;
}
