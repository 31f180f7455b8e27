/** How a report's arms are named, coloured and grouped on screen. */
import { groups, least, sum } from 'd3';
import type { ScienceId } from '../../../engine/playbook/schema/parameters';
import type { MemoryKind } from '../../../engine/studies/memory/schema/arm';
import type { MemoryArmReport, MemoryReport } from '../../../engine/studies/memory/schema/report';

type Named = Pick<MemoryArmReport, 'name' | 'memory'> & Partial<Pick<MemoryArmReport, 'scenario'>>;

export interface Labelled {
  /** Its place in the run's list. */
  index: number;
  /** Its name without its scenario, and so the same in each. */
  label: string;
  hue: number;
}
export type ShownArm = MemoryArmReport & Labelled;

const HUES: Record<MemoryKind, number> = {
  none: 0,
  consolidation: 1,
  playbook: 2,
  hierarchical: 3,
  ace: 4,
};

function labelOf({ name, scenario }: Named): string {
  return name
    .split(', ')
    .filter((part, place) => place === 0 || part !== scenario)
    .join(', ');
}

/** A memory has its own hue wherever that is still free within the scenario. */
export function labelled<Arm extends Named>(arms: Arm[]): (Arm & Labelled)[] {
  const taken = new Set<string>();
  return arms.map((arm, index) => {
    let hue = HUES[arm.memory];
    while (taken.has(`${arm.scenario} ${hue}`)) hue++;
    taken.add(`${arm.scenario} ${hue}`);
    return { ...arm, index, label: labelOf(arm), hue };
  });
}

/** The arm asked for, or else the first with a memory, and the arms that share its scenario. */
export function focusOn(
  arms: ShownArm[],
  index: number | undefined,
): { arm: ShownArm; group: ShownArm[] } {
  const arm = arms[index ?? -1] ?? arms.find(({ memory }) => memory !== 'none') ?? arms[0];
  if (!arm) throw new RangeError('A run has at least one arm');
  return { arm, group: arms.filter(({ scenario }) => scenario === arm.scenario) };
}

/** In this arm's scenario, the memory that ends wrong least often over all of them, if it ever clearly beats this one. */
export function sounderThan(arm: ShownArm, arms: ShownArm[]): ShownArm | undefined {
  const memories = groups(
    arms.filter(({ memory, wrong }) => memory !== 'none' && wrong.n > 0),
    ({ label }) => label,
  );
  const rateOf = (own: ShownArm[]): number =>
    sum(own, ({ wrong }) => wrong.k) / sum(own, ({ wrong }) => wrong.n);
  const [, best = []] = least(memories, ([, own]) => rateOf(own)) ?? [];
  const bestIn = ({ scenario }: ShownArm): ShownArm | undefined =>
    best.find((other) => other.scenario === scenario);
  const isBeaten = arms.some(
    (own) => own.label === arm.label && own.wrong.low > (bestIn(own)?.wrong.high ?? 1),
  );
  return isBeaten ? bestIn(arm) : undefined;
}

/** Whether scores say more of these arms than a belief about one number does. */
export function leadsWithScores({ transfer }: MemoryReport, group: ShownArm[]): boolean {
  const holdsNothing = group.every(({ held, scored, wrong }) => scored > 0 && !held && !wrong.k);
  return transfer !== null || holdsNothing || group.some(({ memory }) => memory === 'ace');
}

/** The report as if the run had played only this world, or by default its first. */
export function reportIn(report: MemoryReport, wanted: string | undefined): MemoryReport {
  if (report.worlds.length === 1) return report;
  const world = report.worlds.find((one) => one === wanted) ?? report.world;
  return {
    ...report,
    world,
    arms: report.arms.map((arm) => ({ ...arm, ...arm.byWorld[world] })),
    comparisons: report.comparisons.map((pair) => ({ ...pair, ...pair.byWorld[world] })),
  };
}

/** Picks out the episodes of the report's world, where the run has more than one. */
export function testedIn({ world, worlds, transfer }: MemoryReport): ScienceId | undefined {
  return worlds.length > 1 || transfer ? world : undefined;
}
