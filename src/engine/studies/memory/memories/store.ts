import type { Delta, Entry, Estimates } from '../../../core/schema/entry';
import type { Lesson } from '../../../core/schema/lesson';
import type { ExperimentPolicy } from '../schema/arm';
import type { Trial } from '../schema/science';

/** One scored episode, as a memory gets it. */
export interface Experience {
  /** Its number in the run, and its place in the sequence. */
  episode: number;
  position: number;
  isPractice?: boolean;
  trials: Trial[];
  score: number | null;
  /** The way of exploring, if the agent chose it and is to learn from how it went. */
  way?: ExperimentPolicy;
  /** What a model made of it, for a memory that has one look back. */
  advice: Delta[];
}

/** What a sequence keeps between its episodes. The same experiences always leave it the same. */
export interface MemoryStore {
  absorb(experience: Experience): Lesson;
  /** What it has to tell an agent about the world's parameters. */
  estimates(): Estimates;
  /** Oldest first. */
  entries(): Iterable<Entry>;
}
