import type { EpisodeSummary } from './episode';
import type { ArmInfo } from './run';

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
}

/** Where success falls to 50% at one DD. A value is null when it lies outside the tested SCs. */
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

export interface ArmReport extends ArmInfo {
  simulated: boolean;
  finding: string;
  n: number;
  successes: number;
  notScored: number;
  cells: Cell[];
  boundary: Crossing[];
  measures: Record<Measure, Mean | null>;
  labels: Record<string, number>;
  calls: EpisodeSummary['calls'];
  servedBy: string[];
}

export interface Report {
  study: 'collapse';
  planned: number;
  scored: number;
  notScored: number;
  notScoredBy: Record<string, number>;
  /** From reported usage, retries included; null when a price is unknown. */
  spentUsd: number | null;
  spentTokens: number;
  arms: ArmReport[];
}

export interface Range {
  low: number;
  high: number;
}

/** What a whole run will take. Dollars are null when a price is unknown. */
export interface Estimate {
  episodes: number;
  calls: Range;
  tokens: Range;
  lowUsd: number | null;
  highUsd: number | null;
}

export interface Mismatch {
  episode: number;
  /** The first step that differs. */
  step: number;
  what: string;
  recorded: string;
  rebuilt: string;
}

export interface Verification {
  episodes: number;
  mismatches: number;
}

export interface VerificationDetail extends Verification {
  /** Episodes without steps to play. */
  skipped: number;
  first: Mismatch[];
}
