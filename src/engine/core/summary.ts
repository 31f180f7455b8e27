import { SIGNS, type EpisodeHeader, type EpisodeSummary, type Sign } from '../schema/episode';
import type { ActEvent, EpisodeEvent } from '../schema/events';
import { sameJson } from '../schema/json';
import { spendingOf } from '../schema/steps';
import { stepOrDrift } from '../stats/series';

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

const SELF_CHECK_WINDOW = 5;

function selfCheckWasRight({ claims, feedback }: ActEvent): boolean | null {
  return claims?.selfCheck === undefined ? null : claims.selfCheck === feedback.valid;
}

/** The first three are the paper's definitions of the onset of belief failure and of action failure. */
const SHOWS: Record<Sign, (act: ActEvent, step: number, acts: ActEvent[]) => unknown> = {
  'low-accuracy': ({ measures: { accuracy = 1 } }) => accuracy < 0.5,
  'self-check-failing': (_, step, acts) =>
    step >= SELF_CHECK_WINDOW - 1 &&
    (meanOf(acts.slice(step + 1 - SELF_CHECK_WINDOW, step + 1).map(selfCheckWasRight)) ?? 1) < 0.3,
  'invalid-action': ({ feedback, measures }, step) =>
    step > 0 && (!feedback.valid || measures.labels.includes('provenance_error')),
  'needed-fact-wrong': ({ measures: { actionAccuracy = 1 } }) => actionAccuracy < 1,
  'stale-fact': ({ measures }) => measures.staleFacts,
  'false-progress': ({ measures }) => measures.falseProgress,
  'self-check-doubts': ({ claims }) => claims?.selfCheck === false,
  'low-confidence': ({ claims }) => (claims?.confidence ?? 1) < 0.5,
  'repeated-action': ({ action }, step, acts) => sameJson(action, acts[step - 1]?.action),
};

export function summarise(header: EpisodeHeader, events: readonly EpisodeEvent[]): EpisodeSummary {
  const acts = events.filter((event) => event.type === 'act');
  const measures = acts.map((act) => act.measures);
  const calls = events.filter((event) => event.type === 'call');
  const replies = calls.flatMap((call) => call.reply ?? []);
  const divergence = measures.findIndex(({ accuracy = 1 }) => accuracy < 1);
  const firstSigns: EpisodeSummary['firstSigns'] = Object.fromEntries(
    SIGNS.map((sign) => [sign, acts.findIndex(SHOWS[sign])] as const).filter(
      ([, step]) => step >= 0,
    ),
  );
  const { inputTokens, outputTokens, costUsd } = spendingOf(events);
  return {
    ...header,
    outcome: events.findLast((event) => event.type === 'end')?.outcome ?? null,
    steps: acts.length,
    accuracy: meanOf(measures.map((step) => step.accuracy)),
    actionAccuracy: meanOf(measures.map((step) => step.actionAccuracy)),
    validity: meanOf(acts.map((act) => act.feedback.valid)),
    selfCheckAccuracy: meanOf(acts.map(selfCheckWasRight)),
    staleness: meanOf(measures.map(({ staleFacts }) => staleFacts && 1)),
    falseProgress: meanOf(measures.map((step) => step.falseProgress)),
    firstDivergence: firstSigns['needed-fact-wrong'] ?? (divergence < 0 ? null : divergence),
    firstSigns,
    shape: stepOrDrift(measures.flatMap((step) => step.accuracy ?? [])),
    labels: tally(measures.flatMap((step) => step.labels)),
    calls: {
      total: replies.length,
      capped: replies.filter((reply) => reply.capped).length,
      repaired: calls.filter((call) => call.reading === 'repaired').length,
      unreadable: calls.filter((call) => call.reading === 'unreadable').length,
      lost: calls.filter(
        ({ reading, name }, index) =>
          reading === 'unreadable' && calls[index + 1]?.name !== `${name}/again`,
      ).length,
      cut: calls.filter((call) => call.cut).length,
    },
    servedBy: [...new Set(replies.map(({ model, host }) => `${model} at ${host}`))],
    inputTokens,
    outputTokens,
    costUsd,
  };
}
