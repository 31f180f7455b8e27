/** A run that has a model draft rules from the system prompt and tools of a set of traces. */
import { count, z } from '../../../core/schema/zod';
import { episodeTotals, placeFields } from '../../../run/schema/episode';
import type { RunTotals } from '../../../run/schema/report';
import type { ArmInfo, RunContent } from '../../../run/schema/run';
import { reviewSpec } from './review';

export const draftingSpec = reviewSpec
  .omit({ about: true, hideKey: true, limit: true })
  .extend({ study: z.literal('drafting') });
export type DraftingSpec = z.infer<typeof draftingSpec>;

/** All that the model is told of the traces. It holds no outcome. */
const draftingBrief = z.object({
  /** The content id of the set, and its title. Neither is sent. */
  traces: z.string(),
  title: z.string(),
  policy: z.string(),
  tools: z.array(z.object({ name: z.string(), text: z.string() })),
});
export type DraftingBrief = z.infer<typeof draftingBrief>;

export const draftingMaterials = z.object({ drafting: draftingBrief.optional() });
export type DraftingMaterials = z.infer<typeof draftingMaterials>;
export type DraftingRun = RunContent<DraftingSpec> & DraftingMaterials;

/** As a model writes it, where empty text stands for none. */
export const repliedRule = z.object({
  source: z.string(),
  id: z.string(),
  tool: z.array(z.string()),
  when: z.string(),
  require: z.string(),
  message: z.string(),
});
export type RepliedRule = z.infer<typeof repliedRule>;

const draftedRule = repliedRule.extend({
  /** Whether its source is really in the system prompt. */
  isCited: z.boolean(),
  /** All that is still wrong with it. */
  faults: z.array(z.string()),
  wasRepaired: z.boolean(),
});
export type DraftedRule = z.infer<typeof draftedRule>;

export const draftedRules = z.object({
  /** The time that the system prompt gives, if it does. */
  now: z.string().nullable(),
  rules: z.array(draftedRule),
});
export type DraftedRules = z.infer<typeof draftedRules>;

/** Its outcome is a success once the model has given a readable draft. */
export const draftingSummary = z.object({
  ...placeFields,
  ...episodeTotals.shape,
  task: z.object({ traces: z.string() }),
  draft: draftedRules.nullable(),
  /** How often it has ended for want of a readable reply. */
  unreadRounds: count,
});
export type DraftingSummary = z.infer<typeof draftingSummary>;

export interface DraftingReport extends RunTotals {
  study: 'drafting';
  finding: string;
  arms: (ArmInfo & { simulated: false })[];
  draft: DraftedRules | null;
  methods: string;
}
