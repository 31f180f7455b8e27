import { group, max } from 'd3';
import { at } from '../../core/random';
import type { MemorySummary } from '../../schema/memory/episode';
import type { MemoryArmReport, MemoryComparison, MemoryReport } from '../../schema/memory/report';
import { parameterOf, SCIENCES } from '../../schema/memory/science';
import type { MemorySpec } from '../../schema/memory/spec';
import type { RunContent } from '../../schema/run';
import { counted } from '../../schema/words';
import { averageOf } from '../../stats/average';
import { pairedDifference } from '../../stats/proportions';
import { totalRun, wasScored } from '../totals';
import { endingsOf, isWrong, meansBySequence, reportArm } from './arm-report';
import { comparisonFinding, runFinding } from './findings';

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

function caveatsOf(spec: MemorySpec | null, arms: MemoryArmReport[]): string[] {
  if (!spec) {
    return [
      'The scores are those of the tool that recorded these episodes, and do not compare with scores here.',
    ];
  }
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

function methodsOf(run: RunContent<MemorySpec>): string {
  const { spec } = run;
  if (!spec)
    return 'Imported episodes, in the order of their timestamps, read by the robust hierarchical memory.';
  const { title, unit, tolerance } = parameterOf(spec.world);
  const disturbances = spec.disturbances.map(({ kind, from }) => `${kind} from episode ${from}`);
  return [
    `Each arm played ${counted(spec.sequences, 'sequence')} of ${counted(spec.episodes, 'episode')} of ${SCIENCES[spec.world].title} (version ${run.versions?.world}, ${spec.constants} constants, ${spec.physics} physics), on the same seeds from ${spec.seed}, with ${counted(spec.actions, 'action')} an episode.`,
    disturbances.length > 0 && `Disturbances: ${disturbances.join(', ')}.`,
    spec.scores === 'drawn'
      ? 'Scores were drawn.'
      : `Each episode ended with ${counted(spec.questions, 'question')}, keyed by the simulator and graded by a strictly proper kernel score.`,
    `Arms: ${run.arms.map(({ name, agent, driver }) => `"${name}" (${agent}; ${driver})`).join(', ')}.`,
    `A sequence is wrong if its memory ends more than ${`${tolerance} ${unit}`.trim()} from the true ${title}.`,
    'The sequence is the unit: rates have 95% Wilson intervals, means 95% t intervals, and arms are compared on shared seeds by paired t intervals and the exact McNemar test, with no adjustment for the number of comparisons.',
  ]
    .filter(Boolean)
    .join(' ');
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
  return {
    study: 'memory',
    ...totalRun(run, episodes),
    world: spec?.world ?? episodes[0]?.task.world ?? 'hot_pot',
    finding: runFinding(arms, comparisons),
    caveats: caveatsOf(spec, arms),
    sequences: spec?.sequences ?? 1,
    episodes: length,
    arms,
    comparisons,
    methods: methodsOf(run),
  };
}
