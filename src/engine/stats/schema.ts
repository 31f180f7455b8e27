export interface Range {
  low: number;
  high: number;
}

/** A count with the 95% interval of its rate. */
export interface Share extends Range {
  k: number;
  n: number;
}

/** A mean with its 95% t interval, which a single value does not have. */
export interface Average {
  mean: number;
  low: number | null;
  high: number | null;
  n: number;
}
