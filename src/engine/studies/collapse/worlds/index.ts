import type { World } from '../../../core/contracts';
import type { WorldState } from '../schema/state';
import type { Task, WorldId } from '../schema/task';
import { TEMPLATES } from '../schema/templates';
import { workflow, type Workflow } from '../schema/workflow';
import { graphNav } from './graph-nav';
import type { WorldKind } from './kind';
import { statefulPuzzle } from './puzzle';
import { toolDag } from './tool-dag';
import { toolDagB } from './tool-dag-b';
import { workflowKind } from './workflow';
import { dialogueKind } from './workflow/dialogue';

/** A template stands in for the workflow, which a spec brings along. */
export const WORLD_KINDS: Record<WorldId, WorldKind> = {
  stateful_puzzle: statefulPuzzle,
  tool_dag_b: toolDagB,
  workflow: workflowKind(workflow.parse(TEMPLATES['support-refunds'])),
  graph_nav: graphNav,
  tool_dag: toolDag,
};

export function kindOf(spec: { world: WorldId; workflow?: Workflow }): WorldKind {
  if (!spec.workflow) return WORLD_KINDS[spec.world];
  return (spec.workflow.version === 1 ? workflowKind : dialogueKind)(spec.workflow);
}

export function createWorld(task: Task, own?: Workflow): World<WorldState> {
  return kindOf({ world: task.world, workflow: own }).create(task);
}
