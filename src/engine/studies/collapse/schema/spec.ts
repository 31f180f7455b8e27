import { own } from '../../../core/schema/json';
import { share, z } from '../../../core/schema/zod';
import {
  armName,
  commonFields,
  MAX_EPISODES,
  refusing,
  type Conflict,
} from '../../../run/schema/spec';
import { agentSpec, type AgentSpec, type LlmSpec } from './agent';
import { PUBLISHED_IDS } from './published';
import { describeRemedy, remedy, type Remedy } from './remedy';
import {
  COMMON_MAX_SC,
  dependencyDensity,
  hasBindings,
  largestSizeOf,
  mode,
  mutation,
  noise,
  stateSize,
  stepBudget,
  TOO_LARGE,
  worldId,
  WORLDS,
} from './task';
import { TEMPLATES } from './templates';
import { workflow, type WorkflowInput } from './workflow';
import { conflictsWithWorkflow } from './workflow-limits';

const MAX_ARMS = 16;
const NO_MODES = 'Only ToolDAG-B and workflows have modes';

/** What an arm may set for itself, in place of the spec's. */
const conditions = z.strictObject({ maxSteps: stepBudget, noise, mutation, mode }).partial();

const arm = conditions
  .extend({ name: armName, agent: agentSpec, remedy: remedy.optional() })
  .transform(({ name, ...rest }) => ({ name: name ?? defaultName(rest), ...rest }));
export type Arm = z.infer<typeof arm>;

export function defaultName({
  agent,
  remedy: chosen,
}: {
  agent:
    | { kind: Exclude<AgentSpec['kind'], 'llm'> }
    | { kind: 'llm'; model: { id: string }; history?: LlmSpec['history'] };
  remedy?: Remedy;
}): string {
  const history =
    agent.kind === 'llm' && agent.history && agent.history !== 'keep' ? ` (${agent.history})` : '';
  const who = agent.kind === 'llm' ? agent.model.id.slice(0, 150) + history : agent.kind;
  return chosen ? `${who} with ${describeRemedy(chosen)}` : who;
}

const several = <T>(value: z.ZodType<T>): z.ZodOptional<z.ZodArray<z.ZodType<T>>> =>
  z.array(value).min(1).max(MAX_ARMS).optional();
const sweep = z.strictObject({
  maxSteps: several(stepBudget),
  noise: several(noise),
  mutation: several(mutation),
});

/** A sweep is shorthand: each arm becomes one for every combination of the swept values. */
function swept(arms: Arm[], values: z.infer<typeof sweep> = {}): Arm[] {
  return Object.entries(values).reduce(
    (expanded, [field, levels = []]) =>
      levels.length === 0
        ? expanded
        : expanded.flatMap((base) =>
            levels.map((level) => ({
              ...base,
              [field]: level,
              name: `${base.name.slice(0, 160)}, ${level}${field === 'maxSteps' ? ' steps' : ''}`,
            })),
          ),
    arms,
  );
}

function axis(level: z.ZodNumber): z.ZodType<number[], number[]> {
  const levels = z.array(level).min(1, 'Give at least one value').max(50);
  return levels.transform((values) => [...new Set(values)].sort((a, b) => a - b));
}

export const successTarget = z.number().min(0.5).max(0.99);

const templateOrWorkflow = z.preprocess(
  (given: keyof typeof TEMPLATES | WorkflowInput, context) => {
    if (typeof given !== 'string') return given;
    const template = own<WorkflowInput>(TEMPLATES, given);
    if (!template)
      context.addIssue({
        code: 'custom',
        message: `The templates are ${Object.keys(TEMPLATES).join(', ')}`,
      });
    return template;
  },
  workflow,
);

const specFields = z
  .strictObject({
    study: z.literal('collapse').default('collapse'),
    ...commonFields,
    /** By default the puzzle, or the workflow if there is one. */
    world: worldId.optional(),
    workflow: templateOrWorkflow.optional(),
    sc: axis(stateSize).default([5, 10, 20, 40]),
    dd: axis(dependencyDensity).default([1, 2, 4, 6]),
    /** With `adaptive`, `sc` gives only the range. */
    search: z.enum(['grid', 'adaptive']).default('grid'),
    /** Seeds per cell of a grid, or the total of an adaptive search. */
    episodes: z.int().min(1).max(MAX_EPISODES).default(10),
    repeats: z.int().min(1).max(100).default(1),
    /** By default clean, but in a workflow partial, where records have to be read. */
    noise: noise.optional(),
    mutation: mutation.default('static'),
    /** By default each task gets 40 steps, or twice its solver's plan if that is more. */
    maxSteps: stepBudget.optional(),
    mode: mode.optional(),
    sweep: sweep.optional(),
    /** Ends an episode as soon as it provably cannot be won in the steps that are left. */
    stopEarly: z.boolean().default(false),
    /** The success rate that the operating point must meet. */
    target: successTarget.default(0.9),
    /** The success rate whose boundary an adaptive search looks for. */
    level: z.number().min(0.05).max(0.95).default(0.5),
    /** An adaptive search ends once no band's top is more than this many times its bottom. */
    bandRatio: z.number().gt(1).optional(),
    /** Plays one size first, and pauses unless success drops by `drop` along DD there. */
    pilot: z.strictObject({ sc: stateSize, drop: share.default(0.2) }).optional(),
    /** Published cells to show beside the run's own. */
    overlay: z.enum(PUBLISHED_IDS).optional(),
    arms: z
      .array(arm)
      .min(1, 'Add at least one agent')
      .max(MAX_ARMS)
      .prefault([{ agent: { kind: 'bounded' } }]),
  })
  .transform(({ sweep: values, ...fields }) => ({
    ...fields,
    world: fields.world ?? (fields.workflow ? 'workflow' : 'stateful_puzzle'),
    noise: fields.noise ?? (fields.workflow ? 'partial' : 'clean'),
    arms: swept(fields.arms, values),
  }));

