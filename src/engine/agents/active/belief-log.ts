import type { Agent, Emit } from '../../core/contracts';
import type { Json } from '../../schema/json';
import { diff } from '../../schema/patch';

/**
 * The loop records a belief with a proposal, but this agent also states one before it asks a question.
 * Each is stored as a change from the last, so all of an episode's must pass through here.
 */
export class BeliefLog {
  private last: Json = null;

  constructor(private readonly emit: Emit) {}

  record(belief: Json): void {
    this.emit({ type: 'belief', belief: diff(this.last, belief) });
    this.last = belief;
  }

  /** The same agent, with the beliefs of its proposals recorded here and not by the loop. */
  recording(agent: Agent): Agent {
    return {
      turn: async (situation) => {
        const turn = await agent.turn(situation);
        if ('stop' in turn || turn.belief === undefined) return turn;
        this.record(turn.belief);
        return { ...turn, belief: undefined };
      },
    };
  }
}
