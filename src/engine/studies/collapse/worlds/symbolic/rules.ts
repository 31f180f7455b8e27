import type { ParsedCall } from '../../../../core/call-text';
import type { Briefing } from '../../../../core/contracts';
import type { Random } from '../../../../core/random';
import type { Feedback } from '../../../../core/schema/events';
import type { WorldState } from '../../schema/state';
import type { Mutation, Task } from '../../schema/task';
import type { Search } from './probes';
import type { Simulation, Dynamics } from './simulation';

/** Adds one piece of noise to a view. */
export type Distort<State> = (view: WorldState, state: State, random: Random) => WorldState;

/** What one world adds to the shared machinery. Every function is pure, given its random stream. */
export interface WorldRules<State> extends Dynamics<State> {
  generate(task: Task, random: Random): State;
  brief(state: State): Briefing<WorldState>;
  describe(state: State): WorldState;

  /** The observation's text, before the part about the last action. */
  headline(truth: WorldState, state: State): string;
  /** What a noisy observation shows besides the inventory and the subgoals. */
  view(truth: WorldState, state: State): Partial<WorldState>;
  /** For a world that keeps what it has shown: the state after a full look. */
  refresh?(state: State): State;
  extra: Distort<State>;
  lie: Distort<State>;

  labels(step: { state: State; call: ParsedCall; feedback: Feedback }): string[];
  /** For a world that hides things: the search that a step was, if it failed where one could be. */
  searchOf?(step: { state: State; call: ParsedCall; feedback: Feedback }): Search | undefined;
  beliefLabels(belief: WorldState, truth: WorldState): string[];
  /** The facts that a call depends on. One that ends in `:` or `=` stands for all that start so. */
  dependsOn(state: State, call: ParsedCall): string[];

  /** May play on the simulation, which is a copy. */
  solve(simulation: Simulation<State>): string[];
  /** Must never exceed the length of a shortest plan, whatever the mutations to come. */
  fewestSteps(state: State, mutation: Mutation): number;
}
