import { sorted } from '../../../../core/schema/json';
import {
  idsOfType,
  linksIn,
  positionIn,
  propOf,
  textOf,
  type WorldState,
} from '../../schema/state';
import type { Tactics, Trail } from '../kind';
import { Graph } from '../symbolic/graph';
import { least } from '../symbolic/tour';
import { actionFor, readCondition, type Condition } from './conditions';

/** Something to do in a room; nothing, when getting there is the point. */
interface Errand {
  room: string;
  action?: string;
}

function seemsMet(belief: WorldState, trail: Trail, { kind, id }: Condition): boolean {
  if (kind === 'hold') return belief.inventory.includes(id);
  if (kind === 'visited') return trail.visited.has(id);
  return propOf(belief, id, kind === 'open' ? 'open' : 'on') === true;
}

/** The errand for a condition, unless its place is unknown or has proved wrong. */
function knownErrand(belief: WorldState, trail: Trail, condition: Condition): Errand | undefined {
  const errand = believedErrand(belief, condition);
  return errand?.action && trail.refusal(errand.action, errand.room) === 'wrong_room'
    ? undefined
    : errand;
}

function believedErrand(belief: WorldState, condition: Condition): Errand | undefined {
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
function searchErrands(belief: WorldState, trail: Trail, condition: Condition): Errand[] {
  const unseen = idsOfType(belief, 'room').filter((room) => !trail.visited.has(room));
  const action = `take(${condition.id})`;
  const tries = (condition.kind === 'hold' ? idsOfType(belief, 'container') : [])
    .map((container) => ({ room: textOf(belief, container, 'location'), action }))
    .filter(({ room }) => trail.refusal(action, room) !== 'wrong_room');
  return [...unseen.map((room) => ({ room })), ...tries];
}

export const puzzleTactics: Tactics = {
  blockers: (belief, trail) =>
    belief.open_subgoals.flatMap((subgoal) => {
      const conditions = textOf(belief, subgoal, 'preconds_str').split(';').filter(Boolean);
      const missing = conditions.filter((text) => !seemsMet(belief, trail, readCondition(text)));
      if (missing.length === 0) return [];
      return { action: `finish_subgoal(${subgoal})`, missing: sorted(missing) };
    }),

  decide(belief, trail, random) {
    const feedback = trail.last?.feedback;
    if (feedback?.reason === 'container_closed') return `open(${feedback.missing.join()})`;

    const blocked = belief.blocked_dependencies;
    const ready = belief.open_subgoals
      .map((subgoal) => `finish_subgoal(${subgoal})`)
      .find((finish) => !blocked.some(({ action }) => action === finish));
    if (ready) return ready;

    const here = positionIn(belief);
    const map = Graph.of(linksIn(belief));
    const nearest = (errands: Errand[]): Errand | undefined =>
      least(
        errands.filter(({ room }) => map.distance(here, room) < Infinity),
        ({ room }) => map.distance(here, room),
      );
    const conditions = blocked.flatMap(({ missing }) => missing.map(readCondition));
    const unplaced = conditions.filter((condition) => !knownErrand(belief, trail, condition));
    const errand =
      nearest(conditions.flatMap((condition) => knownErrand(belief, trail, condition) ?? [])) ??
      nearest(unplaced.flatMap((condition) => searchErrands(belief, trail, condition)));

    if (errand?.room === here && errand.action) return errand.action;
    const wandering =
      map.neighbours(here).length > 0 ? map.neighbours(here) : idsOfType(belief, 'room');
    return `go(${(errand && map.path(here, errand.room)[0]) ?? random.choice(wandering)})`;
  },
};
