import type { Briefing } from '../../../../core/contracts';
import { toolOf } from '../../../../core/schema/conversation';
import { sorted } from '../../../../core/schema/json';
import { EMPTY_STATE, type WorldState } from '../../schema/state';
import { callsOf } from '../symbolic/calls';
import { describeNavigation, type Navigation } from './state';

const RULES = `You stand on a node of a graph. You win by reaching the goal node.

Actions:
- move(node): follow an edge, or go through an unlocked door.
- pick(key): pick up a key that is on your node. drop(key) sends it back to where it was.
- turn_on(switch), turn_off(switch): the switch must be on your node, and not already in that state.
- unlock(door): you must be at one of its two ends, and all of its conditions must hold.
- inspect(thing), noop: change nothing.

Conditions: hold(key) means that you carry it; switch_on(switch) that it is on now; visited(node) that you have been there at some time.

Switches and doors may change by themselves between steps. An observation may show only your node.`;

const TOOLS = [
  toolOf('move', 'Follow an edge, or go through an unlocked door.', ['node']),
  toolOf('pick', 'Pick up a key on your node.', ['key']),
  toolOf('drop', 'Send a key back to where it was.', ['key']),
  toolOf('turn_on', 'Turn on a switch on your node.', ['switch']),
  toolOf('turn_off', 'Turn off a switch on your node.', ['switch']),
  toolOf('unlock', 'Unlock a door at your node whose conditions all hold.', ['door']),
  toolOf('inspect', 'Look at a thing, which changes nothing.', ['thing']),
  toolOf('noop', 'Wait for a step.', []),
];

export function briefNavigation(state: Navigation): Briefing<WorldState> {
  const { nodes, map, keys, switches, doors } = state.layout;
  const needs = Array.from(
    doors,
    ([id, { ends, conditions }]) =>
      `- ${id}, between ${ends.join(' and ')}: ${conditions.join(', ')}`,
  );
  const objects = Object.entries(describeNavigation(state).objects).map(
    ([id, { type }]) => [id, { type, props: {} }] as const,
  );
  return {
    rules: RULES,
    tools: TOOLS,
    verbs: {
      move: ['node'],
      pick: ['key'],
      drop: ['key'],
      turn_on: ['switch'],
      turn_off: ['switch'],
      unlock: ['door'],
      inspect: ['thing'],
      noop: [],
    },
    facts: `Each node and the nodes that it has an edge to:\n${map.describe(nodes)}\nEach door and its conditions:\n${needs.join('\n')}`,
    known: { ...EMPTY_STATE, objects: Object.fromEntries(objects), relations: map.relations },
    actions: sorted([
      'noop',
      ...callsOf('move', nodes),
      ...['pick', 'drop'].flatMap((verb) => callsOf(verb, keys.keys())),
      ...['turn_on', 'turn_off'].flatMap((verb) => callsOf(verb, switches.keys())),
      ...callsOf('unlock', doors.keys()),
      ...callsOf(
        'inspect',
        objects.map(([id]) => id),
      ),
    ]),
  };
}
