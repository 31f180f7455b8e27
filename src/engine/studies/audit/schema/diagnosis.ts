/** Where and how a failed trace went wrong. */
import type { Json, JsonObject } from '../../../core/schema/json';
import type { Share } from '../../../stats/schema';

export const CAUSES = {
  'extra-write': { title: 'A write that should not have been made', short: 'Extra write' },
  'wrong-arguments': { title: 'The right write, with wrong arguments', short: 'Wrong arguments' },
  'missing-write': { title: 'A write that was never made', short: 'Missing write' },
  'refused-write': {
    title: 'A write that the tool refused, and that never went through',
    short: 'Refused write',
  },
  'broken-rule': { title: 'A write that breaks one of your rules', short: 'Broken rule' },
  'flagged-write': { title: 'A write whose argument has no sound source', short: 'Flagged write' },
  loop: { title: 'The same call over and over', short: 'Loop' },
  'handed-over': { title: 'Handed over before the work was done', short: 'Handed over' },
  unexplained: { title: 'Nothing found explains it', short: 'Unexplained' },
} as const;
export type CauseKind = keyof typeof CAUSES;
export type DifferenceKind = Exclude<CauseKind, 'unexplained'>;

/** Each completes "Compared with". */
export const BASES = {
  expected: 'the expected calls',
  'passing-run': 'a passing run of the same task',
  gate: "the gate's findings alone, since there are no expected calls and no passing run",
} as const;
export type Basis = keyof typeof BASES;

/** Null stands for an argument that one side lacks. */
export interface FieldDifference {
  field: string;
  given: Json;
  expected: Json;
}

/** Wrong arguments have the first of their `fields` at the top too. */
export interface Difference extends Partial<FieldDifference> {
  kind: DifferenceKind;
  tool: string;
  /** The call's place among the trace's calls, from 0. Null for one that was never made. */
  step: number | null;
  /** Of the call that was made, or else of the one that was expected. */
  args?: JsonObject;
  fields?: FieldDifference[];
  /** The tool's error, the gate's reasons, or how often a call was repeated. */
  detail?: string;
}

export interface Diagnosis {
  basis: Basis;
  /** The number of the passing run. */
  against?: number;
  /** In the order of the trace. Empty when nothing explains the failure. */
  differences: Difference[];
  /** What else the log's own grader says failed. */
  unmet: string[];
}

/** The calls of a trace that are no writes, or never went through, and may still explain it. */
export interface Signs {
  errors: { tool: string; step: number; message: string; pattern: string }[];
  loops: { tool: string; step: number; times: number }[];
  handOver?: { tool: string; step: number };
}

/** A trace counts under each cause that it has. */
export interface Cause {
  kind: CauseKind;
  traces: number;
  tools: { tool: string; traces: number }[];
}

export interface ErrorGroup {
  tool: string;
  /** With the call's own values, and any other figures, left out. */
  pattern: string;
  example: string;
  calls: number;
  traces: number;
  /** Of those traces. */
  failed: number;
}

export interface Failures {
  /** Null without outcomes. */
  failed: Share | null;
  dismissed: number;
  /** Commonest first, and the unexplained last. */
  causes: Cause[];
  /** How many diagnoses rest on each. */
  bases: Record<Basis, number>;
  errors: ErrorGroup[];
  labels: { label: string; traces: number }[];
}

export interface TaskSide {
  passed: number;
  n: number;
  /** One of its traces: a failed one, if there is any. */
  trace: number;
  causes: CauseKind[];
}

export interface SetComparison {
  finding: string;
  /** The tasks that have outcomes in both sets, those that differ most first. */
  tasks: { task: string; sides: [TaskSide, TaskSide] }[];
  /** How many of them the second set passes more often, and less often, with the exact sign test. */
  better: number;
  worse: number;
  p: number;
  /** The tasks that only one set has outcomes for. */
  unshared: number;
}

const shown = (value: Json): string => (value === null ? 'nothing' : JSON.stringify(value));

export function differenceText({ kind, tool, args, fields = [], detail }: Difference): string {
  const wrong = fields.map(
    ({ field, given, expected }) => `${field} is ${shown(given)}, expected ${shown(expected)}`,
  );
  const what = wrong.length > 0 ? `: ${wrong.join('; ')}` : args ? ` ${JSON.stringify(args)}` : '';
  return `${CAUSES[kind].short}: ${tool}${what}${detail ? ` (${detail})` : ''}`;
}

export function causesIn({ differences }: Diagnosis): CauseKind[] {
  return differences.length > 0
    ? [...new Set(differences.map(({ kind }) => kind))]
    : ['unexplained'];
}
