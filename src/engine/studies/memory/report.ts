import { group, max } from 'd3';
import { at } from '../../core/random';
import type { ScienceId } from '../../playbook/schema/parameters';
import type { RunContent } from '../../run/schema/run';
import { totalRun, wasScored } from '../../run/totals';
import { averageOf } from '../../stats/average';
import { pairedDifference } from '../../stats/proportions';
import { endingsOf, isWrong, meansBySequence, reportArm } from './arm-report';
import { comparisonFinding, runFinding } from './findings';
import { methodsOf } from './methods';
import type { MemorySummary } from './schema/episode';
import type { MemoryArmReport, MemoryComparison, MemoryReport } from './schema/report';
import type { MemorySpec } from './schema/spec';

/** The share of lost replies at which the harness, not the memory, may explain a score. */
const LOST_TO_WARN = 0.05;

function compare(
  spec: MemorySpec,
  byArm: MemorySummary[][],
  arm: number,
  against: number,
): MemoryComparison | null {
  const [ours, theirs] = [arm, against].map((index) => {
    const scored = at(byArm, index).filter(wasScored);
    const finished = [...group(scored, ({ sequence }) => sequence).values()].filter(
      ({ length }) => length === spec.episodes,
    );
    const endings = endingsOf(scored, spec.arms[index], spec.episodes);
    return {
      scores: meansBySequence(finished.flat(), ({ score }) => score),
      wrong: new Map(endings.map((ending) => [ending.sequence, isWrong(ending)])),
    };
  });
  const shared = [...(ours?.scores.keys() ?? [])].filter((sequence) =>
    theirs?.scores.has(sequence),
  );
  if (!ours || !theirs || shared.length === 0) return null;

  const gains = shared.map(
    (sequence) => (ours.scores.get(sequence) ?? 0) - (theirs.scores.get(sequence) ?? 0),
  );
  const alone = (wrong: Map<number, boolean>, other: typeof wrong): number =>
    shared.filter((sequence) => wrong.get(sequence) && !other.get(sequence)).length;
  const [onlyArm, onlyAgainst] = [alone(ours.wrong, theirs.wrong), alone(theirs.wrong, ours.wrong)];
  const { p } = pairedDifference(onlyArm, onlyAgainst, shared.length);
  const figures = {
    arm,
    against,
    score: spec.scores === 'drawn' ? null : averageOf(gains),
    wrong:
      ours.wrong.size * theirs.wrong.size > 0
        ? { onlyArm, onlyAgainst, n: shared.length, p }
        : null,
  };
  return {
    ...figures,
    finding: comparisonFinding(figures, at(spec.arms, arm).name, at(spec.arms, against).name),
  };
}

function importCaveatsOf(world: ScienceId): string[] {
  return [
    'The scores are those of the tool that recorded these episodes, and do not compare with scores here.',
    world === 'switch_light' &&
      'That tool rewires SwitchLight every episode, so what a memory holds of the wiring says nothing of the next one.',
  ].filter((caveat) => caveat !== false);
}

function caveatsOf(spec: MemorySpec, arms: MemoryArmReport[]): string[] {
  const garbled = arms.filter(({ calls }) => calls.lost > LOST_TO_WARN * calls.total);
  return [
    spec.scores === 'drawn' &&
      'Scores are drawn from Normal(0.80, 0.055), whatever the agent did. No question is asked.',
    spec.constants === 'classic' && 'Every sequence uses the classic constants.',
    spec.arms.some(({ agent, scenario }) => scenario || 'policy' in agent) &&
      'Experiments are scripted, so this shows what a memory does with its evidence, not how a model would gather it.',
    spec.arms.some(({ memory }) => memory.kind === 'playbook' && !memory.split) &&
      'A playbook here takes each episode whole. By default it splits the readings by condition, and does better.',
    spec.sequences === 1 &&
      'One sequence gives no interval, so it shows a course and proves no difference.',
    ...garbled.map(
      ({ name, calls }) =>
        `In "${name}", ${calls.lost} of ${calls.total} replies could not be read (${calls.capped} hit the output cap). They score 0.`,
    ),
  ].filter((caveat) => caveat !== false);
}

export function reportOf(run: RunContent<MemorySpec>, episodes: MemorySummary[]): MemoryReport {
  const { spec } = run;
  const grouped = group(episodes, ({ arm }) => arm);
  const byArm = run.arms.map((_, arm) => grouped.get(arm) ?? []);
  const length = spec?.episodes ?? max(episodes, ({ task }) => task.position) ?? 1;
  const arms = run.arms.map((info, arm) =>
    reportArm(info, spec?.arms[arm], at(byArm, arm), length),
  );
  const comparisons =
    spec?.arms.flatMap(({ scenario }, arm) => {
      const against = spec.arms.findIndex((other) => other.scenario === scenario);
      return (against < arm && compare(spec, byArm, arm, against)) || [];
    }) ?? [];
  const world = spec?.world ?? episodes[0]?.task.world ?? 'hot_pot';
  return {
    study: 'memory',
    ...totalRun(run, episodes),
    world,
    finding: runFinding(arms, comparisons),
    caveats: spec ? caveatsOf(spec, arms) : importCaveatsOf(world),
    sequences: spec?.sequences ?? 1,
    episodes: length,
    arms,
    comparisons,
    methods: methodsOf(run),
  };
}
