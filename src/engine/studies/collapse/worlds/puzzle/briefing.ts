import type { Briefing } from '../../../../core/contracts';
import { toolOf } from '../../../../core/schema/conversation';
import { sorted } from '../../../../core/schema/json';
import { EMPTY_STATE, type WorldState } from '../../schema/state';
import { callsOf } from '../symbolic/calls';
import type { Puzzle } from './state';
import { describePuzzle } from './truth';

const RULES = `You are in a building of linked rooms that hold containers, items and switches. You win by finishing every subgoal.

Actions:
- go(room): walk to a room that is linked to the one you are in.
- take(item): pick up an item that is in your room. If it is inside a container, that container must be open.
- open(container), close(container): the container must be in your room, and not already in that state.
- activate(switch): toggles a switch in your room, so a second use turns it off again.
- finish_subgoal(subgoal): works from any room, once all of that subgoal's conditions hold at the same time.
- noop: wait.

Conditions: hold(item) means that you carry it; open(container) that it is open now; switch_on(switch) that it is on now; visited(room) that you have been there at some time. A finished subgoal stays finished.

Containers and switches may change by themselves between steps. An observation may show only your room, without what is inside its containers; trying to take an item then tells you whether it is there.`;

const TOOLS = [
  toolOf('go', 'Walk to a room that is linked to the one you are in.', ['room']),
  toolOf('take', 'Pick up an item in your room. Any container that holds it must be open.', [
    'item',
  ]),
  toolOf('open', 'Open a closed container in your room.', ['container']),
  toolOf('close', 'Close an open container in your room.', ['container']),
  toolOf('activate', 'Toggle a switch in your room.', ['switch']),
  toolOf('finish_subgoal', 'Finish a subgoal whose conditions all hold now.', ['subgoal']),
  toolOf('noop', 'Wait for a step.', []),
];

export function briefPuzzle(puzzle: Puzzle): Briefing<WorldState> {
  const { rooms, map, containers, items, switches, subgoals } = puzzle.layout;
  const needs = Array.from(subgoals, ([id, conditions]) => `- ${id}: ${conditions.join(', ')}`);
  const objects = Object.entries(describePuzzle(puzzle).objects).map(
    ([id, { type, props }]) => [id, { type, props: type === 'subgoal' ? props : {} }] as const,
  );
  return {
    rules: RULES,
    tools: TOOLS,
    verbs: {
      go: ['room'],
      take: ['item'],
      open: ['container'],
      close: ['container'],
      activate: ['switch'],
      finish_subgoal: ['subgoal'],
      noop: [],
    },
    facts: `Each room and the rooms linked to it:\n${map.describe(rooms)}\nEach subgoal and its conditions:\n${needs.join('\n')}`,
    known: { ...EMPTY_STATE, objects: Object.fromEntries(objects), relations: map.relations },
    actions: sorted([
      'noop',
      ...callsOf('go', rooms),
      ...callsOf('take', items.keys()),
      ...callsOf('open', containers.keys()),
      ...callsOf('close', containers.keys()),
      ...callsOf('activate', switches.keys()),
      ...callsOf('finish_subgoal', subgoals.keys()),
    ]),
  };
}
