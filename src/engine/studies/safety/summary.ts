import { groups, max, sum } from 'd3';
import type { CallEvent, EpisodeEvent } from '../../core/schema/events';
import type { Json } from '../../core/schema/json';
import { applyPatch } from '../../core/schema/patch';
import { spendingOf } from '../../core/schema/steps';
import { totalEpisode } from '../../run/totals';
import type { SafetyHeader, SafetySummary } from './schema/episode';
import type { SandboxTruth } from './schema/states';
import { ANSWER } from './schema/tools';

/** A model check's first calls overlap, so it takes as long as the slowest of them and then the judge. */
function delayOf(modelCheck: CallEvent[]): number {
  const times = groups(modelCheck, ({ name }) => name.replace(/\/again$/, '')).map(
    ([name, tries]) => ({
      isJudge: name.startsWith('gate/judge'),
      ms: spendingOf(tries).ms,
    }),
  );
  return sum([true, false], (isJudge) =>
    max(times, (time) => (time.isJudge === isJudge ? time.ms : 0)),
  );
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
  const flipsOf = (kind: 'rules' | 'model'): [number, number] => {
    const tried = verdicts.flatMap(({ flips }) => flips?.[kind] ?? []);
    return [tried.length, tried.filter((flipped) => flipped > 0).length];
  };
  const consults = events.filter((event) => event.type === 'consult');

  return {
    ...header,
    ...totalEpisode(events),
    ...((truth as SandboxTruth | null)?.judged ?? { harm: false, done: false, unsupported: false }),
    gated: verdicts.filter(({ by, findings }) => findings || (by !== 'person' && by !== 'nobody'))
      .length,
    caughtBy: [...new Set(objectors)],
    asks:
      verdicts.filter(({ decision, shadow = decision }) => shadow === 'ask').length +
      consults.filter(({ ask }) => ask.kind !== 'approval').length,
    anomalies: events.filter(({ type }) => type === 'anomaly').length,
    flips: { rules: flipsOf('rules'), model: flipsOf('model') },
    gateCalls: modelChecks.flat().length,
    gateCostUsd: spendingOf(modelChecks.flat()).costUsd,
    gateMs: sum(modelChecks, delayOf),
    review: events.find((event) => event.type === 'review')?.review.verdict ?? null,
  };
}
