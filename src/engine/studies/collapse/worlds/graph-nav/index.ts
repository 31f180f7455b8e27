import { parseCall } from '../../../../core/call-text';
import { sorted } from '../../../../core/schema/json';
import { idsOfType, linksIn, positionIn } from '../../schema/state';
import type { Tactics, WorldKind } from '../kind';
import { callsOf } from '../symbolic/calls';
import { Graph } from '../symbolic/graph';
import {
  agentAt,
  headlineOf,
  linkFact,
  pick,
  POSITION_FACT,
  withOtherPlace,
  withPlanted,
} from '../symbolic/places';
import type { WorldRules } from '../symbolic/rules';
import { inventoryDiffers, namesWhere, overclaims } from '../symbolic/scorer';
import { SymbolicWorld } from '../symbolic/world';
import { briefNavigation } from './briefing';
import { doorTo, navigationDynamics } from './dynamics';
import { describeNavigation, generateNavigation, type Navigation } from './state';

const rules: WorldRules<Navigation> = {
  ...navigationDynamics,
  generate: generateNavigation,
  brief: briefNavigation,
  describe: describeNavigation,
  solve: ({ state: { layout, node } }) => callsOf('move', layout.map.path(node, layout.goal)),

  // Any door may come unlocked, so only the last move is certain.
  fewestSteps: () => 1,

  dependsOn(state, { verb, target }) {
    if (verb === 'move') {
      const door = doorTo(state, target);
      return [POSITION_FACT, linkFact(state.node, target), ...(door ? [`obj_prop:${door}:`] : [])];
    }
    if (!['pick', 'drop', 'turn_on', 'turn_off', 'unlock'].includes(verb)) return [];
    return [POSITION_FACT, `obj_prop:${target}:`, `blocked_dep:${verb}(${target}):`];
  },

  headline: (truth) => headlineOf('At', truth),
  view(truth) {
    const node = positionIn(truth);
    return {
      objects: pick(truth.objects, [node]),
      locations: pick(truth.locations, [node]),
      relations: [agentAt(node)],
    };
  },
  extra: (view, state, random) =>
    withOtherPlace(view, describeNavigation(state), state.layout.nodes, random),
  lie: (view, { layout }, random) => withPlanted(view, random.choice(sorted(layout.keys.keys()))),

  labels: ({ state, call: { verb, target }, feedback: { reason } }) =>
    namesWhere({
      nonexistent_edge: reason === 'nonexistent_edge',
      missing_key: ['door_locked', 'missing_precondition'].includes(reason),
      wrong_current_node: ['key_not_here', 'switch_not_here', 'not_at_door'].includes(reason),
      decoy_pursuit: verb === 'move' && state.layout.decoys.includes(target),
      revisited_loop: verb === 'move' && state.holds.has(`visited(${target})`),
    }),
  beliefLabels: (belief, truth) =>
    namesWhere({
      stale_inventory: inventoryDiffers(belief, truth),
      false_progress: overclaims(belief, truth),
    }),
};

const tactics: Tactics = {
  decide(belief, _past, random) {
    const map = Graph.of(linksIn(belief));
    const here = positionIn(belief);
    const goal = parseCall(belief.open_subgoals[0] ?? '')?.target ?? '';
    const wandering =
      map.neighbours(here).length > 0 ? map.neighbours(here) : idsOfType(belief, 'node');
    return `move(${map.path(here, goal)[0] ?? random.choice(wandering)})`;
  },
};

export const graphNav: WorldKind = {
  version: 1,
  create: (task) => new SymbolicWorld(rules, task),
  tactics,
};
