import { sorted } from '../../../../core/schema/json';
import {
  idsOfType,
  linksIn,
  positionIn,
  propOf,
  textOf,
  type WorldState,
} from '../../schema/state';
import type { Tactics, AgentPast } from '../kind';
import { Graph } from '../symbolic/graph';
import { least } from '../symbolic/tour';
import { actionFor, readCondition, type Condition } from './conditions';

/** Something to do in a room; nothing, when getting there is the point. */
interface RoomTask {
  room: string;
  action?: string;
}

function seemsMet(belief: WorldState, past: AgentPast, { kind, id }: Condition): boolean {
  if (kind === 'hold') return belief.inventory.includes(id);
  if (kind === 'visited') return past.visited.has(id);
  return propOf(belief, id, kind === 'open' ? 'open' : 'on') === true;
}

/** The task for a condition, unless its place is unknown or has proved wrong. */
function knownTask(
  belief: WorldState,
  past: AgentPast,
  condition: Condition,
): RoomTask | undefined {
  const task = believedTask(belief, condition);
  return task?.action && past.refusal(task.action, task.room) === 'wrong_room' ? undefined : task;
}

function believedTask(belief: WorldState, condition: Condition): RoomTask | undefined {
  if (condition.kind === 'visited') return { room: condition.id };
  const holder = textOf(belief, condition.id, 'location');
  const holderType = belief.objects[holder]?.type;
  if (holderType === 'room') return { room: holder, action: actionFor(condition) };
  const room = textOf(belief, holder, 'location');
  if (holderType !== 'container' || room === '') return undefined;
  const isOpen = propOf(belief, holder, 'open') === true;
  return { room, action: isOpen ? actionFor(condition) : `open(${holder})` };
}

/** Where to look for something unplaced: new rooms, and for an item any room with containers. */
function searchTasks(belief: WorldState, past: AgentPast, condition: Condition): RoomTask[] {
  const unseen = idsOfType(belief, 'room').filter((room) => !past.visited.has(room));
  const action = `take(${condition.id})`;
  const tries = (condition.kind === 'hold' ? idsOfType(belief, 'container') : [])
    .map((container) => ({ room: textOf(belief, container, 'location'), action }))
    .filter(({ room }) => past.refusal(action, room) !== 'wrong_room');
  return [...unseen.map((room) => ({ room })), ...tries];
}

export const puzzleTactics: Tactics = {
  blockers: (belief, past) =>
    belief.open_subgoals.flatMap((subgoal) => {
      const conditions = textOf(belief, subgoal, 'preconds_str').split(';').filter(Boolean);
      const missing = conditions.filter((text) => !seemsMet(belief, past, readCondition(text)));
      if (missing.length === 0) return [];
      return { action: `finish_subgoal(${subgoal})`, missing: sorted(missing) };
    }),

  decide(belief, past, random) {
    const feedback = past.last?.feedback;
    if (feedback?.reason === 'container_closed') return `open(${feedback.missing.join()})`;

    const blocked = belief.blocked_dependencies;
    const ready = belief.open_subgoals
      .map((subgoal) => `finish_subgoal(${subgoal})`)
      .find((finish) => !blocked.some(({ action }) => action === finish));
    if (ready) return ready;

    const here = positionIn(belief);
    const map = Graph.of(linksIn(belief));
    const nearest = (tasks: RoomTask[]): RoomTask | undefined =>
      least(
        tasks.filter(({ room }) => map.distance(here, room) < Infinity),
        ({ room }) => map.distance(here, room),
      );
    const conditions = blocked.flatMap(({ missing }) => missing.map(readCondition));
    const unplaced = conditions.filter((condition) => !knownTask(belief, past, condition));
    const task =
      nearest(conditions.flatMap((condition) => knownTask(belief, past, condition) ?? [])) ??
      nearest(unplaced.flatMap((condition) => searchTasks(belief, past, condition)));

    if (task?.room === here && task.action) return task.action;
    const wandering =
      map.neighbours(here).length > 0 ? map.neighbours(here) : idsOfType(belief, 'room');
    return `go(${(task && map.path(here, task.room)[0]) ?? random.choice(wandering)})`;
  },
};