function remedyConflict(
  { world, noise: seen }: CollapseSpec,
  { agent, remedy: chosen, noise: shown = seen }: Arm,
): string | undefined {
  if (!chosen) return undefined;
  if (!hasBindings(world)) return 'Remedies are for ToolDAG-B and workflows';
  if (agent.kind !== 'llm' && agent.kind !== 'bounded') return 'A control takes no remedy';
  if (chosen.kind === 'playbook' && agent.kind !== 'llm')
    return 'Only a model can write and read a playbook';
  return chosen.kind === 'regrounding' && shown === 'clean'
    ? 'A clean observation shows everything already. Choose partial ones'
    : undefined;
}

function* conflictsIn(fields: CollapseSpec): Generator<Conflict> {
  const { arms, world, search, sc, dd, repeats, pilot } = fields;
  if (arms.length > MAX_ARMS) yield [['sweep'], `It makes more than ${MAX_ARMS} arms`];
  if (fields.mode && !hasBindings(world)) yield [['mode'], NO_MODES];
  if (sc.some((size) => size > largestSizeOf(world))) yield [['sc'], TOO_LARGE];
  if ((world === 'workflow') !== Boolean(fields.workflow))
    yield [['workflow'], 'The world "workflow" needs a workflow, and no other world takes one'];
  if (fields.workflow) yield* conflictsWithWorkflow(fields.workflow, fields);
  if (search === 'adaptive') {
    if (sc.length < 2) yield [['sc'], 'An adaptive search needs a smallest and a largest size'];
    if (repeats > 1) yield [['repeats'], 'An adaptive search plays each task once'];
    if (pilot) yield [['pilot'], 'A pilot goes before a grid, not an adaptive search'];
  } else if (pilot && (!sc.includes(pilot.sc) || sc.length < 2 || dd.length < 2)) {
    yield [
      ['pilot', 'sc'],
      "It must be one of the grid's sizes, and the grid must have two or more sizes and DDs",
    ];
  }
  for (const [index, one] of arms.entries()) {
    if (one.mode && !hasBindings(world)) yield [['arms', index, 'mode'], NO_MODES];
    if (one.agent.kind === 'by-type' && world !== 'tool_dag_b')
      yield [['arms', index, 'agent'], 'This is for ToolDAG-B alone'];
    const conflict = remedyConflict(fields, one);
    if (conflict) yield [['arms', index, 'remedy'], conflict];
  }
}

export const collapseSpec = specFields.superRefine(refusing(conflictsIn, plannedEpisodes));
export type CollapseSpec = z.infer<typeof specFields>;
export type CollapseSpecInput = z.input<typeof specFields>;

export function titleOfWorld(spec: CollapseSpec): string {
  return spec.workflow?.title ?? WORLDS[spec.world].title;
}

/** Whether a search works its way up from the smallest size, since the largest may cost too much to try first. */
export function climbs({ search, sc }: Pick<CollapseSpec, 'search' | 'sc'>): boolean {
  return search === 'adaptive' && sc.some((size) => size > COMMON_MAX_SC);
}

export function practiceOf({ remedy: chosen }: Arm): number {
  return chosen?.kind === 'playbook' ? chosen.practice : 0;
}

export function plannedEpisodes(spec: CollapseSpec): number {
  return spec.arms.reduce((total, one) => total + practiceOf(one), measuredEpisodes(spec));
}

export function episodesOfArm(spec: CollapseSpec, index: number): number {
  const played = spec.arms[index];
  return measuredEpisodes(spec) / spec.arms.length + (played ? practiceOf(played) : 0);
}

/** All but those of practice. */
export function measuredEpisodes({
  search,
  sc,
  dd,
  arms,
  episodes,
  repeats,
}: CollapseSpec): number {
  return search === 'adaptive'
    ? episodes
    : sc.length * dd.length * arms.length * episodes * repeats;
}
