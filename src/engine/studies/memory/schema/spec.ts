import { share, z } from '../../../core/schema/zod';
import { modelSpec } from '../../../models/schema/model';
import { scienceId } from '../../../playbook/schema/parameters';
import {
  armName,
  commonFields,
  outputCap,
  refusing,
  type Conflict,
} from '../../../run/schema/spec';
import { SCIENCES } from './science';
import { actionBudget, constants, disturbanceKind, physics } from './task';

const MAX_ARMS = 64;
const MAX_SEQUENCE = 1000;
export const DEFAULT_PROMPT_CAP = 1000;

export const POLICIES = {
  informative: 'Picks the experiment that it expects to learn most from',
  steady: 'Sets one condition and stays with it',
  cycler: 'Keeps changing the condition between readings',
} as const;
export const policy = z.enum(['informative', 'steady', 'cycler']);
export type ExperimentPolicy = z.infer<typeof policy>;

export const SCENARIOS = {
  trap: {
    title: 'Trap',
    summary: 'A few cycler episodes, which mix conditions, then steady ones, which hold one.',
  },
  clean: { title: 'Clean', summary: 'Steady episodes only, each under one condition.' },
  bursts: { title: 'Bursts', summary: 'Steady, and later some readings are far too high.' },
  'early-bursts': {
    title: 'Early bursts',
    summary: 'Steady, and from the start some readings are far too high.',
  },
  change: { title: 'Change', summary: 'Steady, and partway the world really changes.' },
  cycler: { title: 'Cycler', summary: 'Cycler episodes only, each mixing conditions.' },
} as const;
export type Scenario = keyof typeof SCENARIOS;
const scenario = z.enum(Object.keys(SCENARIOS) as Scenario[]);

const driven = { model: modelSpec.optional(), maxOutputTokens: outputCap.optional() };
/** With both a model and a policy, the policy experiments and the model answers. */
const bayesian = { ...driven, policy: policy.optional() };

export const scienceAgent = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('oracle') }),
  z.strictObject({ kind: z.literal('idle') }),
  z.strictObject({ kind: z.literal('observer'), ...driven }),
  z.strictObject({
    kind: z.literal('actor'),
    ...bayesian,
    /** Whether its model is first asked what it expects the parameters to be. */
    modelPriors: z.boolean().default(false),
  }),
  z.strictObject({
    kind: z.literal('simple-world-model'),
    ...bayesian,
    /** What the memory's evidence counts for, as a share of the same evidence seen first-hand. */
    priorStrength: z.number().min(0).max(10).default(0.1),
  }),
  z.strictObject({ kind: z.literal('ace'), ...driven, model: modelSpec }),
]);
export type ScienceAgent = z.infer<typeof scienceAgent>;

const position = z.int().min(1).max(MAX_SEQUENCE);
const promptCap = z.int().min(50).max(200_000);

const remembering = {
  /** In tokens. It limits what enters a prompt, never what is kept. */
  promptCap: promptCap.default(DEFAULT_PROMPT_CAP),
  /** It learns nothing from later episodes, which so test what it has. */
  frozenAfter: z.int().min(0).max(MAX_SEQUENCE).optional(),
};
/** The control: as much is recalled, but filed under the wrong names, or with its words scrambled. */
const shuffled = z.boolean().default(false);
/** The id of a stored playbook to begin with. */
const startFrom = z.string().min(1).max(100).optional();

export const memoryChoice = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('none') }),
  z.strictObject({
    kind: z.literal('consolidation'),
    ...remembering,
    minScore: share.default(0.75),
    /** In standard deviations of the accepted values. With 0, nothing is rejected as an outlier. */
    zLimit: z.number().min(0).max(100).default(2.5),
    /** Keeps episodes of mixed conditions apart from those of one. */
    byContext: z.boolean().default(false),
  }),
  z.strictObject({
    kind: z.literal('playbook'),
    ...remembering,
    shuffled,
    startFrom,
    /** Whether an episode's readings are split by their condition, or make one observation. */
    split: z.boolean().default(true),
    combine: z.enum(['mean', 'median']).default('mean'),
  }),
  z.strictObject({
    kind: z.literal('hierarchical'),
    ...remembering,
    shuffled,
    /** Whether it allows for bad readings and for a world that changes. */
    robust: z.boolean().default(true),
  }),
  z.strictObject({
    kind: z.literal('ace'),
    ...remembering,
    shuffled,
    startFrom,
    curation: z.enum(['curated', 'no_curate', 'random', 'greedy']).default('curated'),
    /** How many times the reflector goes over an episode. */
    rounds: z.int().min(1).max(5).default(1),
  }),
]);
export type MemoryChoice = z.infer<typeof memoryChoice>;
export type MemoryKind = MemoryChoice['kind'];

/** The memories that each agent can use. The first is its default. */
export const MEMORIES_OF: Record<ScienceAgent['kind'], [MemoryKind, ...MemoryKind[]]> = {
  oracle: ['none'],
  idle: ['none'],
  observer: ['none'],
  actor: ['none'],
  'simple-world-model': ['playbook', 'none', 'consolidation', 'hierarchical'],
  ace: ['ace', 'none'],
};

const armFields = z.strictObject({
  name: armName,
  agent: scienceAgent.prefault({ kind: 'simple-world-model' }),
  /** A kind alone stands for that memory with its defaults. */
  memory: z
    .preprocess(
      (given: MemoryKind | z.input<typeof memoryChoice>) =>
        typeof given === 'string' ? { kind: given } : given,
      memoryChoice,
    )
    .optional(),
  scenario: scenario.optional(),
});

