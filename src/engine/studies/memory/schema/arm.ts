/** An arm of the memory study: its agent, its memory and its scenario. */
import { share, z } from '../../../core/schema/zod';
import { modelSpec } from '../../../models/schema/model';
import { armName, outputCap } from '../../../run/schema/spec';

export const MAX_SEQUENCE = 1000;
export const DEFAULT_PROMPT_CAP = 1000;

export const POLICIES = {
  informative: 'Picks the experiment that it expects to learn most from',
  steady: 'Sets one condition and stays with it',
  cycler: 'Keeps changing the condition between readings',
  repeating: 'Picks the most informative experiment, but takes a surprising reading again',
  learned: 'Tries each of the other ways for an episode, then keeps to the most reliable',
} as const;
export const policy = z.enum(['informative', 'steady', 'cycler', 'repeating']);
export type ExperimentPolicy = z.infer<typeof policy>;
const policyChoice = z.enum([...policy.options, 'learned']);
export type PolicyChoice = z.infer<typeof policyChoice>;

export const SCENARIOS = {
  trap: {
    title: 'Trap',
    summary:
      'The first episodes keep changing the conditions, so they mislead. The rest hold them steady.',
  },
  clean: { title: 'Clean', summary: 'Every episode holds its conditions steady.' },
  bursts: { title: 'Bursts', summary: 'Steady, and later some readings are far too high.' },
  'early-bursts': {
    title: 'Early bursts',
    summary: 'Steady, and from the start some readings are far too high.',
  },
  change: { title: 'Change', summary: 'Steady, and partway the world really changes.' },
  cycler: { title: 'Cycler', summary: 'Every episode keeps changing the conditions.' },
} as const;
export type Scenario = keyof typeof SCENARIOS;
const scenario = z.enum(Object.keys(SCENARIOS) as Scenario[]);

const driven = { model: modelSpec.optional(), maxOutputTokens: outputCap.optional() };
/** With both a model and a policy, the policy experiments and the model answers. */
const bayesian = {
  ...driven,
  policy: policyChoice.optional(),
  /** Whether its model is shown, beside its belief, the answer that the belief implies. */
  seesAnswer: z.boolean().optional(),
};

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

export const position = z.int().min(1).max(MAX_SEQUENCE);
export const promptCap = z.int().min(50).max(200_000);

const remembering = {
  /** In tokens. It limits what enters a prompt, never what is kept. */
  promptCap: promptCap.default(DEFAULT_PROMPT_CAP),
  /** It learns nothing from later episodes, which so test what it has. */
  frozenAfter: z.int().min(0).max(MAX_SEQUENCE).optional(),
};
/** The control: as much is recalled, but filed under the wrong names, or with its words scrambled. */
const shuffled = z.boolean().default(false);
/** The id of a stored playbook to begin with. `id@3` is its third version. */
const startFrom = z.string().min(1).max(110).optional();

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
    /** The most observations that stay in use: the most reliable, then the best scored. */
    maxObservations: z.int().min(1).max(1000).optional(),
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
    /** Whether it is told each answer's score, from which it can work out keys. */
    seesScores: z.boolean().optional(),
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
  /** In a run with `transfer`: whether it practises in the world that it is tested in. */
  learnsInTarget: z.boolean().optional(),
});

export const arm = armFields.transform(({ name, agent, scenario, learnsInTarget, ...rest }) => {
  const memory = rest.memory ?? memoryChoice.parse({ kind: MEMORIES_OF[agent.kind][0] });
  const fields = {
    agent,
    memory,
    ...(scenario && { scenario }),
    ...(learnsInTarget && { learnsInTarget }),
  };
  return { name: name ?? defaultName(fields), ...fields };
});
export type MemoryArm = z.infer<typeof arm>;

export function defaultName(fields: {
  agent: ScienceAgent;
  memory: MemoryChoice;
  scenario?: Scenario;
  learnsInTarget?: boolean;
}): string {
  const { agent, memory } = fields;
  const subject = agent.kind === 'simple-world-model' ? memory.kind : agent.kind;
  const control = 'shuffled' in memory && memory.shuffled && 'shuffled';
  return [subject, control, fields.learnsInTarget && 'own world', fields.scenario]
    .filter(Boolean)
    .join(', ');
}
