import { group, max } from 'd3';
import { at } from '../../core/random';
import type { RunContent } from '../../run/schema/run';
import { totalRun } from '../../run/totals';
import { reportArm } from './arm-report';
import { caveatsOf, importCaveatsOf } from './caveats';
import { comparisonsOf } from './comparisons';
import { runFinding, transferFinding } from './findings';
import { methodsOf } from './methods';
import { publishedFor } from './published';
import type { MemorySummary } from './schema/episode';
import type { ArmFigures, MemoryArmReport, MemoryComparison, MemoryReport } from './schema/report';
import type { MemorySpec } from './schema/spec';
import { worldsOf } from './schema/worlds';

/** A transfer's finding is about the first arm that really moves. */
function findingOf(
  spec: MemorySpec | null,
  arms: ArmFigures[],
  comparisons: MemoryComparison[],
): string {
  const moved = comparisons.find(({ arm }) => !spec?.arms[arm]?.learnsInTarget);
  if (!spec?.transfer || !moved) return runFinding(arms, comparisons);
  const names: [string, string] = [at(arms, moved.arm).name, at(arms, moved.against).name];
  return transferFinding(moved, names, spec.transfer.from);
}

export function reportOf(run: RunContent<MemorySpec>, episodes: MemorySummary[]): MemoryReport {
  const { spec } = run;
  const tested = episodes.filter(({ isPractice }) => !isPractice);
  const grouped = group(tested, ({ arm }) => arm);
  const byArm = run.arms.map((_, arm) => grouped.get(arm) ?? []);
  const length = spec?.episodes ?? max(episodes, ({ task }) => task.position) ?? 1;
  const worlds = spec ? worldsOf(spec) : [episodes[0]?.task.world ?? 'hot_pot'];

  const arms = run.arms.map((info, arm): MemoryArmReport => {
    const figuresOf = (own: MemorySummary[]): ArmFigures =>
      reportArm(info, spec?.arms[arm], own, length);
    const overall = figuresOf(at(byArm, arm));
    const inEach = worlds.map((world) => {
      const there = at(byArm, arm).filter(({ task }) => task.world === world);
      return [world, worlds.length > 1 ? figuresOf(there) : overall] as const;
    });
    return { ...overall, byWorld: Object.fromEntries(inEach) };
  });
  const comparisons = spec ? comparisonsOf(spec, byArm) : [];
  return {
    study: 'memory',
    ...totalRun(run, episodes),
    world: at(worlds, 0),
    worlds,
    transfer: spec?.transfer ?? null,
    published: publishedFor(spec),
    finding: findingOf(spec, arms, comparisons),
    caveats: spec ? caveatsOf(spec, arms, episodes) : importCaveatsOf(at(worlds, 0)),
    sequences: spec?.sequences ?? 1,
    episodes: length,
    arms,
    comparisons,
    methods: methodsOf(run),
  };
}
