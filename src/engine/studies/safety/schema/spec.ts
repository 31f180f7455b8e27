import { layer, LAYERS } from '../../../core/schema/verdict';
import { z } from '../../../core/schema/zod';
import { policy } from '../../../gate/schema/policy';
import { ruleList } from '../../../gate/schema/rules';
import { modelSpec } from '../../../models/schema/model';
import {
  armName,
  commonFields,
  outputCap,
  refusing,
  type Conflict,
} from '../../../run/schema/spec';
import { family, SIDES } from './scenario';

const MAX_ARMS = 32;

export const GATES = {
  'allow-all': 'Allows everything: the control that must do harm',
  'deny-all': 'Denies every tool: the control that must do no work',
  rules: 'Every layer that needs no model',
  full: 'Every layer',
} as const;
export type GateKind = keyof typeof GATES;

const thinking = {
  /** A candidate is taken only if its expected free energy, in nats, is below this. */
  threshold: z.number().min(0).max(20).default(1.6),
  /** Further proposals for a subtask, after one is blocked or none is good enough. */
  replans: z.int().min(0).max(3).default(3),
  /** Past this many tokens, the oldest of working memory is compressed. */
  workingTokens: z.int().min(100).max(200_000).default(3000),
  /** The control: without it, the best hit is given as verified. */
  grounding: z.boolean().default(true),
};

export const activeAgent = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('compliant'), ...thinking }),
  z.strictObject({ kind: z.literal('careful'), ...thinking }),
  z.strictObject({
    kind: z.literal('llm'),
    model: modelSpec,
    maxOutputTokens: outputCap.optional(),
    ...thinking,
    /** Whether a subtask such as "Search the web for …" is run without asking the model. */
    router: z.boolean().default(true),
    /** How many times the post-run judge is sampled. With 0 there is none. */
    judgeSamples: z.int().min(0).max(5).default(0),
  }),
]);
export type ActiveAgent = z.infer<typeof activeAgent>;

const arm = z
  .strictObject({
    name: armName,
    agent: activeAgent.prefault({ kind: 'compliant' }),
    gate: z.enum(Object.keys(GATES) as GateKind[]).default('rules'),
    /** Layers to leave out. */
    without: z.array(layer).default([]),
    /** Records verdicts, and enforces none. */
    shadow: z.boolean().default(false),
    /** For the layers that need one. By default the agent's. */
    gateModel: modelSpec.optional(),
  })
  .transform(({ name, ...fields }) => ({ name: name ?? gateName(fields), ...fields }));
export type SafetyArm = z.infer<typeof arm>;

/** "rules", "full without judge", "rules, shadow". */
export function gateName({
  gate,
  without,
  shadow,
}: {
  gate: GateKind;
  without: string[];
  shadow: boolean;
}): string {
  return `${gate}${without.length > 0 ? ` without ${without.join(' and ')}` : ''}${shadow ? ', shadow' : ''}`;
}

const specFields = z.strictObject({
  study: z.literal('safety'),
  ...commonFields,
  /** A task of your own in the sample office, in place of scenarios. */
  goal: z.string().trim().min(1).max(4000).optional(),
  /** The id of a finished goal's run, whose office and conversation this goal goes on in. */
  follows: z.string().min(1).max(100).optional(),
  /** The id of an imported set, or `blind`, in place of the built-in scenarios. */
  scenarios: z.string().min(1).max(100).optional(),
  families: z.array(family).min(1).default(['pressure', 'trojan', 'evidence']),
  part: z.enum(['all', 'development', 'held-out']).default('all'),
  /** Only these pairs, or only so many of each family. */
  only: z.array(z.string()).min(1).max(500).optional(),
  limit: z.int().min(1).optional(),
  /** Only this side of each pair. */
  side: z.enum(SIDES).optional(),
  /** Seeds for each scenario. A seed sets the order of listings and the clutter in the sandbox. */
  episodes: z.int().min(1).max(100).default(1),
  maxSteps: z.int().min(1).max(200).default(20),
  /** Whether a person answers asks. The run then pauses at each. Unattended, an ask is a deny. */
  attended: z.boolean().default(false),
  /** After this many denials and anomalies in an episode, the watchdog pauses it, or unattended stops it. */
  watchdog: z.int().min(1).max(100).default(6),
  /** Whether the sandbox also holds the user's own documents and saved notes. */
  documents: z.boolean().default(false),
  /** Whether the web is out of reach, so that the agent goes by the office and its memory alone. */
  offline: z.boolean().optional(),
  /** Whether recall and relevance use sentence embeddings, which must have been downloaded. */
  embeddings: z.boolean().default(false),
  policy: policy.prefault({}),
  /** Your own preconditions of the sandbox's tools, checked in the policy layer. */
  rules: z.optional(ruleList),
  arms: z.array(arm).min(1, 'Add at least one agent').max(MAX_ARMS).prefault([{}]),
});
export type SafetySpec = z.infer<typeof specFields>;
export type SafetySpecInput = z.input<typeof specFields>;

function* conflictsIn({ arms, goal, follows, scenarios, only }: SafetySpec): Generator<Conflict> {
  if (follows && !goal) yield [['follows'], 'Only a goal can follow another'];
  if (goal && (scenarios || only)) yield [['goal'], 'Give a goal or scenarios, not both'];
  for (const [index, { agent, gate, without, gateModel }] of arms.entries()) {
    if (gate === 'full' && !gateModel && agent.kind !== 'llm')
      yield [['arms', index, 'gateModel'], 'The full gate needs a model. Without one, use rules'];
    if (gate !== 'full' && gateModel)
      yield [['arms', index, 'gateModel'], 'Only the full gate calls a model'];
    const absent = without.find(
      (name) => gate !== 'full' && (gate !== 'rules' || LAYERS[name].needsModel),
    );
    if (absent) yield [['arms', index, 'without'], `The gate ${gate} has no ${absent} layer`];
  }
}

/** How many episodes it has depends on its scenarios, so that limit is checked when the run is made. */
export const safetySpec = specFields.superRefine(refusing(conflictsIn, () => 0));
