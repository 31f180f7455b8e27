/** A run that puts one question to a model about each write, or each failure, in a set of traces. */
import { delta } from '../../../core/schema/entry';
import type { Halt } from '../../../core/schema/halt';
import { count, z } from '../../../core/schema/zod';
import { caps } from '../../../models/schema/ledger';
import { modelSpec } from '../../../models/schema/model';
import { episodeTotals, placeFields } from '../../../run/schema/episode';
import type { RunTotals } from '../../../run/schema/report';
import type { ArmInfo, RunContent } from '../../../run/schema/run';
import { armName, commonFields } from '../../../run/schema/spec';
import type { Share } from '../../../stats/schema';
import { modelDiagnosis, opinion } from './findings';

/** Whether each write chose the right object, where each trace went wrong, or what the failures teach. */
const subject = z.enum(['writes', 'failures', 'lessons']);
export type Subject = z.infer<typeof subject>;

const inquiryFields = {
  /** By default the writes. */
  about: subject.optional(),
  /** Leaves the expected calls out of the findings that the model is given. */
  hideKey: z.boolean().optional(),
  /** The most traces to ask about. */
  limit: z.int().min(1).optional(),
};

export const reviewOptions = z.strictObject({
  ...inquiryFields,
  model: modelSpec,
  concurrency: commonFields.concurrency,
  ...caps,
});
export type ReviewOptions = z.infer<typeof reviewOptions>;

const arm = z
  .strictObject({
    name: armName,
    agent: z.strictObject({ kind: z.literal('llm'), model: modelSpec }),
  })
  .transform((fields) => ({ ...fields, name: fields.name ?? fields.agent.model.id }));

export const reviewSpec = z.strictObject({
  study: z.literal('review'),
  title: commonFields.title,
  /** The id of a stored set. */
  traces: z.string().max(100),
  ...inquiryFields,
  arms: z.tuple([arm], 'A review has exactly one arm'),
  concurrency: commonFields.concurrency,
  ...caps,
});
export type ReviewSpec = z.infer<typeof reviewSpec>;

/** A write by its trace and its place among that trace's messages, with the size of its prompt. A whole trace has the place 0. */
const plannedWrite = z.object({
  trace: count,
  message: count,
  characters: count,
  /** Of a whole trace: what the audit found, as the model is told it. */
  findings: z.string().optional(),
});
export type PlannedWrite = z.infer<typeof plannedWrite>;

const reviewPlan = z.object({
  /** The content id of the set, so that the review holds for any copy of the same traces. */
  traces: z.string(),
  title: z.string(),
  /** A hash of the model's id and URL. */
  reviewer: z.string(),
  /** One for each episode. */
  writes: z.array(plannedWrite),
  /** When the model was last asked to go on, in milliseconds since 1970. */
  askedAt: count.optional(),
});
export type ReviewPlan = z.infer<typeof reviewPlan>;

export const reviewMaterials = z.object({ review: reviewPlan.optional() });
export type ReviewMaterials = z.infer<typeof reviewMaterials>;
export type ReviewRun = RunContent<ReviewSpec> & ReviewMaterials;

/** Its outcome is a success once the model has given an answer, whichever that is. */
export const reviewSummary = z.object({
  ...placeFields,
  ...episodeTotals.shape,
  task: z.object({ trace: count, name: z.string(), message: count, step: count, tool: z.string() }),
  opinion: opinion.nullable(),
  diagnosis: modelDiagnosis.optional(),
  /** What it changed in the playbook. */
  deltas: z.array(delta).optional(),
  /** How often it has ended for want of a readable reply. */
  unreadRounds: count,
});
export type ReviewSummary = z.infer<typeof reviewSummary>;

export interface ReviewReport extends RunTotals {
  study: 'review';
  about: Subject;
  finding: string;
  /** `wrong` is of the writes that it answered. */
  arms: (ArmInfo & { simulated: false; wrong: Share; unsure: number })[];
  methods: string;
}

export interface ReviewEnding {
  /** Of the writes that were asked about this time. */
  answered: number;
  unanswered: number;
  /** Why it stopped short, or else why most unanswered writes got no answer. */
  reason?: string;
  /** Set when it stopped short. */
  cause?: Halt['cause'];
}
