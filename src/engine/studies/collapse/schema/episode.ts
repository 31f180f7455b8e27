import { delta, entry } from '../../../core/schema/entry';
import { count, share, z } from '../../../core/schema/zod';
import { episodeTotals, placeFields } from '../../../run/schema/episode';
import { largestSizeOf, stepBudget, task, TOO_LARGE } from './task';

/** What is known of a task that no world here can rebuild. */
const foreignTask = task.partial().extend({
  world: z.null(),
  sc: z.number().positive(),
  dd: z.number().positive(),
  seed: z.string().nullable(),
});

/** Things that can be noticed at a step, and may warn of failure. */
export const SIGNS = [
  'low-accuracy',
  'self-check-failing',
  'invalid-action',
  'needed-fact-wrong',
  'stale-fact',
  'false-progress',
  'self-check-doubts',
  'low-confidence',
  'repeated-action',
] as const;
export type Sign = (typeof SIGNS)[number];

const collapseHeader = z.object({
  ...placeFields,
  repeat: count,
  /** Played to learn a playbook. It counts in no rate. */
  isPractice: z.boolean().optional(),
  task: z.discriminatedUnion('world', [
    task.refine(({ world, sc }) => sc <= largestSizeOf(world), TOO_LARGE),
    foreignTask,
  ]),
  /** Null when an import does not say. */
  maxSteps: stepBudget.nullable(),
  /** The length of the solver's plan. */
  planLength: count.nullable(),
  /** The names that an imported log gave it. */
  logged: z
    .object({
      runId: z.string(),
      taskId: z.string(),
      decodingSeed: z.number().nullable(),
      memoryMode: z.string(),
      regime: z.string(),
      branching: z.number().nullable(),
    })
    .optional(),
});
export type CollapseHeader = z.infer<typeof collapseHeader>;

export const collapseSummary = collapseHeader.extend({
  ...episodeTotals.shape,
  /** Means over the steps that have the measure; null when none does. */
  accuracy: share.nullable(),
  actionAccuracy: share.nullable(),
  validity: share.nullable(),
  selfCheckAccuracy: share.nullable(),
  staleness: share.nullable(),
  falseProgress: share.nullable(),
  /** Mean accuracy over the facts shown. Only where a model stated beliefs under noise. */
  shownAccuracy: share.optional(),
  /** The first step whose action rested on a wrong or missing fact, or else the first with any. */
  firstDivergence: count.nullable(),
  /** The first step at which each sign showed. */
  firstSigns: z.partialRecord(z.enum(SIGNS), count),
  /** Whether accuracy stepped (above 0) or drifted, and where. Null when it is short or constant. */
  shape: z.object({ deltaBic: z.number(), breakStep: count }).nullable(),
  labels: z.record(z.string(), count),
  /** The agent's decisions, where denials, looks or slices make them other than its steps. */
  turns: count.optional(),
  /** Whether a chat's history was dropped or summarised on the way. */
  wasCompacted: z.boolean().optional(),
  /** Tool calls that came after the first of a reply, in a loop or a slice that plays only one. */
  unplayedCalls: count.optional(),
  /** The time that its replies took. */
  modelMs: count.optional(),
  /** What a practice episode added to the playbook. */
  lessons: z.array(entry).optional(),
  /** Its changes to entries that were there before. */
  revisions: z.array(delta).optional(),
});
export type CollapseSummary = z.infer<typeof collapseSummary>;
