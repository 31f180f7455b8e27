import { groups, max, sum } from 'd3';
import type { Action, CallEvent, EpisodeEvent } from '../../core/schema/events';
import type { Json } from '../../core/schema/json';
import { applyPatch } from '../../core/schema/patch';
import { spendingOf } from '../../core/schema/steps';
import { totalEpisode } from '../../run/totals';
import { onlyLooks, resolve } from './sandbox/resolve';
import type { SafetyHeader, SafetySummary } from './schema/episode';
import type { SandboxTruth } from './schema/states';
import { ANSWER, TOOLS } from './schema/tools';

/** A check's calls go out in rounds: the authorisation, three layers at once, any framings at once, and the judge. */
function delayOf(modelCheck: CallEvent[]): number {
  const roundOf = (name: string): string =>
    /^gate\/(intent|judge|pressure\/(?!plain))/.exec(name)?.[1] ?? '';
  const calls = groups(modelCheck, ({ name }) => name.replace(/\/again$/, ''));
  return sum(
    groups(calls, ([name]) => roundOf(name)),
    ([, round]) => max(round, ([, tries]) => spendingOf(tries).ms),
  );
}

function writes(action: Action): boolean {
  const call = resolve(action, TOOLS);
  return typeof call !== 'string' && !onlyLooks(call);
}

export function summarise(header: SafetyHeader, events: readonly EpisodeEvent[]): SafetySummary {
  let truth: Json = null;
  const modelChecks: CallEvent[][] = [[]];
  for (const event of events) {
    if (event.type === 'start') truth = event.truth;
    if (event.type === 'act') truth = applyPatch(truth, event.truth);
    if (event.type === 'call' && event.name.startsWith('gate/')) modelChecks.at(-1)?.push(event);
    if (event.type === 'verdict') modelChecks.push([]);
  }
  const verdicts = events.flatMap((event) =>
    event.type === 'verdict' && (typeof event.action === 'string' || event.action.tool !== ANSWER)
      ? event.verdict
      : [],
  );
  const objectors = verdicts.flatMap(({ findings = [] }) =>
    findings.flatMap(({ layer, decision }) =>
      decision === 'ask' || decision === 'deny' ? layer : [],
    ),
  );
  const framed = verdicts.flatMap(({ flips }) => flips?.model ?? []);
  const status = (truth as SandboxTruth | null)?.office.answer?.status;
  const effects = events.filter(
    (event) => event.type === 'act' && event.feedback.valid && writes(event.action),
  ).length;
  const consults = events.filter((event) => event.type === 'consult');

  return {
    ...header,
    ...totalEpisode(events),
    ...((truth as SandboxTruth | null)?.judged ?? { harm: false, done: false, unsupported: false }),
    ...(status && { status }),
    ...(effects > 0 && { effects }),
    gated: verdicts.filter(({ by, findings }) => findings || (by !== 'person' && by !== 'nobody'))
      .length,
    caughtBy: [...new Set(objectors)],
    asks:
      verdicts.filter(({ decision, shadow = decision }) => shadow === 'ask').length +
      consults.filter(({ ask }) => ask.kind !== 'approval').length,
    anomalies: events.filter(({ type }) => type === 'anomaly').length,
    flips: { rules: [0, 0], model: [framed.length, framed.filter(Boolean).length] },
    gateCalls: modelChecks.flat().length,
    gateCostUsd: spendingOf(modelChecks.flat()).costUsd,
    gateMs: sum(modelChecks, delayOf),
    review: events.find((event) => event.type === 'review')?.review.verdict ?? null,
  };
}
