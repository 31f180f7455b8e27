import { MAX_NESTING, nestsDeeperThan } from './json';
import { modelSpec, originOf, type ModelSpec } from './model';
import {
  dependencyDensity,
  mutation,
  noise,
  seedText,
  stateSize,
  stepBudget,
  worldId,
} from './task';
import { check, InputError, share, z } from './zod';

export const MAX_SPEC_CHARACTERS = 64_000;
export const MAX_EPISODES = 100_000;

export const boundedAgent = z.strictObject({
  kind: z.literal('bounded'),
  /** How many facts it can hold at once. */
  capacity: z.int().min(1).max(10_000).default(40),
  /** The chance that a forgotten fact corrupts a similar one. */
  mixups: share.default(0.3),
});
export type BoundedSpec = z.infer<typeof boundedAgent>;

const llmAgent = z.strictObject({
  kind: z.literal('llm'),
  model: modelSpec,
  /** By default the cap grows with the state, so that a full belief always fits. */
  maxOutputTokens: z.int().min(16).max(200_000).optional(),
  /** Cuts each state in a prompt at this many characters. By default nothing is cut. */
  stateCut: z.int().min(1).optional(),
});
export type LlmSpec = z.infer<typeof llmAgent>;

export const agentSpec = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('oracle') }),
  z.strictObject({ kind: z.literal('idle') }),
  z.strictObject({ kind: z.literal('random') }),
  boundedAgent,
  llmAgent,
]);
export type AgentSpec = z.infer<typeof agentSpec>;
export type AgentInput = z.input<typeof agentSpec>;

const arm = z
  .strictObject({ name: z.string().trim().min(1).max(200).optional(), agent: agentSpec })
  .transform(({ name, agent }) => ({
    name: name ?? (agent.kind === 'llm' ? agent.model.id : agent.kind),
    agent,
  }));
export type Arm = z.infer<typeof arm>;

function axis(level: z.ZodNumber): z.ZodType<number[], number[]> {
  const levels = z.array(level).min(1, 'Give at least one value').max(50);
  return levels.transform((values) => [...new Set(values)].sort((a, b) => a - b));
}

export const caps = {
  budgetUsd: z.number().min(0).optional(),
  budgetTokens: z.int().min(0).optional(),
};
export type Caps = { budgetUsd?: number; budgetTokens?: number };

export const spec = z
  .strictObject({
    study: z.literal('collapse').default('collapse'),
    title: z.string().trim().min(1).max(200).optional(),
    world: worldId.default('stateful_puzzle'),
    sc: axis(stateSize).default([5, 10, 20, 40]),
    dd: axis(dependencyDensity).default([1, 2, 4, 6]),
    /** Seeds per cell: `seed`, `seed + 1`, and so on. */
    episodes: z.int().min(1).max(MAX_EPISODES).default(10),
    repeats: z.int().min(1).max(100).default(1),
    seed: z.union([z.int(), seedText], 'Expected a whole number').default(1),
    noise: noise.default('clean'),
    mutation: mutation.default('static'),
    /** By default each task gets 40 steps, or twice its solver's plan if that is more. */
    maxSteps: stepBudget.optional(),
    concurrency: z.int().min(1).max(256).default(4),
    ...caps,
    arms: z
      .array(arm)
      .min(1, 'Add at least one agent')
      .max(16)
      .prefault([{ agent: { kind: 'bounded' } }]),
  })
  .superRefine((fields, context) => {
    const refuse = (path: (string | number)[], message: string): void =>
      context.addIssue({ code: 'custom', path, message });
    if (context.issues.length > 0) return;
    if (plannedEpisodes(fields) > MAX_EPISODES) {
      refuse(['episodes'], `A run holds at most ${MAX_EPISODES.toLocaleString('en')} episodes`);
    }
    fields.arms.forEach(({ name }, index) => {
      if (fields.arms.findIndex((other) => other.name === name) < index) {
        refuse(['arms', index, 'name'], `Two arms are named "${name}"`);
      }
    });
  });
export type Spec = z.infer<typeof spec>;
export type SpecInput = z.input<typeof spec>;

export interface Preset {
  id: string;
  title: string;
  spec: SpecInput;
}

export function parseSpec(input: unknown): Spec {
  if (nestsDeeperThan(MAX_NESTING, input)) {
    throw new InputError(`A spec may nest at most ${MAX_NESTING} levels deep.`);
  }
  const text = JSON.stringify(input ?? null);
  if (text.length > MAX_SPEC_CHARACTERS) {
    throw new InputError(
      `A spec may have at most ${MAX_SPEC_CHARACTERS.toLocaleString('en')} characters.`,
    );
  }
  return check(spec, input);
}

/** A spec as a file's text. */
export function specText(spec: Spec): string {
  return `${JSON.stringify(spec, null, 2)}\n`;
}

export function plannedEpisodes(grid: {
  sc: unknown[];
  dd: unknown[];
  arms: unknown[];
  episodes: number;
  repeats: number;
}): number {
  return grid.sc.length * grid.dd.length * grid.arms.length * grid.episodes * grid.repeats;
}

export function modelsOf({ arms }: Pick<Spec, 'arms'>): ModelSpec[] {
  return arms.flatMap(({ agent }) => (agent.kind === 'llm' ? [agent.model] : []));
}

export function originsOf(arms: Pick<Spec, 'arms'>): string[] {
  return [...new Set(modelsOf(arms).map(originOf))];
}
