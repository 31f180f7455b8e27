/** The old design, kept faithful: average what scores well, and reject what disagrees with that. */
import type { Entry, Estimates } from '../../../core/schema/entry';
import type { Lesson } from '../../../core/schema/lesson';
import { guess } from '../../../playbook/estimates';
import { parameterOf, type ScienceId } from '../../../playbook/schema/parameters';
import type { MemoryChoice } from '../schema/arm';
import { SCIENCES } from '../schema/science';
import type { Method } from '../worlds/contracts';
import { RunningStats } from './running-stats';
import type { Experience, MemoryStore } from './store';

const FIRST_CONFIDENCE = 0.25;
const MOST_CONFIDENCE = 0.85;
/** Its own prior strength when it is new. An agent's `priorStrength` is taken relative to this. */
const BASE_STRENGTH = 0.1;

class Consolidated {
  value = 0;
  private confidence = 0;
  private readonly accepted = new RunningStats();

  get strength(): number {
    return Math.min(0.25, 0.4 * this.confidence + Math.min(0.1, 0.02 * this.accepted.n));
  }

  /** Only accepted values count towards the spread, which is what makes the trap. */
  objectionTo(value: number, zLimit: number): string | undefined {
    const { n, mean, sd } = this.accepted;
    if (n < 2 || zLimit === 0) return undefined;
    const gap = Math.abs(value - mean);
    const accepted = `the ${n} accepted values, whose mean is ${mean.toFixed(2)}`;
    if (sd === 0) return gap > Math.abs(mean) / 10 ? `Over 10% off ${accepted}.` : undefined;
    return gap > zLimit * sd
      ? `An outlier: ${(gap / sd).toFixed(1)} sd from ${accepted}.`
      : undefined;
  }

  accept(value: number, score: number): void {
    const { n } = this.accepted;
    this.accepted.add(value);
    this.value = n === 0 ? value : this.value + score * (value - this.value);
    const grown = 0.9 * this.confidence + 0.1 * FIRST_CONFIDENCE + 0.05;
    this.confidence = n === 0 ? FIRST_CONFIDENCE : Math.min(MOST_CONFIDENCE, grown);
  }
}

export class Consolidation implements MemoryStore {
  private readonly pooled = new Map<string, Consolidated>();
  /** With `byContext`, what was measured under one condition alone. It outranks the pooled value. */
  private readonly steady = new Map<string, Consolidated>();

  constructor(
    private readonly choice: Extract<MemoryChoice, { kind: 'consolidation' }>,
    private readonly world: ScienceId,
    private readonly method: Method,
  ) {}

  absorb({ trials, score }: Experience): Lesson {
    const { minScore, zLimit, byContext } = this.choice;
    const { values = {}, own = null, isTable = false } = this.method.pool(trials) ?? {};
    const store = byContext && own ? this.steady : this.pooled;
    const observed: Estimates = {};
    let rejected: string | undefined;

    for (const [name, value] of Object.entries(values)) {
      if (byContext && own && !own.includes(name)) continue;
      observed[name] = guess(value, this.episodeVariance(name));
      const belief = store.get(name) ?? new Consolidated();
      const objection =
        (score ?? 0) < minScore
          ? `The episode scored under ${minScore}, so it was not merged.`
          : belief.objectionTo(value, isTable ? 0 : zLimit);
      if (name === SCIENCES[this.world].target) rejected = objection;
      if (objection) continue;
      belief.accept(value, score ?? 0);
      store.set(name, belief);
    }
    return { observed, ...(rejected && { rejected }), held: this.estimates(), deltas: [] };
  }

  estimates(): Estimates {
    const guesses = [...this.pooled, ...this.steady].map(([name, { value, strength }]) => {
      return [name, guess(value, (this.episodeVariance(name) * BASE_STRENGTH) / strength)] as const;
    });
    return Object.fromEntries(guesses);
  }

  entries(): Entry[] {
    return [];
  }

  /** The design keeps no error bar, so an episode is taken to be good to half the tolerance. */
  private episodeVariance(name: string): number {
    return (parameterOf(this.world, name).tolerance / 2) ** 2;
  }
}
