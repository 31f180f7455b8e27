import type { Domain } from './types';

/** Episodes in flight may run ahead of the largest win, but by no more than two doublings. */
const MOST_AHEAD = 4;

/** Works up a wide range of sizes by doubling, so that the dear ones are played only by an agent that earns them. */
export class Climb {
  /** Until its first loss there is no boundary to look for, and each pick should be the ceiling. */
  isUnbeaten = true;
  private largestWon = 0;

  constructor(private readonly range: Domain['sc']) {}

  observe(sc: number, success: boolean): void {
    if (success) this.largestWon = Math.max(this.largestWon, sc);
    else this.isUnbeaten = false;
  }

  /** The largest size to pick next. `largestTried` counts episodes in flight, and is 0 at first. */
  ceiling(largestTried: number): number {
    const [smallest, largest] = this.range;
    const earned = Math.max(2 * smallest, (this.isUnbeaten ? MOST_AHEAD : 2) * this.largestWon);
    return Math.max(smallest, Math.min(2 * largestTried, earned, largest));
  }
}
