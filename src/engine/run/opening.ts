import type { Agent, World } from '../core/contracts';
import { sameJson, type Json } from '../core/schema/json';
import type { Branch } from './schema/run';

/**
 * Repeats a recorded opening at no cost, then hands over to another agent. The episode's own simulated agent
 * takes every turn of the opening too, because its memory and its random draws are more than its belief.
 */
export function afterOpening<State extends Json>(
  { opening, correctBelief, sameAgent }: Branch,
  successor: Agent<State>,
  world: World<State>,
  readBelief: (recorded: Json) => State,
): Agent<State> {
  return {
    async turn(situation) {
      const recorded = opening[situation.step];
      if (recorded) {
        const action =
          (sameAgent && recorded.denied?.[situation.denials.length]) ?? recorded.action;
        if (sameAgent) {
          const own = await successor.turn(situation);
          if ('action' in own && sameJson(own.action, action)) return own;
        } else successor.witness?.(situation);
        const belief = recorded.belief === null ? undefined : readBelief(recorded.belief);
        return { action, belief };
      }
      if (situation.step === opening.length && situation.denials.length === 0) {
        const inherited = correctBelief ? world.look().truth : !sameAgent && opening.at(-1)?.belief;
        if (inherited) successor.adopt?.(readBelief(inherited), correctBelief);
      }
      return successor.turn(situation);
    },
  };
}
