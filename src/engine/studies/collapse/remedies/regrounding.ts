import type { Agent } from '../../../core/contracts';
import type { WorldState } from '../schema/state';
import { LOOK } from '../worlds/symbolic/calls';

/** Spends a step on a full look after each failed action, and after `every` actions without one. */
export function regrounded(agent: Agent<WorldState>, every: number): Agent<WorldState> {
  return {
    adopt: agent.adopt?.bind(agent),
    witness: agent.witness?.bind(agent),
    async turn(situation) {
      const { history } = situation;
      const since = history.length - 1 - history.findLastIndex(({ action }) => action === LOOK);
      const isDue = since >= every || history.at(-1)?.feedback.valid === false;
      return isDue ? { action: LOOK, claims: { turns: 0 } } : agent.turn(situation);
    },
  };
}
