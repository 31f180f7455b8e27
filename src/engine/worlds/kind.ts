import type { PastAction, World } from '../core/contracts';
import type { Random } from '../core/random';
import type { Blocker, WorldState } from '../schema/state';
import type { Task } from '../schema/task';

/** What a simulated agent recalls of its own doings. */
export interface Trail {
  visited: ReadonlySet<string>;
  /** Why the action was last refused in that place, if it was. */
  refusal(action: string, place: string): unknown;
  last: PastAction | undefined;
  observationText: string;
}

/** How to play a world well from a belief. It never sees the truth, so a wrong belief misleads it. */
export interface Tactics {
  /** What the rules imply is blocked, for worlds whose objects state their conditions. */
  blockers?(belief: WorldState, trail: Trail): Blocker[];
  decide(belief: WorldState, trail: Trail, random: Random): string;
}

export interface WorldKind {
  /** Raise it whenever scores stop being comparable. */
  version: number;
  create(task: Task): World<WorldState>;
  tactics: Tactics;
}
