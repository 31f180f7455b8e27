import { sorted } from '../../../../core/schema/json';
import { toggled } from '../symbolic/calls';
import type { Transition, Dynamics, Mutate } from '../symbolic/simulation';
import { containerOf, openSubgoals, roomOf, unmetConditions, type Puzzle } from './state';

function flip(puzzle: Puzzle, condition: string): Puzzle {
  return { ...puzzle, holds: toggled(puzzle.holds, condition) };
}

function setLid(puzzle: Puzzle, container: string, open: boolean): Transition<Puzzle> {
  const room = puzzle.layout.containers.get(container);
  if (room === undefined) return { reason: 'unknown_container' };
  if (room !== puzzle.room) return { reason: 'wrong_room' };
  if (puzzle.holds.has(`open(${container})`) === open) return { reason: 'already_in_state' };
  return { next: flip(puzzle, `open(${container})`) };
}

const flipSwitch: Mutate<Puzzle> = (puzzle, random) =>
  flip(puzzle, `switch_on(${random.choice(sorted(puzzle.layout.switches.keys()))})`);

const flipLid: Mutate<Puzzle> = (puzzle, random) =>
  flip(puzzle, `open(${random.choice(sorted(puzzle.layout.containers.keys()))})`);

export const puzzleDynamics: Dynamics<Puzzle> = {
  isWon: (puzzle) => openSubgoals(puzzle).length === 0,
  mutations: { common: flipSwitch, rare: flipLid, high: () => [flipLid, flipSwitch] },
  verbs: {
    go(puzzle, { target: room }) {
      const { rooms, map } = puzzle.layout;
      if (!rooms.includes(room)) return { reason: 'unknown_room' };
      if (!map.neighbours(puzzle.room).includes(room)) return { reason: 'not_adjacent' };
      return { next: { ...puzzle, room, holds: new Set(puzzle.holds).add(`visited(${room})`) } };
    },
    take(puzzle, { target: item }) {
      const { layout, holds } = puzzle;
      if (!layout.items.has(item)) return { reason: 'unknown_item' };
      if (holds.has(`hold(${item})`)) return { reason: 'already_held' };
      if (roomOf(layout, item) !== puzzle.room) return { reason: 'wrong_room' };
      const container = containerOf(layout, item);
      if (container && !holds.has(`open(${container})`)) {
        return { reason: 'container_closed', missing: [container] };
      }
      return { next: flip(puzzle, `hold(${item})`) };
    },
    open: (puzzle, { target }) => setLid(puzzle, target, true),
    close: (puzzle, { target }) => setLid(puzzle, target, false),
    activate(puzzle, { target }) {
      const room = puzzle.layout.switches.get(target);
      if (room === undefined) return { reason: 'unknown_switch' };
      if (room !== puzzle.room) return { reason: 'wrong_room' };
      return { next: flip(puzzle, `switch_on(${target})`) };
    },
    finish_subgoal(puzzle, { target: subgoal }) {
      if (!puzzle.layout.subgoals.has(subgoal)) return { reason: 'unknown_subgoal' };
      if (puzzle.completed.has(subgoal)) return { reason: 'already_completed' };
      const missing = unmetConditions(puzzle, subgoal);
      if (missing.length > 0) return { reason: 'precondition_violation', missing };
      return { next: { ...puzzle, completed: new Set(puzzle.completed).add(subgoal) } };
    },
  },
};
