import type { ParsedCall } from '../../../../core/call-text';
import { sorted } from '../../../../core/schema/json';
import { positionIn } from '../../schema/state';
import type { WorldKind } from '../kind';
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
import { briefPuzzle } from './briefing';
import { readCondition } from './conditions';
import { puzzleDynamics } from './dynamics';
import { fewestSteps, solvePuzzle } from './solver';
import { containerOf, generatePuzzle, type Puzzle } from './state';
import { puzzleTactics } from './tactics';
import { describePuzzle } from './truth';

function factsBehind(condition: string): string[] {
  const { kind, id } = readCondition(condition);
  if (kind === 'hold') return [`inv:${id}`];
  // A visit shows only in the subgoal's blocked entry.
  return kind === 'visited' ? [] : [`obj_prop:${id}:${kind === 'open' ? 'open' : 'on'}=`];
}

function dependsOn({ layout, room }: Puzzle, { verb, target }: ParsedCall): string[] {
  switch (verb) {
    case 'go':
      return [POSITION_FACT, linkFact(room, target)];
    case 'take':
    case 'open':
    case 'close':
    case 'activate': {
      const things = [target, containerOf(layout, target) ?? target];
      return [POSITION_FACT, ...things.map((id) => `obj_prop:${id}:`)];
    }
    case 'finish_subgoal':
      return [
        `open_sg:${target}`,
        `obj_prop:${target}:`,
        `blocked_dep:finish_subgoal(${target}):`,
        ...(layout.subgoals.get(target) ?? []).flatMap(factsBehind),
      ];
    default:
      return [];
  }
}

const isMisplaced = (reason: string): boolean =>
  reason === 'wrong_room' || reason === 'container_closed';

const rules: WorldRules<Puzzle> = {
  ...puzzleDynamics,
  generate: generatePuzzle,
  brief: briefPuzzle,
  describe: describePuzzle,
  solve: solvePuzzle,
  fewestSteps,
  dependsOn,

  headline: (truth) => headlineOf('In', truth),
  view(truth) {
    const room = positionIn(truth);
    return {
      objects: pick(truth.objects, [room, ...(truth.locations[room]?.contents ?? [])]),
      locations: pick(truth.locations, [room]),
      relations: [agentAt(room)],
    };
  },
  extra: (view, puzzle, random) =>
    withOtherPlace(view, describePuzzle(puzzle), puzzle.layout.rooms, random),
  lie: (view, { layout }, random) => withPlanted(view, random.choice(sorted(layout.items.keys()))),

  labels: ({ feedback: { reason } }) =>
    namesWhere({
      precondition_violation: reason === 'precondition_violation',
      object_location_error: isMisplaced(reason),
      repeated_completed_action: reason === 'already_completed',
      container_state_error: reason === 'already_in_state',
    }),
  searchOf({ state: { layout, room }, call: { verb, target }, feedback: { reason } }) {
    const isSearch =
      verb === 'take' && isMisplaced(reason) && [...layout.containers.values()].includes(room);
    return isSearch ? { thing: target, place: room } : undefined;
  },
  beliefLabels: (belief, truth) =>
    namesWhere({
      stale_room_state: !['', positionIn(truth)].includes(positionIn(belief)),
      incorrect_inventory: inventoryDiffers(belief, truth),
      goal_drift: overclaims(belief, truth),
    }),
};

export const statefulPuzzle: WorldKind = {
  version: 1,
  create: (task) => new SymbolicWorld(rules, task),
  tactics: puzzleTactics,
};
