/** What the summary of an episode has in every study. */
import { outcome, type EpisodeEvent } from '../../core/schema/events';
import { count, z } from '../../core/schema/zod';

export const placeFields = {
  /** Its number within the run, from 0. */
  id: count,
  /** Its arm's place in the run's list. */
  arm: count,
};

export const episodeTotals = z.object({
  /** Null until it ends. */
  outcome: outcome.nullable(),
  steps: count,
  /** `lost` are the unreadable replies that no second try followed. */
  calls: z.object({
    total: count,
    capped: count,
    repaired: count,
    unreadable: count,
    lost: count,
    cut: count,
  }),
  /** Each "model at host" that answered. */
  servedBy: z.array(z.string()),
  inputTokens: count,
  outputTokens: count,
  costUsd: z.number().min(0).nullable(),
});
export type EpisodeTotals = z.infer<typeof episodeTotals>;

export interface CommonSummary extends EpisodeTotals {
  id: number;
  arm: number;
}

export interface Episode<Summary extends CommonSummary = CommonSummary> {
  summary: Summary;
  events: EpisodeEvent[];
}
