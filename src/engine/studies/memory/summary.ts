import { group } from 'd3';
import type { EpisodeEvent } from '../../core/schema/events';
import type { Baselines } from '../../core/schema/grade';
import type { Json } from '../../core/schema/json';
import { applyPatch } from '../../core/schema/patch';
import { tokensIn } from '../../models/tokens';
import { totalEpisode } from '../../run/totals';
import { meanOf, rounded } from '../../stats/describe';
import type { MemoryHeader, MemorySummary } from './schema/episode';
import { SCIENCES, type ScienceBelief, type ScienceTruth } from './schema/science';

function roundedMean(values: (number | null | undefined)[]): number | null {
  const mean = meanOf(values);
  return mean === null ? null : rounded(mean, 4);
}

export function meanBaselines(all: (Baselines | null | undefined)[]): Baselines | null {
  const present = all.filter((baselines) => !!baselines);
  const meanFor = (name: keyof Baselines): number =>
    roundedMean(present.map((each) => each[name])) ?? 0;
  return present.length === 0
    ? null
    : { constant: meanFor('constant'), prior: meanFor('prior'), oracle: meanFor('oracle') };
}

export function summarise(header: MemoryHeader, events: readonly EpisodeEvent[]): MemorySummary {
  const { target } = SCIENCES[header.task.world];
  const surprisals: (number | null | undefined)[] = [];
  let [truth, belief]: [Json, Json] = [null, null];
  for (const event of events) {
    if (event.type === 'start') truth = event.truth;
    if (event.type === 'act') truth = applyPatch(truth, event.truth);
    if (event.type === 'belief' && event.belief !== 'truth') {
      belief = applyPatch(belief, event.belief);
      surprisals.push((belief as ScienceBelief | null)?.surprisal);
    }
  }
  const { parameters, score = null } = (truth ?? {}) as Partial<ScienceTruth>;
  const answers = events.flatMap((event) =>
    event.type === 'act' && event.measures.grade
      ? { ...event.measures.grade, score: event.measures.score }
      : [],
  );
  const byType = Array.from(
    group(answers, ({ type }) => type),
    ([type, own]) => [type, roundedMean(own.map((answer) => answer.score)) ?? 0],
  );
  const { lesson } = events.find((event) => event.type === 'reflect') ?? {};
  const { recollection } = events.find((event) => event.type === 'recall') ?? {};
  const hasReflected = events.some((event) => event.type === 'call' && event.name === 'reflect/1');

  return {
    ...header,
    ...totalEpisode(events),
    score,
    baselines: meanBaselines(answers.map(({ baselines }) => baselines)),
    scoreByType: Object.fromEntries(byType) as MemorySummary['scoreByType'],
    forecasts: answers.flatMap(({ forecast }) => (forecast ? [forecast] : [])),
    surprisal: roundedMean(surprisals),
    truth: parameters?.[target] ?? null,
    observed: lesson?.observed[target]?.mean ?? null,
    held: lesson?.held[target] ?? null,
    rejected: lesson?.rejected ?? null,
    reliability: lesson?.reliability?.value ?? null,
    recalledTokens: tokensIn(recollection?.text ?? ''),
    leftOut: recollection?.leftOut ?? 0,
    ...(hasReflected && {
      lessonsWritten:
        lesson?.deltas.filter(({ op }) => op === 'add' || op === 'update').length ?? 0,
    }),
  };
}
