import { group } from 'd3';
import type { Random } from '../../../../core/random';
import type { BoundedSpec } from '../../schema/agent';
import type { Fact } from './facts';

const LOOKUPS_WHEN_FULL = 4;

/** The facts in mind. Within its capacity it is flawless; it knows nothing of SC or DD. */
export class WorkingSet {
  private readonly held = new Map<string, Fact>();

  constructor(
    private readonly limits: BoundedSpec,
    private readonly random: Random,
  ) {}

  get facts(): Fact[] {
    return [...this.held.values()];
  }

  get(slot: string): Fact | undefined {
    return this.held.get(slot);
  }

  put(fact: Fact): void {
    this.held.set(fact.slot, fact);
  }

  /** Takes in as many of these as there is room for, and a few more, which will push others out. */
  lookUp(facts: Fact[]): void {
    const room = Math.max(0, this.limits.capacity - this.held.size);
    const size = Math.min(facts.length, room + LOOKUPS_WHEN_FULL);
    for (const fact of this.random.sample(facts, size)) this.put(fact);
  }

  /** Takes these in at the cost of others. */
  putAll(facts: Fact[]): void {
    for (const { slot } of facts) this.held.delete(slot);
    const kept = [...new Map(facts.map((fact) => [fact.slot, fact])).values()].slice(
      0,
      this.limits.capacity,
    );
    this.evict(kept.length);
    for (const fact of kept) this.put(fact);
  }

  /** Forgets at random until the facts fit, with `spare` room left. A forgotten fact may leave its value in a similar one. */
  evict(spare = 0): void {
    const { held, random } = this;
    const excess = held.size + spare - this.limits.capacity;
    if (excess <= 0) return;
    const forgotten = random.sample(this.facts, excess);
    for (const { slot } of forgotten) held.delete(slot);

    const families = group(held.values(), ({ family }) => family);
    for (const { family, value } of forgotten) {
      if (random.fraction() >= this.limits.mixups) continue;
      const similar = families.get(family);
      if (similar) this.put({ ...random.choice(similar), value });
    }
  }
}
