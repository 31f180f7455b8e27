import type { Agent, World } from './contracts';
import type { Random } from './random';
import type { Action } from './schema/events';
import type { Json } from './schema/json';

/** Must win. The one agent that is handed the world itself. */
export function oracleAgent<State extends Json>(world: World<State>): Agent<State> {
  let plan: Action[] | undefined;
  return {
    async turn({ denials }) {
      if (plan === undefined || denials.length > 0) plan = world.solve();
      const action = plan.shift();
      if (action === undefined) return { stop: { status: 'failure', cause: 'gave-up' } };
      return { action, belief: world.look().truth };
    },
  };
}

/** Must lose. */
export function idleAgent<State extends Json>(): Agent<State> {
  return { turn: async () => ({ action: 'noop' }) };
}

/** Shows what chance alone achieves. */
export function randomAgent<State extends Json>(actions: string[], random: Random): Agent<State> {
  return { turn: async () => ({ action: random.choice(actions) }) };
}
