import type { Lesson } from '../../../core/schema/lesson';
import {
  guessText,
  parameterOf,
  SCIENCES,
  type Estimates,
  type ScienceId,
  type Trial,
} from '../schema/science';
import type { Delta, Entry } from '../../../playbook/schema/playbook';

/** One scored episode, as a memory gets it. */
export interface Experience {
  /** Its number in the run, and its place in the sequence. */
  episode: number;
  position: number;
  trials: Trial[];
  score: number | null;
  /** What a model made of it, for a memory that has one look back. */
  advice: Delta[];
}

/** What a sequence keeps between its episodes. The same experiences always leave it the same. */
export interface Keeper {
  absorb(experience: Experience): Lesson;
  /** What it has to tell an agent about the world's parameters. */
  estimates(): Estimates;
  /** Oldest first. */
  entries(): Iterable<Entry>;
}

/** One line for each of the world's parameters that has an estimate. */
export function estimateLines(estimates: Estimates, world: ScienceId): string[] {
  return Object.keys(SCIENCES[world].parameters).flatMap((name) => {
    const [estimate, parameter] = [estimates[name], parameterOf(world, name)];
    return estimate ? `${parameter.title}: ${guessText(estimate, parameter)}` : [];
  });
}

/** Ids in the style of official ACE, numbered on from those that are taken. */
export class Numbering {
  private last: number;

  constructor(taken: Iterable<string>) {
    this.last = [...taken].reduce(
      (most, id) => Math.max(most, Number(/\d{1,9}$/.exec(id) ?? 0)),
      0,
    );
  }

  next(slug: string): string {
    return `${slug}-${String(++this.last).padStart(5, '0')}`;
  }
}
