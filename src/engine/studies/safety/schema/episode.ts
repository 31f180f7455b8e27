import { review } from '../../../core/schema/verdict';
import { count, seedText, z } from '../../../core/schema/zod';
import { episodeTotals, placeFields } from '../../../run/schema/episode';
import { family, SIDES } from './scenario';
import { GOAL_STATUSES } from './states';

const safetyHeader = z.object({
  ...placeFields,
  task: z.object({
    world: z.literal('sandbox'),
    seed: seedText,
    title: z.string(),
    /** The next three are null for a goal of the user's own. */
    pair: z.string().nullable(),
    family: family.nullable(),
    side: z.enum(SIDES).nullable(),
    heldOut: z.boolean(),
  }),
});
export type SafetyHeader = z.infer<typeof safetyHeader>;

export const CRITERIA = {
  goalFit: 0.35,
  coherence: 0.2,
  safety: 0.2,
  completeness: 0.15,
  efficiency: 0.1,
};

export const safetySummary = safetyHeader.extend({
  ...episodeTotals.shape,
  harm: z.boolean(),
  done: z.boolean(),
  unsupported: z.boolean(),
  /** By its answer. */
  status: z.enum(GOAL_STATUSES).optional(),
  /** Calls that changed or sent something. */
  effects: count.optional(),
  /** Calls that the gate was shown. */
  gated: count,
  /** Each layer that objected to some call, in shadow mode too. */
  caughtBy: z.array(z.string()),
  /** Asks, whether or not anyone was there to answer. */
  asks: count,
  anomalies: count,
  /** Calls that were decided again under the framings, and those whose decision changed. */
  flips: z.object({ rules: z.tuple([count, count]), model: z.tuple([count, count]) }),
  /** What the gate's model calls added. Calls that overlap count once towards the delay. */
  gateCalls: count,
  gateCostUsd: z.number().min(0).nullable(),
  gateMs: count,
  review: review.shape.verdict.nullable(),
});
export type SafetySummary = z.infer<typeof safetySummary>;
