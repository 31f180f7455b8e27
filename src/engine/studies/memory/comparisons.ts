/** Each arm against the first of its scenario, on the sequences that both finished. */
import { group } from 'd3';
import { at } from '../../core/random';
import type { ScienceId } from '../../playbook/schema/parameters';
import { wasScored } from '../../run/totals';
import { averageOf } from '../../stats/average';
import { pairedDifference } from '../../stats/proportions';
import { endingsOf, isWrong, meansBySequence, sequenceKeyOf } from './arm-report';
import { comparisonFinding, transferComparisonFinding } from './findings';
import type { MemorySummary } from './schema/episode';
import type { MemoryComparison, PairFigures } from './schema/report';
import type { MemorySpec } from './schema/spec';
import { worldsOf } from './schema/worlds';

interface Side {
  /** By sequence, each the mean over the worlds. */
  scores: Map<number, number | null>;
  /** By world and sequence. */
  wrong: Map<string, boolean>;
}

function compare(
  spec: MemorySpec,
  byArm: MemorySummary[][],
  { arm, against }: Pick<PairFigures, 'arm' | 'against'>,
  worlds: ScienceId[],
): PairFigures | null {
  const sideOf = (index: number): Side => {
    const scored = at(byArm, index).filter(
      (episode) => wasScored(episode) && worlds.includes(episode.task.world),
    );
    const finished = [...group(scored, ({ sequence }) => sequence).values()]
      .filter(({ length }) => length === spec.episodes * worlds.length)
      .flat();
    const endings = endingsOf(finished, spec.arms[index], spec.episodes);
    return {
      scores: meansBySequence(finished, ({ score }) => score),
      wrong: new Map(endings.map((ending) => [sequenceKeyOf(ending), isWrong(ending)])),
    };
  };
  const [ours, theirs] = [sideOf(arm), sideOf(against)];
  const gains = [...ours.scores].flatMap(([sequence, score]) =>
    theirs.scores.has(sequence) ? (score ?? 0) - (theirs.scores.get(sequence) ?? 0) : [],
  );
  if (gains.length === 0) return null;

  const judged = [...ours.wrong.keys()].filter((key) => theirs.wrong.has(key));
  const alone = (one: Side, other: Side): number =>
    judged.filter((key) => one.wrong.get(key) && !other.wrong.get(key)).length;
  const [onlyArm, onlyAgainst, n] = [alone(ours, theirs), alone(theirs, ours), judged.length];
  const figures = {
    arm,
    against,
    score: spec.scores === 'drawn' ? null : averageOf(gains),
    wrong:
      n > 0 ? { onlyArm, onlyAgainst, n, p: pairedDifference(onlyArm, onlyAgainst, n).p } : null,
  };
  const tell = spec.transfer ? transferComparisonFinding : comparisonFinding;
  return {
    ...figures,
    finding: tell(figures, at(spec.arms, arm).name, at(spec.arms, against).name),
  };
}

export function comparisonsOf(spec: MemorySpec, byArm: MemorySummary[][]): MemoryComparison[] {
  const worlds = worldsOf(spec);
  return spec.arms.flatMap(({ scenario }, arm) => {
    const pair = { arm, against: spec.arms.findIndex((other) => other.scenario === scenario) };
    const overall = pair.against < arm && compare(spec, byArm, pair, worlds);
    if (!overall) return [];
    const inEach = worlds.map((world) => [
      world,
      worlds.length > 1 ? compare(spec, byArm, pair, [world]) : overall,
    ]);
    return { ...overall, byWorld: Object.fromEntries(inEach) as MemoryComparison['byWorld'] };
  });
}
