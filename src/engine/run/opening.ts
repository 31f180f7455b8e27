import type { Agent, World } from '../core/contracts';
import type { Json } from '../core/schema/json';
import type { Branch } from './schema/run';

/** Repeats a recorded opening at no cost, then hands over to another agent. */
export function afterOpening<State extends Json>(
  { opening, correctBelief }: Branch,
  successor: Agent<State>,
  world: World<State>,
  readBelief: (recorded: Json) => State,
): Agent<State> {
  return {
    async turn(situation) {
      const recorded = opening[situation.step];
      if (recorded) {
        successor.witness?.(situation);
        const belief = recorded.belief === null ? undefined : readBelief(recorded.belief);
        return { action: recorded.action, belief };
      }
      if (situation.step === opening.length && situation.denials.length === 0) {
        const inherited = correctBelief ? world.look().truth : opening.at(-1)?.belief;
        if (inherited) successor.adopt?.(readBelief(inherited), correctBelief);
      }
      return successor.turn(situation);
    },
  };
}
