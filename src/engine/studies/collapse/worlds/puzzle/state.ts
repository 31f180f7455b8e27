import { at, type Random } from '../../../../core/random';
import { sorted } from '../../../../core/schema/json';
import type { Task } from '../../schema/task';
import { callsOf, drawEach, numbered } from '../symbolic/calls';
import { Graph } from '../symbolic/graph';
import { countAt } from '../symbolic/sizes';

/** What never changes in an episode. Every map is in index order. */
export interface Layout {
  rooms: string[];
  map: Graph;
  /** Where each starts: a room, or for an item perhaps a container. */
  containers: Map<string, string>;
  items: Map<string, string>;
  switches: Map<string, string>;
  subgoals: Map<string, string[]>;
}

export interface Puzzle {
  layout: Layout;
  room: string;
  /** The conditions that hold now, such as `open(ctr_0)`. */
  holds: ReadonlySet<string>;
  completed: ReadonlySet<string>;
}

type Sizes = [rooms: number, containers: number, items: number, subgoals: number];

/** The paper's own rows, which round their ties in no consistent way. */
const LISTED_SIZES: Record<number, Sizes> = {
  11: [3, 3, 4, 3],
  12: [3, 4, 5, 3],
  13: [4, 4, 5, 3],
  14: [4, 4, 6, 3],
  15: [4, 5, 6, 4],
  16: [4, 5, 7, 4],
  17: [4, 5, 7, 4],
  18: [5, 5, 8, 4],
  19: [5, 6, 8, 4],
};

export function puzzleSizes(sc: number): Sizes {
  return (
    LISTED_SIZES[sc] ?? [
      countAt(sc, [2, 3, 5, 8]),
      countAt(sc, [1, 3, 6, 12]),
      countAt(sc, [2, 4, 9, 20]),
      countAt(sc, [2, 3, 4, 6]),
    ]
  );
}

/** The order of the draws is the paper's, and must not change. */
export function generatePuzzle({ sc, dd }: Task, random: Random): Puzzle {
  const [roomCount, containerCount, itemCount, subgoalCount] = puzzleSizes(sc);
  const rooms = numbered('room_', roomCount);
  const anyRoom = (): string => random.choice(rooms);

  const line = rooms.slice(1).map((room, index) => [at(rooms, index), room]);
  const shortcuts = Array.from({ length: Math.floor(roomCount / 4) }, () =>
    random.sample(rooms, 2),
  );
  const containers = drawEach('ctr_', containerCount, anyRoom);
  const holders = sorted(containers.keys());
  const items = drawEach('item_', itemCount, () =>
    random.fraction() < 0.5 ? random.choice(holders) : anyRoom(),
  );
  const switches = drawEach('sw_', Math.max(1, Math.floor(roomCount / 5)), anyRoom);
  const conditions = [
    ...callsOf('hold', items.keys()),
    ...callsOf('open', containers.keys()),
    ...callsOf('switch_on', switches.keys()),
    ...callsOf('visited', rooms),
  ];
  const subgoals = drawEach('sg_', subgoalCount, () =>
    sorted(random.sample(conditions, Math.min(dd, conditions.length))),
  );

  const map = new Graph([...line, ...shortcuts]);
  return {
    layout: { rooms, map, containers, items, switches, subgoals },
    room: 'room_0',
    holds: new Set(['visited(room_0)']),
    completed: new Set(),
  };
}

export function openSubgoals({ layout, completed }: Puzzle): string[] {
  return [...layout.subgoals.keys()].filter((id) => !completed.has(id));
}

export function unmetConditions({ layout, holds }: Puzzle, subgoal: string): string[] {
  return (layout.subgoals.get(subgoal) ?? []).filter((condition) => !holds.has(condition));
}

/** The room in which a thing starts. A room is its own. */
export function roomOf(layout: Layout, id: string): string {
  const holder = layout.items.get(id) ?? layout.containers.get(id) ?? layout.switches.get(id);
  return holder === undefined ? id : roomOf(layout, holder);
}

export function containerOf(layout: Layout, item: string): string | undefined {
  const home = layout.items.get(item);
  return home !== undefined && layout.containers.has(home) ? home : undefined;
}
