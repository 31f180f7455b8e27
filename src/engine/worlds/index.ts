import type { World } from '../core/contracts';
import type { WorldState } from '../schema/state';
import type { Task, WorldId } from '../schema/task';
import { graphNav } from './graph-nav';
import type { WorldKind } from './kind';
import { statefulPuzzle } from './puzzle';
import { toolDag } from './tool-dag';
import { toolDagB } from './tool-dag-b';

export const WORLD_KINDS: Record<WorldId, WorldKind> = {
  stateful_puzzle: statefulPuzzle,
  tool_dag_b: toolDagB,
  graph_nav: graphNav,
  tool_dag: toolDag,
};

export function createWorld(task: Task): World<WorldState> {
  return WORLD_KINDS[task.world].create(task);
}
