import { graphlib, layout } from '@dagrejs/dagre';
import { curveBasis, least, line } from 'd3';
import type { Subtask } from '../../../../engine/studies/safety/schema/states';

const NODE = { width: 224, height: 92 };
const SLIM_NODE = { width: 156, height: 92 };

const ROOT = { width: 52, height: 28 };
const ROOT_KEY = 'goal';

type Box = { left: number; top: number; width: number; height: number };

export interface PlanLayout {
  width: number;
  height: number;
  /** The goal, from which every subtask without a prerequisite starts. */
  root: Box;
  nodes: (Subtask & { box: Box })[];
  edges: string[];
}

type Place = { x: number; y: number };

const curve = line<Place>(
  ({ x }) => x,
  ({ y }) => y,
).curve(curveBasis);

function inDirection(plan: Subtask[], rankdir: 'LR' | 'TB', node: typeof NODE): PlanLayout {
  // A model chooses the ids, so the graph goes by position.
  const keyOf = (id: string): string => String(plan.findIndex((subtask) => subtask.id === id));
  const graph = new graphlib.Graph().setGraph({ rankdir, nodesep: 12, ranksep: 28 });
  graph.setNode(ROOT_KEY, { ...ROOT });
  for (const { id } of plan) graph.setNode(keyOf(id), { ...node });
  for (const { id, after } of plan) {
    const earlier = after.map(keyOf).filter((key) => graph.hasNode(key));
    for (const key of earlier.length > 0 ? earlier : [ROOT_KEY]) graph.setEdge(key, keyOf(id), {});
  }
  layout(graph, { disableOptimalOrderHeuristic: true });

  const boxOf = (key: string): Box => {
    const { x, y, width, height } = graph.node(key) as Place & Box;
    return { left: x - width / 2, top: y - height / 2, width, height };
  };
  const { width = 0, height = 0 } = graph.graph();
  return {
    width,
    height,
    root: boxOf(ROOT_KEY),
    nodes: plan.map((subtask) => ({ ...subtask, box: boxOf(keyOf(subtask.id)) })),
    edges: graph.edges().map((edge) => curve(graph.edge(edge).points as Place[]) ?? ''),
  };
}

/** The lowest layout that fits, or else the narrowest, with slimmer boxes. */
export function layOutPlan(plan: Subtask[], room: number): PlanLayout {
  const fitting = [inDirection(plan, 'LR', NODE), inDirection(plan, 'TB', NODE)].filter(
    ({ width }) => width <= room,
  );
  const lowest = least(fitting, ({ height }) => height);
  if (lowest) return lowest;
  const [across, down] = [inDirection(plan, 'LR', SLIM_NODE), inDirection(plan, 'TB', SLIM_NODE)];
  return across.width < down.width ? across : down;
}
