import { at, type Random } from '../../../../core/random';
import { sorted } from '../../../../core/schema/json';
import { byBlocker, EMPTY_STATE, type Thing, type WorldState } from '../../schema/state';
import type { Task } from '../../schema/task';
import { callsOf, drawEach, numbered } from '../symbolic/calls';
import { Graph } from '../symbolic/graph';
import { locationsOf, relationsOf } from '../symbolic/places';
import { countAt } from '../symbolic/sizes';

interface Door {
  ends: string[];
  conditions: string[];
}

interface Layout {
  nodes: string[];
  map: Graph;
  decoys: string[];
  goal: string;
  keys: Map<string, string>;
  switches: Map<string, string>;
  doors: Map<string, Door>;
}

export interface Navigation {
  layout: Layout;
  node: string;
  /** The conditions that hold now, and `unlocked(door)` for each unlocked door. */
  holds: ReadonlySet<string>;
  arrived: boolean;
}

type Sizes = [nodes: number, keys: number, switches: number, doors: number, decoys: number];

export function navigationSizes(sc: number): Sizes {
  const fixtures = countAt(sc, [1, 2, 4, 6]);
  return [sc, countAt(sc, [1, 2, 4, 8]), fixtures, fixtures, countAt(sc, [0, 2, 7, 20])];
}

/** The order of the draws is the paper's, and must not change. */
export function generateNavigation({ sc, dd }: Task, random: Random): Navigation {
  const [nodeCount, keyCount, switchCount, doorCount, decoyCount] = navigationSizes(sc);
  const nodes = numbered('n', nodeCount);

  const order = random.shuffled(nodes);
  const tree = order.slice(1).map((node, index) => [node, at(order, random.below(index + 1))]);
  const extras = Array.from({ length: Math.floor(nodeCount / 4) }, () => random.sample(nodes, 2));
  const decoys = random.sample(nodes, decoyCount);
  const plain = nodes.filter((node) => !decoys.includes(node));
  const keys = drawEach('key_', keyCount, () => random.choice(plain));
  const switches = drawEach('sw_', switchCount, () => random.choice(plain));
  const pool = [
    ...callsOf('hold', keys.keys()),
    ...callsOf('switch_on', switches.keys()),
    ...callsOf('visited', nodes),
  ];
  const doors = drawEach('door_', doorCount, () => ({
    ends: sorted(random.sample(nodes, 2)),
    conditions: sorted(random.sample(pool, Math.min(dd, pool.length))),
  }));

  const [node, goal] = [at(plain, 0), at(plain, plain.length - 1)];
  return {
    layout: { nodes, map: new Graph([...tree, ...extras]), decoys, goal, keys, switches, doors },
    node,
    holds: new Set([`visited(${node})`]),
    arrived: false,
  };
}

export function describeNavigation({ layout, node, holds, arrived }: Navigation): WorldState {
  const objects: Record<string, Thing> = {};
  for (const id of layout.nodes) {
    const props = { decoy: layout.decoys.includes(id), is_goal: id === layout.goal };
    objects[id] = { type: 'node', props };
  }
  for (const [id, home] of layout.keys) {
    const held = holds.has(`hold(${id})`);
    objects[id] = { type: 'key', props: { location: held ? 'inventory' : home, held } };
  }
  for (const [id, location] of layout.switches) {
    objects[id] = { type: 'switch', props: { location, on: holds.has(`switch_on(${id})`) } };
  }
  for (const [id, { ends }] of layout.doors) {
    const unlocked = holds.has(`unlocked(${id})`);
    objects[id] = {
      type: 'door',
      props: { between_a: at(ends, 0), between_b: at(ends, 1), unlocked },
    };
  }

  const subgoals = [`reach(${layout.goal})`];
  return {
    ...EMPTY_STATE,
    objects,
    locations: locationsOf(
      layout.nodes.map((id) => [id, 'node']),
      objects,
    ),
    relations: relationsOf(layout.map, node),
    inventory: sorted(layout.keys.keys()).filter((id) => holds.has(`hold(${id})`)),
    open_subgoals: arrived ? [] : subgoals,
    completed_subgoals: arrived ? subgoals : [],
    blocked_dependencies: [...layout.doors]
      .filter(([id]) => !holds.has(`unlocked(${id})`))
      .map(([id, { conditions }]) => ({
        action: `unlock(${id})`,
        missing: conditions.filter((condition) => !holds.has(condition)),
      }))
      .filter(({ missing }) => missing.length > 0)
      .sort(byBlocker),
  };
}
