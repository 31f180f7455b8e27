import type { ConfirmationRecord } from '../../../run/schema/confirmations';
import type { RunTotals } from '../../../run/schema/report';
import type { ArmInfo } from '../../../run/schema/run';
import type { CollapseSummary } from './episode';

export interface Cell {
  sc: number;
  dd: number;
  /** Scored episodes only. */
  n: number;
  successes: number;
  notScored: number;
  /** The 95% Wilson interval, taken over distinct seeds. */
  low: number;
  high: number;
  /** Spend over successes. Null when cost is unknown or nothing succeeded. */
  costPerSuccess: number | null;
  /** Attempts for each success. */
  retryInflation: number | null;
}

/** Where success falls to some level at one DD. A value is null when it lies outside the tested SCs. */
export interface Crossing {
  dd: number;
  sc: number | null;
  low: number | null;
  high: number | null;
  /** On which side of the tested SCs it lies when `sc` is null; `unknown` when the data cannot say. */
  beyond: 'below' | 'above' | 'unknown' | null;
}

/** A mean over episodes with its 95% interval. */
export interface Mean {
  mean: number;
  low: number;
  high: number;
  n: number;
}

export const MEASURES = [
  'accuracy',
  'actionAccuracy',
  'validity',
  'selfCheckAccuracy',
  'staleness',
  'falseProgress',
] as const;
export type Measure = (typeof MEASURES)[number];

/** How many of an arm's episodes met something of the harness's own making. */
export interface HarnessCheck {
  /** Whether the harness may explain the failures. */
  suspect: boolean;
  finding: string;
  /** A failed episode that met a factor under suspicion. */
  example: number | null;
  failures: number;
  factors: { name: HarnessFactor; failures: number; successes: number }[];
  /** Of the failed tasks that have a solver's plan, how many the oracle wins within the same budget. */
  oracle: { wins: number; n: number };
}
export type HarnessFactor =
  | 'cut'
  | 'capped'
  | 'unreadable'
  | 'tight-budget'
  | 'no-briefing'
  | 'history-dropped'
  | 'history-summarised'
  | 'unplayed-calls';

/** A test of an operating point on fresh seeds, judged by its own target. */
export interface Confirmation extends Omit<ConfirmationRecord, 'isOpen'> {
  /** `inconclusive` met the target, but on too few episodes to be sure. `overturned` passed, where another test failed. `stopped` will get no verdict. */
  verdict: 'confirmed' | 'overturned' | 'inconclusive' | 'refuted' | 'pending' | 'stopped';
  /** Null until every planned episode is scored. */
  confirmed: boolean | null;
  finding: string;
}

/** The largest load that is known to meet a success target. */
export interface OperatingPoint {
  target: number;
  finding: string;
  /** Null when no tested load meets it. `low` is the lower end of the fit's 95% interval. */
  load: {
    sc: number;
    dd: number;
    chance: number;
    low: number;
    costPerSuccess: number | null;
    /** `confirmed` on fresh seeds; `fitted` when the fit alone is sure of it; else a `guess`. */
    standing: 'confirmed' | 'fitted' | 'guess';
  } | null;
  /** The confirmations that fell short of this target. No load as hard as one of theirs is advised. */
  withdrawn: Confirmation[];
  /** The largest size that meets it as surely, at each DD that has one. */
  safeSizes: { sc: number; dd: number }[];
  /** Those sizes as one rule, SC × DD^exponent ≤ budget, which none of them exceeds. Null unless the target's line is placed at two DDs. */
  fittedLoad: { budget: number; exponent: number } | null;
  /** How many fresh episodes it takes to confirm it, if all succeed. */
  confirmWith: number;
  /** The same, if one fails and if two do. */
  confirmWithFailures: [number, number];
}

export interface ArmReport extends ArmInfo {
  simulated: boolean;
  finding: string;
  n: number;
  successes: number;
  notScored: number;
  cells: Cell[];
  /** The 50% contour. */
  boundary: Crossing[];
  contours: { level: number; crossings: Crossing[] }[];
  /** How many cells have an interval that the fit's does not even touch. */
  misfits: number;
  /** The load up to which success stays over half, with the fit's lower bound there and the tasks played at or beyond it. Null unless the run found no cliff. */
  noCliff: { sc: number; dd: number; low: number; tasks: number } | null;
  /** How many episodes did not fit the model's context window, and the smallest SC among them. */
  fullWindow: { episodes: number; from: number } | null;
  /** The smallest and largest SC that the boundaries are read between. */
  sizes: [smallest: number, largest: number];
  harness: HarnessCheck;
  operatingPoint: OperatingPoint;
  /** Every test of this arm's operating points, at any target. */
  confirmations: Confirmation[];
  /** `shownAccuracy` is there only when some scored episode has it. */
  measures: Record<Measure, Mean | null> & { shownAccuracy?: Mean };
  labels: Record<string, number>;
  calls: CollapseSummary['calls'];
  servedBy: string[];
}

export interface CollapseOverview extends RunTotals {
  study: 'collapse';
  /** For a run that confirms an operating point: its verdict. */
  confirmation: Confirmation | null;
  /** The agent, its largest safe load, and its price, after any load that is withdrawn. */
  recommendation: string;
  arms: ArmReport[];
}
