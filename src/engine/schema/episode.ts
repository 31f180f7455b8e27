/** An episode in one row, so that no figure has to load steps. */
import type { EpisodeEvent } from './events';
import { outcome } from './outcome';
import { spendingOf } from './steps';
import { stepBudget, task, worldId } from './task';
import { count, share, z } from './zod';

const episodeHeader = z.object({
  /** Its number within the run, from 0. */
  id: count,
  /** Its arm's place in the run's list. */
  arm: count,
  repeat: count,
  /** The world is null for a logged summary that does not reveal it. */
  task: task.extend({ world: worldId.nullable() }),
  maxSteps: stepBudget,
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
export type EpisodeHeader = z.infer<typeof episodeHeader>;

export const episodeSummary = episodeHeader.extend({
  /** Null until it ends. */
  outcome: outcome.nullable(),
  steps: count,
  /** Means over the steps that have the measure; null when none does. */
  accuracy: share.nullable(),
  actionAccuracy: share.nullable(),
  validity: share.nullable(),
  selfCheckAccuracy: share.nullable(),
  staleness: share.nullable(),
  falseProgress: share.nullable(),
  /** The first step at which the belief was not the truth. */
  firstDivergence: count.nullable(),
  labels: z.record(z.string(), count),
  calls: z.object({ total: count, capped: count, repaired: count, unreadable: count, cut: count }),
  /** Each "model at host" that answered. */
  servedBy: z.array(z.string()),
  inputTokens: count,
  outputTokens: count,
  costUsd: z.number().min(0).nullable(),
});
export type EpisodeSummary = z.infer<typeof episodeSummary>;

export interface Episode {
  summary: EpisodeSummary;
  events: EpisodeEvent[];
}

/** The mean of the values that are present, with true counted as 1. */
export function meanOf(values: (number | boolean | null | undefined)[]): number | null {
  const present = values.filter((value) => value !== undefined && value !== null).map(Number);
  return present.length === 0 ? null : present.reduce((a, b) => a + b) / present.length;
}

export function tally(names: string[]): Record<string, number> {
  const counts = new Map<string, number>();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  return Object.fromEntries(counts);
}

export function summarise(header: EpisodeHeader, events: readonly EpisodeEvent[]): EpisodeSummary {
  const acts = events.filter((event) => event.type === 'act');
  const measures = acts.map((act) => act.measures);
  const calls = events.filter((event) => event.type === 'call');
  const replies = calls.flatMap((call) => call.reply ?? []);
  const divergence = measures.findIndex(({ accuracy = 1 }) => accuracy < 1);
  const { inputTokens, outputTokens, costUsd } = spendingOf(events);
  return {
    ...header,
    outcome: events.findLast((event) => event.type === 'end')?.outcome ?? null,
    steps: acts.length,
    accuracy: meanOf(measures.map((step) => step.accuracy)),
    actionAccuracy: meanOf(measures.map((step) => step.actionAccuracy)),
    validity: meanOf(acts.map((act) => act.feedback.valid)),
    selfCheckAccuracy: meanOf(
      acts.map(({ claims, feedback }) =>
        claims?.selfCheck === undefined ? null : claims.selfCheck === feedback.valid,
      ),
    ),
    staleness: meanOf(measures.map(({ staleFacts }) => staleFacts && 1)),
    falseProgress: meanOf(measures.map((step) => step.falseProgress)),
    firstDivergence: divergence < 0 ? null : divergence,
    labels: tally(measures.flatMap((step) => step.labels)),
    calls: {
      total: replies.length,
      capped: replies.filter((reply) => reply.capped).length,
      repaired: calls.filter((call) => call.reading === 'repaired').length,
      unreadable: calls.filter((call) => call.reading === 'unreadable').length,
      cut: calls.filter((call) => call.cut).length,
    },
    servedBy: [...new Set(replies.map(({ model, host }) => `${model} at ${host}`))],
    inputTokens,
    outputTokens,
    costUsd,
  };
}
