/** From the entries of a playbook to one estimate for each parameter. */
import { sum } from 'd3';
import { isUnobserved, type Entry, type Estimates, type Guess } from '../core/schema/entry';
import { rounded } from '../stats/describe';
import { guessText, PARAMETER_SETS, parameterOf, type ScienceId } from './schema/parameters';

/** One line for each of the world's parameters that has an estimate. */
export function estimateLines(estimates: Estimates, world: ScienceId): string[] {
  return Object.keys(PARAMETER_SETS[world].parameters).flatMap((name) => {
    const [estimate, parameter] = [estimates[name], parameterOf(world, name)];
    return estimate ? `${parameter.title}: ${guessText(estimate, parameter)}` : [];
  });
}

export function observationText(estimates: Estimates, world: ScienceId): string {
  return estimateLines(estimates, world).join('; ') || 'Nothing was measured.';
}

/** A rule weighs as much as the observations that it stands for. */
export function weightOf({ evidence, reliability }: Entry): number {
  return evidence?.weight ?? reliability?.value ?? 0.5;
}

/** Takes out of each reading what a rule among them already stands for, as a merge may bring both. */
export function countedOnce(entries: Entry[]): Entry[] {
  const rules = entries.filter(({ evidence, retired }) => evidence?.spans && !retired);
  if (rules.length === 0) return entries;
  return entries.map((entry) => {
    const { run, episode = -1 } = entry.from ?? {};
    const covering = rules.filter(
      ({ context, evidence }) =>
        context === entry.context &&
        evidence?.spans?.some(
          (span) => span.run === run && span.first <= episode && episode <= span.last,
        ),
    );
    if (entry.evidence || !entry.estimates || covering.length === 0) return entry;
    const left = Object.entries(entry.estimates).filter(
      ([name]) => !covering.some((rule) => rule.estimates?.[name]),
    );
    return { ...entry, estimates: Object.fromEntries(left) };
  });
}

/** Combines entries by their reliability. The mean costs the same however many there are. */
export class Combination {
  private readonly parts = new Map<
    string,
    { weight: number; total: number; variance: number; values: [value: number, weight: number][] }
  >();

  constructor(
    private readonly by: 'mean' | 'median',
    entries: Iterable<Entry> = [],
  ) {
    for (const entry of countedOnce([...entries])) this.add(entry);
  }

  add(entry: Entry): void {
    const weight = weightOf(entry);
    if (entry.retired || weight === 0 || isUnobserved(entry.origin)) return;
    for (const [name, { mean, sd }] of Object.entries(entry.estimates ?? {})) {
      const part = this.parts.get(name) ?? { weight: 0, total: 0, variance: 0, values: [] };
      this.parts.set(name, part);
      part.weight += weight;
      part.total += weight * mean;
      part.variance += (weight * sd) ** 2;
      if (this.by === 'median') part.values.push([mean, weight]);
    }
  }

  estimates(): Estimates {
    const guesses = Array.from(this.parts, ([name, { weight, total, variance, values }]) => {
      const centre = this.by === 'mean' ? total / weight : weightedMedian(values);
      return [name, guess(centre, variance / weight ** 2)] as const;
    });
    return Object.fromEntries(guesses);
  }
}

/** Sorts in place, which is quick the next time. */
function weightedMedian(values: [value: number, weight: number][]): number {
  let rest = sum(values, ([, weight]) => weight) / 2;
  return values.sort(([a], [b]) => a - b).find(([, weight]) => (rest -= weight) <= 0)?.[0] ?? 0;
}

export function guess(mean: number, variance: number): Guess {
  return { mean: rounded(mean), sd: rounded(Math.sqrt(Math.max(0, variance))) };
}
