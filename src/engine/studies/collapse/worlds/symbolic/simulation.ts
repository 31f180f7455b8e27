import { parseCall, type ParsedCall } from '../../../../core/call-text';
import type { Random } from '../../../../core/random';
import type { Feedback } from '../../../../core/schema/events';
import { own, sorted } from '../../../../core/schema/json';
import type { Mutation } from '../../schema/task';

/** The next state, or why the action is invalid. */
export type Transition<State> = { next: State } | { reason: string; missing?: string[] };

export type Mutate<State> = (state: State, random: Random) => State;

/** How a world's state changes. */
export interface Dynamics<State> {
  isWon(state: State): boolean;
  /** For worlds in which an episode can end badly before its steps run out. */
  isLost?(state: State): boolean;

  verbs: Record<string, (state: State, call: ParsedCall) => Transition<State>>;
  mutations: {
    common: Mutate<State>;
    rare: Mutate<State>;
    /** What `high` chooses from at every step. */
    high(state: State): Mutate<State>[];
  };
  /** Runs last in each step. */
  settle?(state: State): State;
}

/** A world's state moving through time. Forking it is how a solver looks ahead. */
export class Simulation<State> {
  constructor(
    private readonly dynamics: Dynamics<State>,
    private readonly mutation: Mutation,
    private readonly random: Random,
    public state: State,
  ) {}

  fork(): Simulation<State> {
    return new Simulation(this.dynamics, this.mutation, this.random.copy(), this.state);
  }

  /** Plays one step. The world mutates even after an invalid action. */
  play(action: string): Feedback {
    const attempt = this.attempt(parseCall(action));
    if ('next' in attempt) this.state = attempt.next;
    this.mutate();
    this.state = this.dynamics.settle?.(this.state) ?? this.state;
    if ('next' in attempt) return { valid: true, reason: '', missing: [] };
    return { valid: false, reason: attempt.reason, missing: sorted(attempt.missing ?? []) };
  }

  private attempt(call: ParsedCall | null): Transition<State> {
    if (call?.verb === 'noop') return { next: this.state };
    const verb = call && own(this.dynamics.verbs, call.verb);
    return verb ? verb(this.state, call) : { reason: 'parse_error' };
  }

  private mutate(): void {
    const { mutation, random } = this;
    const { common, rare, high } = this.dynamics.mutations;
    const apply = (event: Mutate<State>): void => {
      this.state = event(this.state, random);
    };
    if (mutation === 'static') return;
    if (mutation === 'high') return apply(random.choice(high(this.state)));
    if (random.fraction() < 0.2) apply(common);
    if (mutation === 'medium' && random.fraction() < 0.05) apply(rare);
  }
}
