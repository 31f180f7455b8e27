/** How a workflow bears on a spec: the loads to search, and the settings that would mean nothing or be unfair. */
import type { Conflict } from '../../../run/schema/spec';
import type { AgentSpec } from './agent';
import type { Remedy } from './remedy';
import { dependencyDensity, stateSize, type Mutation, type Noise } from './task';
import { holdsRequests, type Workflow } from './workflow';

/** Past the most that its traces held, so that a line beyond them can be seen. Requests that wait are for the whole range. */
export function loadsFor(workflow: Workflow): { sc: number[]; dd: number[] } {
  const { sc: [, records] = [5, 50], dd: [, conditions] = [1, 3] } = workflow.load ?? {};
  const [mostSc, mostDd] = [
    stateSize.maxValue ?? records,
    dependencyDensity.maxValue ?? conditions,
  ];
  const top = Math.min(conditions, mostDd);
  return {
    sc: [5, holdsRequests(workflow) ? mostSc : Math.min(mostSc, Math.max(20, 2 * records))],
    dd: [...new Set([1, ...(top > 3 ? [Math.round(Math.sqrt(top))] : []), top])],
  };
}

interface Conditions {
  noise?: Noise;
  mutation?: Mutation;
}

function* conflictsIn(path: Conflict[0], { noise, mutation }: Conditions): Generator<Conflict> {
  if (noise === 'distractor' || noise === 'conflict')
    yield [
      [...path, 'noise'],
      "This workflow's tools never show false values. Choose partial or clean",
    ];
  if (mutation && mutation !== 'static')
    yield [
      [...path, 'mutation'],
      "This workflow's records change by its own `changes`. Choose static",
    ];
}

/** An orchestrator is code. It would have to be handed each waiting request as it stands, which is the whole task. */
export const suits = ({ kind }: Remedy, workflow: Workflow | undefined): boolean =>
  !kind.endsWith('slicing') || !workflow || !holdsRequests(workflow);

export function* conflictsWithWorkflow(
  workflow: Workflow,
  spec: Conditions & { arms: (Conditions & { agent: AgentSpec; remedy?: Remedy })[] },
): Generator<Conflict> {
  if (workflow.version === 1) return;
  yield* conflictsIn([], spec);
  for (const [index, arm] of spec.arms.entries()) {
    const path = ['arms', index];
    yield* conflictsIn(path, arm);
    if (holdsRequests(workflow) && arm.agent.kind === 'llm' && arm.agent.loop !== 'chat')
      yield [[...path, 'agent', 'loop'], 'Only a chat can follow amendments and changes'];
    if (arm.remedy && !suits(arm.remedy, workflow))
      yield [[...path, 'remedy'], 'A task with amendments or changes cannot be sliced'];
  }
}
