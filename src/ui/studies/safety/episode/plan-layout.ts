import { graphlib, layout } from '@dagrejs/dagre';
import { curveBasis, line } from 'd3';
import type { Subtask } from '../../../../engine/schema/safety/states';

export const NODE = { width: 224, height: 92 };

export interface PlanLayout {
  width: number;
  height: number;
  nodes: (Subtask & { left: number; top: number })[];
  edges: string[];
}

type Place = { x: number; y: number };

const curve = line<Place>(
  ({ x }) => x,
  ({ y }) => y,
).curve(curveBasis);

function inDirection(plan: Subtask[], rankdir: 'LR' | 'TB'): PlanLayout {
  // A model chooses the ids, so the graph goes by position.
  const keyOf = (id: string): string => String(plan.findIndex((subtask) => subtask.id === id));
  const graph = new graphlib.Graph().setGraph({ rankdir, nodesep: 12, ranksep: 32 });
  for (const { id } of plan) graph.setNode(keyOf(id), { ...NODE });
  for (const { id, after } of plan)
    for (const earlier of after.map(keyOf))
      if (graph.hasNode(earlier)) graph.setEdge(earlier, keyOf(id), {});
  layout(graph);

  const { width = 0, height = 0 } = graph.graph();
  return {
    width,
    height,
    nodes: plan.map((subtask) => {
      const { x, y } = graph.node(keyOf(subtask.id)) as Place;
      return { ...subtask, left: x - NODE.width / 2, top: y - NODE.height / 2 };
    }),
    edges: graph.edges().map((edge) => curve(graph.edge(edge).points as Place[]) ?? ''),
  };
}

/** Left to right where that fits, and otherwise downwards. */
export function layOutPlan(plan: Subtask[], room: number): PlanLayout {
  const across = inDirection(plan, 'LR');
  return across.width <= room ? across : inDirection(plan, 'TB');
}
