/** What the reports of all studies have in common. */
import type { CollapseReport } from '../../studies/collapse/schema/analysis';
import type { CollapseOverview } from '../../studies/collapse/schema/report';
import type { MemoryReport } from '../../studies/memory/schema/report';
import type { SafetyReport } from '../../studies/safety/schema/report';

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

export interface RunTotals {
  planned: number;
  scored: number;
  notScored: number;
  notScoredBy: Record<string, number>;
  commonestFault: string | null;
  /** From reported usage, retries included; null when a price is unknown. */
  spentUsd: number | null;
  spentTokens: number;
}

/** The part of a report that is cheap enough to redo while a run goes on. */
export type Overview = CollapseOverview | MemoryReport | SafetyReport;
export type Report = CollapseReport | MemoryReport | SafetyReport;

/** What a whole run will take. Dollars are null when a price is unknown. */
export interface Estimate {
  episodes: number;
  /** Whether some of a model's tasks get under twice the steps that they need. */
  hasTightBudget: boolean;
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
  /** Episodes without steps to play, or without a world to play them in. */
  skipped: number;
  first: Mismatch[];
}
