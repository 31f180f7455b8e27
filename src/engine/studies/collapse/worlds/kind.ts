import type { ParsedCall } from '../../../core/call-text';
import type { Briefing, PastAction, World } from '../../../core/contracts';
import type { Random } from '../../../core/random';
import type { Rule } from '../../../gate/schema/rules';
import type { ToolCall } from '../../../gate/schema/tools';
import type { Blocker, WorldState } from '../schema/state';
import type { Task } from '../schema/task';

/** What a simulated agent recalls of its own doings. */
export interface AgentPast {
  visited: ReadonlySet<string>;
  /** Why the action was last refused in that place, if it was. */
  refusal(action: string, place: string): unknown;
  last: PastAction | undefined;
  observationText: string;
}

/** How to play a world well from a belief. It never sees the truth, so a wrong belief misleads it. */
export interface Tactics {
  /** What the rules imply is blocked, for worlds whose objects state their conditions. */
  blockers?(belief: WorldState, past: AgentPast): Blocker[];
  decide(belief: WorldState, past: AgentPast, random: Random): string;
}

/** One id that a call needs. `found` holds the ids of the stage's earlier needs, by name. */
export interface Need {
  name: string;
  /** Everything of the right kind. Which of them fits is for an agent to say. */
  candidates: string[];
  /** The action that brings the candidates into view, if that takes one. */
  read?(found: ReadonlyMap<string, string>): string | undefined;
  /** A small task whose winning action names the one of these ids that fits. */
  search(ids: string[], found: ReadonlyMap<string, string>): WorldState;
}

/** One call of a task. */
export interface Stage {
  name: string;
  verb: string;
  /** Each comes after those that it depends on. */
  needs: Need[];
  /** A small task whose winning action is the call itself: all of its conditions, and just these ids. */
  together(ids: string[]): WorldState;
}

/** What remedies know of how a world's calls bind ids. Like tactics, it is never given the truth. */
export interface Wiring {
  /** A call with its arguments by name, as the gate takes it. Undefined for one that changes nothing. */
  writeOf(call: ParsedCall): ToolCall | undefined;
  /** The preconditions that the briefing states, for the gate. */
  rules(known: WorldState): Rule[];
  nextStage(known: WorldState): Stage | undefined;
  /** All ids that a call could bind. */
  resourcesIn(known: WorldState): string[];
  brief(slice: WorldState): Briefing<WorldState>;
  /** Where a call is more than its ids: what to do once a slice has named those. */
  complete?(action: string, known: WorldState): string;
  /** There, how a simulated agent plays a slice. */
  tactics?: Tactics;
}

export interface WorldKind {
  /** Raise it whenever scores stop being comparable. */
  version: number;
  create(task: Task): World<WorldState>;
  tactics: Tactics;
  wiring?: Wiring;
}
