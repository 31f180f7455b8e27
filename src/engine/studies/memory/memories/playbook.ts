import { sort } from 'd3';
import {
  applyDelta,
  tierOf,
  TIERS,
  type Delta,
  type Entry,
  type Estimates,
} from '../../../core/schema/entry';
import type { Lesson } from '../../../core/schema/lesson';
import { Combination, observationText } from '../../../playbook/estimates';
import { Numbering } from '../../../playbook/numbering';
import type { ScienceId } from '../../../playbook/schema/parameters';
import type { Trial } from '../schema/science';
import { exploringLesson } from './exploring';
import { lessonFrom, type RatedObservation } from './observations';
import type { Experience, MemoryStore } from './store';

export interface PlaybookSettings {
  observe(trials: Trial[]): RatedObservation[];
  combine: 'mean' | 'median';
  maxObservations?: number;
  start: Entry[];
}

const rankOf = ({ reliability }: Entry): number => TIERS.indexOf(tierOf(reliability?.value ?? 0));

/** Keeps every observation, and whatever a model advises. One that is past the cap is retired, and never deleted. */
export class PlaybookMemory implements MemoryStore {
  private readonly kept: Map<string, Entry>;
  private readonly numbering: Numbering;
  private combination: Combination;

  constructor(
    private readonly world: ScienceId,
    private readonly settings: PlaybookSettings,
  ) {
    this.kept = new Map(settings.start.map((entry) => [entry.id, entry]));
    this.numbering = new Numbering(this.kept.keys());
    this.combination = new Combination(settings.combine, settings.start);
  }

  absorb({ episode, trials, score, way, advice }: Experience): Lesson {
    const observations = this.settings.observe(trials);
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
    if (way) entries.push(exploringLesson(way, this.world, observations, this.kept));
    const deltas = [...entries.map((entry): Delta => ({ op: 'add', entry })), ...advice];
    for (const delta of deltas) applyDelta(this.kept, delta);
    deltas.push(...this.retireSurplus());
    return { ...lessonFrom(observations, this.world), held: this.estimates(), deltas };
  }

  estimates(): Estimates {
    return this.combination.estimates();
  }

  entries(): Iterable<Entry> {
    return this.kept.values();
  }

  /** As the source project does: by tier, then by score, and of equals the older stays. */
  private retireSurplus(): Delta[] {
    const { maxObservations, combine } = this.settings;
    if (maxObservations === undefined) return [];
    const inUse = [...this.kept.values()].filter(({ estimates, retired }) => estimates && !retired);
    const surplus = sort(inUse, rankOf, ({ score = 0 }) => -score).slice(maxObservations);
    const deltas = surplus.map(({ id }): Delta => ({ op: 'retire', id }));
    for (const delta of deltas) applyDelta(this.kept, delta);
    this.combination = new Combination(combine, this.kept.values());
    return deltas;
  }
}
