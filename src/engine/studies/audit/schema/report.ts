import type { FlagKind } from '../../../gate/schema/findings';
import type { Caps } from '../../../models/schema/ledger';
import type { ModelSpec } from '../../../models/schema/model';
import type { RunTotals } from '../../../run/schema/report';
import type { RunContent } from '../../../run/schema/run';
import type { Range, Share } from '../../../stats/schema';
import type { LoggedUsage, ToolUse } from '../../../traces/schema/trace';
import type { CauseKind, Failures, Signs } from './diagnosis';
import type { AuditedWrite, DiagnosedTrace, DoubtKind } from './findings';
import type { Subject } from './review';
import type { RulesSummary } from './rules';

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

/** The success of the traces whose SC, or DD, lies between two values. */
export interface LoadBand extends Share {
  from: number;
  to: number;
  median: number;
}

/** The chance that k repeats of a task all succeed, over the tasks that have that many. */
export interface PassK extends Range {
  k: number;
  tasks: number;
  rate: number;
}

/** What one check objects to. One looping trace can hold many writes, so traces are counted too. */
export interface Objections<Kind extends string> {
  writes: Share;
  traces: Share;
  byKind: Record<Kind, number>;
}

export interface ModelReview extends Caps, Pick<RunTotals, 'spentUsd' | 'spentTokens'> {
  run: string;
  status: RunContent['status'];
  name: string;
  /** Null for a review whose settings an earlier release did not keep. */
  model: ModelSpec | null;
  /** The writes that it can be asked about. */
  planned: number;
  /** Of those that it answered. */
  wrong: Share;
  unsure: number;
}

export interface Inquiry extends Caps {
  run: string;
  about: Subject;
  status: RunContent['status'];
  model: ModelSpec | null;
}

export interface AuditOverview extends Failures {
  id: string;
  title: string;
  format: string;
  /** Both of `headlines`, in a row. */
  finding: string;
  /** How many failed and why, which is empty without outcomes, and what the gate objects to. */
  headlines: { failures: string; gate: string };
  size: number;
  calls: number;
  /** Summed over the traces that log each, of which there are `traces` at most. */
  usage: LoggedUsage & { traces: number };
  /** How many rows of outcomes and expected calls the user has supplied. */
  expectations: number;
  /** The runs in which a model diagnoses traces or writes lessons, the last asked first. */
  inquiries: Inquiry[];
  /** `writes` is after any correction. */
  tools: (ToolUse & { corrected: boolean })[];
  provenance: Objections<FlagKind>;
  rightObject: Objections<DoubtKind>;
  /** Null when no rules apply. */
  rules: RulesSummary | null;
  /** That of the last model to give any opinion, or else of the last that was asked. */
  review: ModelReview | null;
  /** One for each run, the last asked first. */
  reviews: ModelReview[];
  /** The writes that any model calls wrong. */
  calledWrong: number;
  loads: Load[];
  /** The median and the most. */
  sc: { median: number; max: number };
  dd: { median: number; max: number };
  /** Null without outcomes. */
  success: Share | null;
  successBy: Record<'sc' | 'dd', LoadBand[]>;
  passK: PassK[];
}

export interface TraceRow extends Omit<DiagnosedTrace, 'writes' | 'signs'> {
  errors: Signs['errors'];
  writes: number;
  flagged: number;
  doubted: number;
  /** The writes that break a rule, and those on which one could not be checked. */
  broken: number;
  unchecked: number;
}

export interface AuditReport extends AuditOverview {
  /** In the order of the file. */
  writes: Pick<
    AuditedWrite,
    'trace' | 'tool' | 'args' | 'flagged' | 'decision' | 'broken' | 'unchecked'
  >[];
  /** The writes that any check objects to, each with its place in `writes`. */
  findings: (AuditedWrite & { write: number })[];
  traces: TraceRow[];
}

export const WRITE_FILTERS = {
  flagged: 'Flagged',
  broken: 'Break a rule',
  unchecked: 'Unchecked',
  wrong: 'Called wrong by a model',
  all: 'All writes',
} as const;
export type WriteFilter = keyof typeof WRITE_FILTERS;

export const TRACE_ORDERS = {
  file: 'As in the file',
  flagged: 'Most flagged',
  broken: 'Most that break a rule',
  sc: 'Most things to track',
  dd: 'Most conditions at once',
  cost: 'Most cost',
  tokens: 'Most tokens',
} as const;
export type TraceOrder = keyof typeof TRACE_ORDERS;

/** The bounds are on whatever the traces are ordered by. */
export interface TraceChoice {
  order: TraceOrder;
  least?: number;
  most?: number;
  outcome?: 'failed' | 'passed' | 'none';
  /** A dismissed trace has the cause `dismissed` alone. */
  cause?: CauseKind | 'dismissed';
  /** That of the cause, or of the error. */
  tool?: string;
  /** The pattern of a tool's error. */
  error?: string;
  label?: string;
  /** Text in its name or its conversation, in any letter case. */
  search?: string;
}

export const AUDIT_STOPPED = 'The audit was stopped.';
