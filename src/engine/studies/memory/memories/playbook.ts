import { applyDelta, type Delta, type Entry, type Estimates } from '../../../core/schema/entry';
import type { Lesson } from '../../../core/schema/lesson';
import { Combination, estimateLines } from '../../../playbook/estimates';
import { Numbering } from '../../../playbook/numbering';
import type { ScienceId } from '../../../playbook/schema/parameters';
import type { Trial } from '../schema/science';
import { lessonFrom, type RatedObservation } from './observations';
import type { Experience, MemoryStore } from './store';

export function observationText(estimates: Estimates, world: ScienceId): string {
  return estimateLines(estimates, world).join('; ') || 'Nothing was measured.';
}

/** Keeps every observation, and whatever a model advises. Nothing is ever dropped. */
export class PlaybookMemory implements MemoryStore {
  private readonly kept: Map<string, Entry>;
  private readonly numbering: Numbering;

  constructor(
    private readonly world: ScienceId,
    private readonly observe: (trials: Trial[]) => RatedObservation[],
    private readonly combination: Combination,
    start: Entry[],
  ) {
    this.kept = new Map(start.map((entry) => [entry.id, entry]));
    this.numbering = new Numbering(this.kept.keys());
    for (const entry of start) combination.add(entry);
  }

  absorb({ episode, trials, score, advice }: Experience): Lesson {
    const observations = this.observe(trials);
    const entries = observations.map((observation): Entry => ({
      id: this.numbering.next('obs'),
      section: 'observations',
      text: observationText(observation.estimates, this.world),
      origin: 'measured',
      helpful: 0,
      harmful: 0,
      ...observation,
      ...(score !== null && { score }),
      from: { episode },
    }));
    for (const entry of entries) this.combination.add(entry);
    const deltas = [...entries.map((entry): Delta => ({ op: 'add', entry })), ...advice];
    for (const delta of deltas) applyDelta(this.kept, delta);
    return { ...lessonFrom(observations, this.world), held: this.estimates(), deltas };
  }

  estimates(): Estimates {
    return this.combination.estimates();
  }

  entries(): Iterable<Entry> {
    return this.kept.values();
  }
}
