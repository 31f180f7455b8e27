import type { Range, Share } from '../../../stats/schema';
import type { Sign } from './episode';
import type { Remedy } from './remedy';
import type { ArmReport, CollapseOverview, Crossing, Mean } from './report';

export interface Predictor {
  name: 'sc' | 'dd' | 'sc+dd' | 'sc*dd' | 'sc*dd^b' | 'tokens' | 'plan';
  /** With the failure rate, one point a cell. Null when either side is unknown or does not vary. */
  spearman: number | null;
  b?: number;
  bLow?: number;
  bHigh?: number;
}

export interface Onsets {
  /** Episodes in which belief or action failed, and those in which both did. */
  collapsed: number;
  paired: number;
  /** The belief's onset less the action's, so negative means that the belief failed first. */
  medianLag: number | null;
  beliefFirst: Share;
  actionFirst: Share;
  withinOneStep: Share;
  /** How accuracy fell in the failed episodes. */
  shapes: { sudden: number; gradual: number; undecided: number };
}

export interface Warning {
  sign: Sign;
  inFailures: Share;
  inSuccesses: Share;
  /** When it first showed in the failures. */
  medianStep: number | null;
}

export interface Cliff extends Range {
  from: { sc: number; dd: number };
  to: { sc: number; dd: number };
  drop: number;
  /** Barnard's p, and that of a drop of over 30 points, each times the number of pairs searched. */
  p: number;
  marginP: number;
  pairs: number;
  isCliff: boolean;
  finding: string;
}

export interface Reruns {
  /** Repeated tasks whose outcomes disagree. */
  flipped: Share;
  passAll: (Mean & { k: number })[];
}

export interface ArmAnalysis {
  predictors: Predictor[];
  onsets: Onsets;
  warnings: Warning[];
  cliff: Cliff | null;
  reruns: Reruns | null;
}

/** Two arms on the tasks that both played. The difference is the first's rate less the second's. */
export interface Comparison extends Range {
  arms: [number, number];
  pairs: number;
  onlyFirst: number;
  onlySecond: number;
  difference: number;
  /** McNemar's exact p, adjusted for the number of comparisons. */
  p: number;
  finding: string;
  /** The first few tasks on which they disagree. */
  disagreements: {
    sc: number;
    dd: number;
    seed: string;
    episodes: [number, number];
    winner: number;
  }[];
}

/** How far a remedy moved the boundary at one DD. */
export interface Shift {
  dd: number;
  before: Crossing;
  after: Crossing | null;
  /**
   * SC with the remedy over SC without. Null when the two cannot be compared. A line beyond the tested
   * sizes makes it a `bound`, and leaves that end of its 95% interval open.
   */
  ratio: {
    value: number;
    low: number | null;
    high: number | null;
    bound: 'at least' | 'at most' | null;
  } | null;
}

/** Successes for each unit spent, with a 95% interval whose top may be open. */
export interface Yield {
  value: number;
  low: number;
  high: number | null;
}

export interface RemedyEffect {
  arm: number;
  /** The same agent without the remedy. */
  baseline: number;
  remedy: Remedy['kind'];
  verdict: 'helps' | 'hurts' | 'cannot tell';
  finding: string;
  /** The success rate whose boundary is compared. */
  level: number;
  shifts: Shift[];
  /** `perDollar` is null for simulated agents and unknown prices. A turn is one decision of the agent. */
  yields: Record<'without' | 'with', Record<'perDollar' | 'perHundredTurns', Yield | null>>;
}

export interface CollapseReport extends CollapseOverview {
  arms: (ArmReport & ArmAnalysis)[];
  comparisons: Comparison[];
  remedies: RemedyEffect[];
  methods: string;
}
