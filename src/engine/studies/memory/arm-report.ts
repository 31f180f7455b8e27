import { groups, max, mean, quantile, sum } from 'd3';
import { tierOf, TIERS } from '../../core/schema/entry';
import { QUESTION_TYPES } from '../../core/schema/grade';
import { tokensOf } from '../../run/schema/episode';
import type { ArmInfo } from '../../run/schema/run';
import { wasNotScored, wasScored } from '../../run/totals';
import { averageOf } from '../../stats/average';
import { meanOf } from '../../stats/describe';
import type { Average } from '../../stats/schema';
import { kOfN } from '../../stats/shares';
import { armFinding } from './findings';
import type { MemoryArm } from './schema/arm';
import type { MemorySummary } from './schema/episode';
import type { ArmFigures, CoursePoint } from './schema/report';
import { targetOf } from './schema/science';
import { meanBaselines } from './summary';

const MOST_POINTS = 100;
const CALIBRATION_BINS = 5;
const SHARE: [number, number] = [0, 1];
const SIZE: [number, number] = [0, Infinity];

type Measure = (episode: MemorySummary) => number | null | undefined;

/** Each sequence counts once, with its own mean. */
export function meansBySequence(
  episodes: MemorySummary[],
  measure: Measure,
): Map<number, number | null> {
  const sequences = groups(episodes, ({ sequence }) => sequence);
  return new Map(sequences.map(([sequence, own]) => [sequence, meanOf(own.map(measure))]));
}

function overSequences(
  episodes: MemorySummary[],
  measure: Measure,
  bounds = SHARE,
): Average | null {
  return averageOf([...meansBySequence(episodes, measure).values()], bounds);
}

const missOf = (value: number | null | undefined, truth: number | null): number | null =>
  typeof value === 'number' && truth !== null ? value - truth : null;
const sizeOf = (miss: number | null): number | null => miss && Math.abs(miss);

/** A memory that ends with no estimate at all has not got it right. */
export function isWrong({ held, truth, task }: MemorySummary): boolean {
  return (sizeOf(missOf(held?.mean, truth)) ?? Infinity) > targetOf(task.world).tolerance;
}

export function sequenceKeyOf({ sequence, task }: MemorySummary): string {
  return `${task.world} ${sequence}`;
}

/** The last episode of each finished sequence whose memory can be judged. */
export function endingsOf(
  scored: MemorySummary[],
  arm: MemoryArm | undefined,
  length: number,
): MemorySummary[] {
  if (!arm || !['actor', 'simple-world-model'].includes(arm.agent.kind)) return [];
  const { memory } = arm;
  const hasStart = arm.learnsInTarget || ('startFrom' in memory && memory.startFrom);
  if (memory.kind !== 'none' && memory.frozenAfter === 0 && !hasStart) return [];
  return groups(scored, sequenceKeyOf).flatMap(([, own]) =>
    own.length === length ? own.slice(-1) : [],
  );
}

function courseOf(scored: MemorySummary[], length: number): CoursePoint[] {
  const stretch = Math.ceil(length / MOST_POINTS);
  const points = groups(scored, ({ task }) => Math.ceil(task.position / stretch));
  return points
    .sort(([a], [b]) => a - b)
    .map(([, own]) => {
      const errors = own.flatMap(({ held, truth }) => missOf(held?.mean, truth) ?? []);
      const at = (share: number): number => quantile(errors, share) ?? 0;
      return {
        position: max(own, ({ task }) => task.position) ?? 1,
        truth: meanOf(own.map(({ truth }) => truth)),
        error: errors.length > 0 ? { median: at(0.5), low: at(0.05), high: at(0.95) } : null,
        rejected: mean(own, ({ rejected }) => Number(rejected !== null)) ?? 0,
        score: overSequences(own, ({ score }) => score),
        baselines: meanBaselines(own.map(({ baselines }) => baselines)),
        surprisal: meanOf(own.map(({ surprisal }) => surprisal)),
      };
    });
}

function calibrationOf(scored: MemorySummary[]): ArmFigures['calibration'] {
  const forecasts = scored.flatMap((episode) => episode.forecasts);
  return groups(forecasts, ([stated]) =>
    Math.min(CALIBRATION_BINS - 1, Math.floor(stated * CALIBRATION_BINS)),
  )
    .sort(([a], [b]) => a - b)
    .map(([, bin]) => ({
      stated: mean(bin, ([stated]) => stated) ?? 0,
      actual: mean(bin, ([, actual]) => actual) ?? 0,
      n: bin.length,
    }));
}

function reliabilityOf(scored: MemorySummary[]): ArmFigures['reliability'] {
  return TIERS.flatMap((tier) => {
    const own = scored.filter(
      ({ reliability }) => reliability !== null && tierOf(reliability) === tier,
    );
    const error = overSequences(
      own,
      ({ observed, truth }) => sizeOf(missOf(observed, truth)),
      SIZE,
    );
    return own.length > 0
      ? { tier, episodes: own.length, score: overSequences(own, ({ score }) => score), error }
      : [];
  });
}

/** `arm` is absent for an import, whose episodes were given to the hierarchical memory. */
export function reportArm(
  info: ArmInfo,
  arm: MemoryArm | undefined,
  episodes: MemorySummary[],
  length: number,
): ArmFigures {
  const endings = endingsOf(episodes.filter(wasScored), arm, length);
  const isOneWorld = new Set(episodes.map(({ task }) => task.world)).size <= 1;
  const scored = episodes
    .filter(wasScored)
    .map((episode) => (isOneWorld ? episode : { ...episode, truth: null, held: null }));
  const byType = QUESTION_TYPES.flatMap((type) => {
    const average = overSequences(scored, ({ scoreByType }) => scoreByType[type]);
    return average ? [[type, average] as const] : [];
  });
  const isCosted = scored.every(({ costUsd }) => costUsd !== null) && info.driver !== 'logged';
  const figures = {
    ...info,
    simulated: info.driver === 'simulated',
    memory: arm?.memory.kind ?? 'hierarchical',
    scenario: arm?.scenario ?? null,
    promptCap:
      info.driver === 'model' && arm && 'promptCap' in arm.memory ? arm.memory.promptCap : null,
    scored: scored.length,
    notScored: episodes.filter(wasNotScored).length,
    wrong: kOfN(endings.filter(isWrong).length, endings.length),
    error: averageOf(
      isOneWorld ? endings.map(({ held, truth }) => sizeOf(missOf(held?.mean, truth))) : [],
      SIZE,
    ),
    held: scored.findLast(({ sequence }) => sequence === 0)?.held ?? null,
    score: overSequences(scored, ({ score }) => score),
    baselines: meanBaselines(scored.map(({ baselines }) => baselines)),
    scoreByType: Object.fromEntries(byType),
    course: courseOf(scored, length),
    calibration: calibrationOf(scored),
    reliability: reliabilityOf(scored),
    cost: {
      usd: isCosted ? (mean(scored, ({ costUsd }) => costUsd) ?? 0) : null,
      tokens: scored.length > 0 ? (mean(scored, tokensOf) ?? null) : 0,
      recalledTokens: mean(scored, ({ recalledTokens }) => recalledTokens) ?? 0,
      leftOut: mean(scored, ({ leftOut }) => leftOut) ?? 0,
    },
    calls: {
      total: sum(scored, ({ calls }) => calls.total),
      lost: sum(scored, ({ calls }) => calls.lost),
      capped: sum(scored, ({ calls }) => calls.capped),
    },
  };
  return { ...figures, finding: armFinding(figures, episodes[0]?.task.world) };
}
