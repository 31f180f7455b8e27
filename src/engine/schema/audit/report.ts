/** The traces that realised one load. */
export interface Load {
  /** The distinct entities in play. */
  sc: number;
  /** The most bindings in one call. */
  dd: number;
  n: number;
  /** Null when these traces have no outcomes. */
  successes: number | null;
}
