import { sorted } from '../../../../core/schema/json';
import { toggled } from '../symbolic/calls';
import type { Transition, Dynamics, Mutate } from '../symbolic/simulation';
import type { Navigation } from './state';

function flip(state: Navigation, condition: string): Navigation {
  return { ...state, holds: toggled(state.holds, condition) };
}

function setSwitch(state: Navigation, id: string, on: boolean): Transition<Navigation> {
  const node = state.layout.switches.get(id);
  if (node === undefined) return { reason: 'unknown_switch' };
  if (node !== state.node) return { reason: 'switch_not_here' };
  if (state.holds.has(`switch_on(${id})`) === on) return { reason: 'already_in_state' };
  return { next: flip(state, `switch_on(${id})`) };
}

/** The door with the lowest index between the present node and another. */
export function doorTo({ layout, node }: Navigation, other: string): string | undefined {
  const pair = sorted([node, other]).join();
  return [...layout.doors].find(([, { ends }]) => ends.join() === pair)?.[0];
}

const flipSwitch: Mutate<Navigation> = (state, random) =>
  flip(state, `switch_on(${random.choice(sorted(state.layout.switches.keys()))})`);

const flipLock: Mutate<Navigation> = (state, random) =>
  flip(state, `unlocked(${random.choice(sorted(state.layout.doors.keys()))})`);

export const navigationDynamics: Dynamics<Navigation> = {
  isWon: (state) => state.arrived,
  settle: (state) => (state.node === state.layout.goal ? { ...state, arrived: true } : state),
  mutations: { common: flipSwitch, rare: flipLock, high: () => [flipLock, flipSwitch] },
  verbs: {
    move(state, { target: node }) {
      const { nodes, map } = state.layout;
      if (!nodes.includes(node)) return { reason: 'unknown_node', missing: [node] };
      if (!map.neighbours(state.node).includes(node)) {
        const door = doorTo(state, node);
        if (door === undefined) return { reason: 'nonexistent_edge' };
        if (!state.holds.has(`unlocked(${door})`))
          return { reason: 'door_locked', missing: [door] };
      }
      return { next: { ...state, node, holds: new Set(state.holds).add(`visited(${node})`) } };
    },
    pick(state, { target: key }) {
      const home = state.layout.keys.get(key);
      if (home === undefined) return { reason: 'unknown_key' };
      if (state.holds.has(`hold(${key})`)) return { reason: 'already_held' };
      if (home !== state.node) return { reason: 'key_not_here' };
      return { next: flip(state, `hold(${key})`) };
    },
    drop(state, { target: key }) {
      if (!state.holds.has(`hold(${key})`)) return { reason: 'not_holding' };
      return { next: flip(state, `hold(${key})`) };
    },
    turn_on: (state, { target }) => setSwitch(state, target, true),
    turn_off: (state, { target }) => setSwitch(state, target, false),
    unlock(state, { target }) {
      const door = state.layout.doors.get(target);
      if (door === undefined) return { reason: 'unknown_door' };
      if (state.holds.has(`unlocked(${target})`)) return { reason: 'already_unlocked' };
      const missing = door.conditions.filter((condition) => !state.holds.has(condition));
      if (missing.length > 0) return { reason: 'missing_precondition', missing };
      if (!door.ends.includes(state.node)) return { reason: 'not_at_door' };
      return { next: flip(state, `unlocked(${target})`) };
    },
    inspect(state, { target }) {
      const { nodes, keys, switches, doors } = state.layout;
      const exists =
        nodes.includes(target) || [keys, switches, doors].some((ids) => ids.has(target));
      return exists ? { next: state } : { reason: 'unknown_object' };
    },
  },
};