const arm = armFields.transform(({ name, agent, scenario, ...rest }) => {
  const memory = rest.memory ?? memoryChoice.parse({ kind: MEMORIES_OF[agent.kind][0] });
  const fields = { agent, memory, ...(scenario && { scenario }) };
  return { name: name ?? defaultName(fields), ...fields };
});
export type MemoryArm = z.infer<typeof arm>;

export function defaultName(fields: {
  agent: ScienceAgent;
  memory: MemoryChoice;
  scenario?: Scenario;
}): string {
  const { agent, memory } = fields;
  const subject = agent.kind === 'simple-world-model' ? memory.kind : agent.kind;
  const control = 'shuffled' in memory && memory.shuffled && 'shuffled';
  return [subject, control, fields.scenario].filter(Boolean).join(', ');
}

/** The sweep is shorthand: each arm that has a memory becomes one for every cap. */
function swept(arms: MemoryArm[], promptCaps: number[] | undefined): MemoryArm[] {
  return arms.flatMap(({ memory, ...rest }): MemoryArm[] =>
    !promptCaps || memory.kind === 'none' || !('model' in rest.agent)
      ? [{ ...rest, memory }]
      : promptCaps.map((cap) => ({
          ...rest,
          name: `${rest.name.slice(0, 160)}, cap ${cap}`,
          memory: { ...memory, promptCap: cap },
        })),
  );
}

const specFields = z
  .strictObject({
    study: z.literal('memory'),
    ...commonFields,
    world: scienceId.default('hot_pot'),
    constants: constants.default('drawn'),
    physics: physics.default('linear'),
    /** Each has a world of its own, which every arm plays. */
    sequences: z.int().min(1).max(10_000).default(10),
    /** The length of a sequence. */
    episodes: position.default(10),
    actions: actionBudget.default(10),
    questions: z.int().min(1).max(30).default(10),
    /** `drawn` asks no questions, and draws each score whatever the agent did. */
    scores: z.enum(['questions', 'drawn']).default('questions'),
    /** For every arm, each from its episode on. */
    disturbances: z
      .array(
        z.strictObject({
          kind: disturbanceKind,
          from: position.default(1),
          size: z.number().min(0).optional(),
        }),
      )
      .max(20)
      .default([]),
    /** How the arms' scenarios play out. */
    scenarios: z
      .strictObject({
        cyclerEpisodes: z.int().min(0).max(MAX_SEQUENCE).default(5),
        cyclerOrder: z.enum(['first', 'shuffled', 'last']).default('first'),
        burstChance: share.default(0.3),
        burstsFrom: position.default(6),
        changeFrom: position.default(16),
      })
      .prefault({}),
    sweep: z.strictObject({ promptCap: z.array(promptCap).min(1).max(10) }).optional(),
    arms: z.array(arm).min(1, 'Add at least one agent').max(MAX_ARMS).prefault([{}]),
  })
  .refine(({ sweep, arms }) => !sweep || arms.some(({ agent }) => 'model' in agent), {
    path: ['sweep'],
    error: 'A simulated agent reads no prompt, so a sweep of the cap needs a model',
  })
  .transform(({ sweep, ...fields }) => ({ ...fields, arms: swept(fields.arms, sweep?.promptCap) }));
export type MemorySpec = z.infer<typeof specFields>;
export type MemorySpecInput = z.input<typeof specFields>;

export function plannedEpisodes({ sequences, episodes, arms }: MemorySpec): number {
  return sequences * episodes * arms.length;
}

function* conflictsIn(spec: MemorySpec): Generator<Conflict> {
  const { title, disturbances: possible } = SCIENCES[spec.world];
  if (spec.arms.length > MAX_ARMS) yield [['sweep'], `It makes more than ${MAX_ARMS} arms`];
  if (spec.physics === 'realistic' && spec.world !== 'hot_pot')
    yield [['physics'], 'Only HotPot has a choice of physics'];
  for (const [index, { kind, size = 0 }] of spec.disturbances.entries()) {
    const most = possible[kind]?.most;
    if (most === undefined) yield [['disturbances', index, 'kind'], `${title} has no "${kind}"`];
    else if (size > most) yield [['disturbances', index, 'size'], `Must be at most ${most}`];
  }
  for (const [index, { agent, memory, scenario }] of spec.arms.entries()) {
    const usable = MEMORIES_OF[agent.kind];
    if (!usable.includes(memory.kind))
      yield [['arms', index, 'memory'], `The agent ${agent.kind} takes ${usable.join(' or ')}`];
    if (scenario?.endsWith('bursts') && !possible.bursts)
      yield [['arms', index, 'scenario'], `${title} has no bursts`];
    if (scenario && agent.kind !== 'actor' && agent.kind !== 'simple-world-model')
      yield [['arms', index, 'scenario'], 'It scripts the experiments of a Bayesian agent'];
    if (scenario && 'policy' in agent)
      yield [['arms', index, 'agent', 'policy'], 'The scenario sets the policy'];
    if (agent.kind === 'actor' && agent.modelPriors && !agent.model)
      yield [['arms', index, 'agent', 'modelPriors'], 'This needs a model'];
    if (agent.kind === 'ace' && spec.scores === 'drawn')
      yield [['scores'], 'ACE learns from its graded answers, so it needs questions'];
  }
}

export const memorySpec = specFields.superRefine(refusing(conflictsIn, plannedEpisodes));
