import { seedText, z } from '../../../core/schema/zod';

export const WORLDS = {
  stateful_puzzle: {
    title: 'StatefulPuzzle',
    summary:
      'Rooms, containers, items and switches, with subgoals that need several of them at once.',
    caveat: null,
  },
  tool_dag_b: {
    title: 'ToolDAG-B',
    summary:
      'Chain tool calls whose every input must come from the right producer, among look-alikes.',
    caveat: null,
  },
  workflow: {
    title: 'Your workflow',
    summary:
      'Find the records that a request describes among look-alikes, with your own tools and prompt.',
    caveat: null,
  },
  graph_nav: {
    title: 'GraphNav',
    summary: 'Reach a goal node in a graph with keys, switches and doors.',
    caveat: 'A control that is easy to shortcut: a path without doors always exists.',
  },
  tool_dag: {
    title: 'ToolDAG',
    summary: 'Call typed tools until a variable of the target type exists.',
    caveat: 'A control that is easy to shortcut: declaring the target wins in two steps.',
  },
} as const;
export type WorldId = keyof typeof WORLDS;
export const worldId = z.enum(Object.keys(WORLDS) as WorldId[]);

export const noise = z.enum(['clean', 'partial', 'distractor', 'conflict']);
export type Noise = z.infer<typeof noise>;

export const mutation = z.enum(['static', 'low', 'medium', 'high']);
export type Mutation = z.infer<typeof mutation>;

/** Whether a world's calls bind ids that can come from the wrong place. Only those have modes and remedies. */
export function hasBindings(world: WorldId): boolean {
  return world === 'tool_dag_b' || world === 'workflow';
}

/** Whether a call with an id from the wrong place is refused, or taken and spoils the result. */
export const mode = z.enum(['strict', 'silent']);

/** What every world can hold, and what those with bindings can. */
export const [COMMON_MAX_SC, MAX_SC] = [200, 2000];

export function largestSizeOf(world: WorldId): number {
  return hasBindings(world) ? MAX_SC : COMMON_MAX_SC;
}

export const TOO_LARGE = `Only ToolDAG-B and workflows go past ${COMMON_MAX_SC} things to track`;

export const stateSize = z.int().min(5).max(MAX_SC);
export const dependencyDensity = z.int().min(1).max(20);
export const stepBudget = z.int().min(1).max(10_000);

/** All that fixes a world. */
export const task = z.object({
  world: worldId,
  sc: stateSize,
  dd: dependencyDensity,
  seed: seedText,
  noise,
  mutation,
  mode: mode.optional(),
  /** Whether the agent may spend a step to see the whole state. */
  canLook: z.boolean().optional(),
});
export type Task = z.infer<typeof task>;
