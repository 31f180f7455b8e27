import { sorted } from '../../../../core/schema/json';
import {
  byBlocker,
  EMPTY_STATE,
  type Place,
  type Relation,
  type Thing,
  type WorldState,
} from '../../schema/state';
import { locationsOf, relationsOf } from '../symbolic/places';
import { openSubgoals, unmetConditions, type Layout, type Puzzle } from './state';

/** What all the truths of one layout are put together from. Shared parts cost nothing to compare. */
interface Parts {
  /** As they are while no condition holds. */
  objects: Record<string, Thing>;
  locations: Record<string, Place>;
  /** By condition, the thing that it changes. */
  changes: Map<string, [id: string, changed: Thing]>;
  /** By the room that the agent is in. */
  relations: Map<string, Relation[]>;
}

const partsByLayout = new WeakMap<Layout, Parts>();

function partsOf({ rooms, map, containers, items, switches, subgoals }: Layout): Parts {
  const things: [string, Thing][] = rooms.map((id) => [id, { type: 'room', props: {} }]);
  const changes: Parts['changes'] = new Map();
  const add = (id: string, thing: Thing, verb: string, change: Thing['props']): void => {
    things.push([id, thing]);
    changes.set(`${verb}(${id})`, [id, { ...thing, props: { ...thing.props, ...change } }]);
  };
  for (const [id, location] of containers)
    add(id, { type: 'container', props: { location, open: false } }, 'open', { open: true });
  for (const [id, location] of items)
    add(id, { type: 'item', props: { location } }, 'hold', { location: 'inventory' });
  for (const [id, location] of switches)
    add(id, { type: 'switch', props: { location, on: false } }, 'switch_on', { on: true });
  for (const [id, conditions] of subgoals)
    things.push([id, { type: 'subgoal', props: { preconds_str: conditions.join(';') } }]);

  const objects = Object.fromEntries(things);
  const places = [
    ...rooms.map((id) => [id, 'room'] as const),
    ...Array.from(containers.keys(), (id) => [id, 'container'] as const),
  ];
  const relations = new Map(rooms.map((room) => [room, relationsOf(map, room)]));
  return { objects, locations: locationsOf(places, objects), changes, relations };
}

export function describePuzzle(puzzle: Puzzle): WorldState {
  const { layout } = puzzle;
  const parts = partsByLayout.get(layout) ?? partsOf(layout);
  partsByLayout.set(layout, parts);

  const objects = { ...parts.objects };
  const locations = { ...parts.locations };
  const inventory: string[] = [];
  for (const condition of puzzle.holds) {
    const change = parts.changes.get(condition);
    if (!change) continue;
    const [id, changed] = change;
    objects[id] = changed;
    const home = layout.items.get(id);
    const place = home && locations[home];
    if (!place) continue;
    inventory.push(id);
    locations[home] = { type: place.type, contents: place.contents.filter((held) => held !== id) };
  }

  const open = openSubgoals(puzzle);
  return {
    ...EMPTY_STATE,
    objects,
    locations,
    relations: parts.relations.get(puzzle.room) ?? [],
    inventory: sorted(inventory),
    open_subgoals: sorted(open),
    completed_subgoals: sorted(puzzle.completed),
    blocked_dependencies: open
      .map((id) => ({ action: `finish_subgoal(${id})`, missing: unmetConditions(puzzle, id) }))
      .filter(({ missing }) => missing.length > 0)
      .sort(byBlocker),
  };
}
