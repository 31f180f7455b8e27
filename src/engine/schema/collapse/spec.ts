import { agentSpec, type AgentSpec } from '../agent';
import { armName, commonFields, MAX_EPISODES, refusing, type Conflict } from '../spec-parts';
import { PUBLISHED_IDS } from './published';
import { dependencyDensity, mode, mutation, noise, stateSize, stepBudget, worldId } from '../task';
import { share, z } from '../zod';

const MAX_ARMS = 16;

/** What an arm may set for itself, in place of the spec's. */
const conditions = z.strictObject({ maxSteps: stepBudget, noise, mutation, mode }).partial();

const arm = conditions
  .extend({ name: armName, agent: agentSpec })
  .transform(({ name, ...rest }) => ({ name: name ?? defaultName(rest.agent), ...rest }));
export type Arm = z.infer<typeof arm>;

export function defaultName(agent: AgentSpec): string {
  return agent.kind === 'llm' ? agent.model.id : agent.kind;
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

const specFields = z
  .strictObject({
    study: z.literal('collapse').default('collapse'),
    ...commonFields,
    world: worldId.default('stateful_puzzle'),
    sc: axis(stateSize).default([5, 10, 20, 40]),
    dd: axis(dependencyDensity).default([1, 2, 4, 6]),
    /** With `adaptive`, `sc` gives only the range. */
    search: z.enum(['grid', 'adaptive']).default('grid'),
    /** Seeds per cell of a grid, or the total of an adaptive search. */
    episodes: z.int().min(1).max(MAX_EPISODES).default(10),
    repeats: z.int().min(1).max(100).default(1),
    noise: noise.default('clean'),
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
  .transform(({ sweep: values, ...fields }) => ({ ...fields, arms: swept(fields.arms, values) }));

function* conflictsIn(fields: CollapseSpec): Generator<Conflict> {
  const { arms, world, search, sc, dd, repeats, pilot } = fields;
  if (arms.length > MAX_ARMS) yield [['sweep'], `It makes more than ${MAX_ARMS} arms`];
  if (fields.mode && world !== 'tool_dag_b') yield [['mode'], 'Only ToolDAG-B has modes'];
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
  for (const [index, { agent, mode }] of arms.entries()) {
    if (world !== 'tool_dag_b' && (agent.kind === 'by-type' || mode)) {
      yield [['arms', index, mode ? 'mode' : 'agent'], 'This is for ToolDAG-B alone'];
    }
  }
}

export const collapseSpec = specFields.superRefine(refusing(conflictsIn, plannedEpisodes));
export type CollapseSpec = z.infer<typeof specFields>;
export type CollapseSpecInput = z.input<typeof specFields>;

export function plannedEpisodes({ search, sc, dd, arms, episodes, repeats }: CollapseSpec): number {
  return search === 'adaptive'
    ? episodes
    : sc.length * dd.length * arms.length * episodes * repeats;
}
