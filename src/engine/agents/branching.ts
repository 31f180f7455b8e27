import type { Agent, World } from '../core/contracts';
import type { Branch } from '../schema/run';
import { normaliseState, type WorldState } from '../schema/state';

/** Repeats a recorded opening at no cost, then hands over to another agent. */
export function afterOpening(
  { opening, correctBelief }: Branch,
  successor: Agent<WorldState>,
  world: World<WorldState>,
): Agent<WorldState> {
  return {
    async turn(situation) {
      const recorded = opening[situation.step];
      if (recorded) {
        const belief = recorded.belief === null ? undefined : normaliseState(recorded.belief);
        return { action: recorded.action, belief };
      }
      if (situation.step === opening.length && situation.denials.length === 0) {
        const inherited = correctBelief ? world.look().truth : opening.at(-1)?.belief;
        if (inherited) successor.adopt?.(normaliseState(inherited), correctBelief);
      }
      return successor.turn(situation);
    },
  };
}
