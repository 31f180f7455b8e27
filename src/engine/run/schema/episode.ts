/** What the summary of an episode has in every study. */
import { outcome, type EpisodeEvent } from '../../core/schema/events';
import type { Spending } from '../../core/schema/steps';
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
  /** Null when the server reported no usage for some reply. Read them through `usageOf`. */
  inputTokens: count.nullable(),
  outputTokens: count.nullable(),
  costUsd: z.number().min(0).nullable(),
});
export type EpisodeTotals = z.infer<typeof episodeTotals>;

/** Earlier releases stored 0 tokens for an episode whose replies all came without usage. */
export function usageOf({
  calls,
  inputTokens,
  outputTokens,
  costUsd,
}: EpisodeTotals): Omit<Spending, 'ms'> {
  return calls.total > 0 && inputTokens === 0
    ? { inputTokens: null, outputTokens: null, costUsd }
    : { inputTokens, outputTokens, costUsd };
}

/** In and out together. Null when unknown. */
export function tokensOf(episode: EpisodeTotals): number | null {
  const { inputTokens, outputTokens } = usageOf(episode);
  return inputTokens === null || outputTokens === null ? null : inputTokens + outputTokens;
}

export interface CommonSummary extends EpisodeTotals {
  id: number;
  arm: number;
}

export interface Episode<Summary extends CommonSummary = CommonSummary> {
  summary: Summary;
  events: EpisodeEvent[];
}
