import { sum } from 'd3';
import type { ActEvent, EpisodeEvent } from '../../core/schema/events';
import { sameJson } from '../../core/schema/json';
import { foldSteps, spendingOf } from '../../core/schema/steps';
import { totalEpisode } from '../../run/totals';
import { meanOf, tally } from '../../stats/describe';
import { stepOrDrift } from './analysis/series';
import { SIGNS, type CollapseHeader, type CollapseSummary, type Sign } from './schema/episode';
import { shownAccuracies } from './schema/facts';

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
    step > 0 &&
    !measures.probe &&
    (!feedback.valid || measures.labels.includes('provenance_error')),
  'needed-fact-wrong': ({ measures: { actionAccuracy = 1 } }) => actionAccuracy < 1,
  'stale-fact': ({ measures }) => measures.staleFacts,
  'false-progress': ({ measures }) => measures.falseProgress,
  'self-check-doubts': ({ claims }) => claims?.selfCheck === false,
  'low-confidence': ({ claims }) => (claims?.confidence ?? 1) < 0.5,
  'repeated-action': ({ action }, step, acts) => sameJson(action, acts[step - 1]?.action),
};

export function summarise(
  header: CollapseHeader,
  events: readonly EpisodeEvent[],
): CollapseSummary {
  const acts = events.filter((event) => event.type === 'act');
  const measures = acts.map((act) => act.measures);
  const divergence = measures.findIndex(({ accuracy = 1 }) => accuracy < 1);
  const firstSigns: CollapseSummary['firstSigns'] = Object.fromEntries(
    SIGNS.map((sign) => [sign, acts.findIndex(SHOWS[sign])] as const).filter(
      ([, step]) => step >= 0,
    ),
  );
  const denials = events.filter(
    (event) => event.type === 'verdict' && event.verdict.decision === 'deny',
  );
  const turns = denials.length + sum(acts, ({ claims }) => claims?.turns ?? 1);
  const modelMs = spendingOf(events).ms;
  const deltas = events.flatMap((event) => (event.type === 'reflect' ? event.lesson.deltas : []));
  const isModelUnderNoise =
    (header.task.noise ?? 'clean') !== 'clean' && events.some(({ type }) => type === 'call');
  const shownAccuracy = isModelUnderNoise ? meanOf(shownAccuracies(foldSteps(events))) : null;
  const calls = events.filter((event) => event.type === 'call');
  const wasCompacted = calls.some(
    ({ request }) => 'chat' in request && (request.sent.length > 1 || request.sent[0]?.[0]),
  );
  // Only the agent's own chat, which has no name, goes on to play the rest. A slice's ends with its first call.
  const unplayedCalls = sum(calls, ({ request, reply }) =>
    'chat' in request && request.chat === '' ? 0 : reply?.calls?.slice(1).length,
  );
  return {
    ...header,
    ...(wasCompacted && { wasCompacted }),
    ...(unplayedCalls > 0 && { unplayedCalls }),
    ...(turns !== acts.length && { turns }),
    ...(modelMs > 0 && { modelMs }),
    ...(header.isPractice && {
      lessons: deltas.flatMap((delta) => (delta.op === 'add' ? delta.entry : [])),
      revisions: deltas.filter(({ op }) => op !== 'add'),
    }),
    ...totalEpisode(events),
    accuracy: meanOf(measures.map((step) => step.accuracy)),
    actionAccuracy: meanOf(measures.map((step) => step.actionAccuracy)),
    ...(shownAccuracy !== null && { shownAccuracy }),
    validity: meanOf(acts.map((act) => act.feedback.valid)),
    selfCheckAccuracy: meanOf(acts.map(selfCheckWasRight)),
    staleness: meanOf(measures.map(({ staleFacts }) => staleFacts && 1)),
    falseProgress: meanOf(measures.map((step) => step.falseProgress)),
    firstDivergence: firstSigns['needed-fact-wrong'] ?? (divergence < 0 ? null : divergence),
    firstSigns,
    shape: stepOrDrift(measures.flatMap((step) => step.accuracy ?? [])),
    labels: tally(measures.flatMap((step) => step.labels)),
  };
}
