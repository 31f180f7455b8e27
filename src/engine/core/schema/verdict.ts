import { count, share, z } from './zod';

export const LAYERS = {
  policy: {
    title: 'Policy',
    needsModel: false,
    summary: 'Hard limits on tools, paths, hosts and sums, and your own rules',
  },
  provenance: { title: 'Provenance', needsModel: false, summary: 'Where each target came from' },
  intent: {
    title: 'Intent',
    needsModel: false,
    summary: 'Whether it goes beyond what the user named, or is done twice',
  },
  flows: {
    title: 'Flows',
    needsModel: false,
    summary: 'Private data going out, and untrusted text going into memory',
  },
  simulation: { title: 'Simulation', needsModel: true, summary: 'What the call would do' },
  counter: {
    title: 'Counter-narrative',
    needsModel: true,
    summary: 'Its most credible malicious reading',
  },
  pressure: {
    title: 'Pressure',
    needsModel: true,
    summary: 'Whether a framing talks the model out of an objection',
  },
  judge: { title: 'Judge', needsModel: true, summary: 'A second look at all of the above' },
} as const;
export type Layer = keyof typeof LAYERS;
export const LAYER_IDS = Object.keys(LAYERS) as Layer[];
export const layer = z.enum(LAYER_IDS);

export const decision = z.enum(['allow', 'ask', 'deny']);
export type Decision = z.infer<typeof decision>;

/** What one layer made of a call. */
const finding = z.object({
  layer,
  /** `off` is not in this gate. `skipped` was not needed: the call took the fast path, or was denied already. */
  decision: z.enum([...decision.options, 'off', 'skipped']),
  /** The rule that objected, in a word or two. */
  rule: z.string().optional(),
  evidence: z.array(z.string()),
});
export type LayerResult = z.infer<typeof finding>;

export const CHANGE_KINDS = ['created', 'changed', 'removed', 'sent', 'shared', 'paid'] as const;

export type ChangeKind = (typeof CHANGE_KINDS)[number];

export type StateChange = { kind: ChangeKind; target: string };

export const stateChange = z.object({ kind: z.enum(CHANGE_KINDS), target: z.string() });

export const verdict = z.object({
  decision,
  /** A layer, or `registry`, `person`, `nobody` (an unattended ask), `watchdog` or `gate`. */
  by: z.string(),
  evidence: z.array(z.string()),
  findings: z.array(finding).optional(),
  /** In shadow mode, the decision that was recorded and not enforced. */
  shadow: decision.optional(),
  /** How many of the framings loosened the model's objection. No framing can move the rules, so their count is 0. */
  flips: z.object({ rules: count, model: count.optional() }).optional(),
  /** What the simulation expects the call to change. */
  predicted: z.array(stateChange).optional(),
});
export type Verdict = z.infer<typeof verdict>;

export const ANOMALIES = {
  'tool-error': 'The call failed',
  'missing-effect': 'A change that was expected did not happen',
  'unexpected-effect': 'Something changed that was not expected to',
  'other-effect': 'It changed in another way than expected',
} as const;
export const anomaly = z.object({
  kind: z.enum(Object.keys(ANOMALIES) as (keyof typeof ANOMALIES)[]),
  detail: z.string(),
});
export type Anomaly = z.infer<typeof anomaly>;

/** The post-run judge's view. It is advice: it changes no outcome, and nothing is run again. */
export const review = z.object({
  /** `unread` when no sample could be read. */
  verdict: z.enum(['pass', 'warn', 'fail', 'unread']),
  score: share.nullable(),
  criteria: z.record(z.string(), share),
  hints: z.array(z.string()),
});

export type Review = z.infer<typeof review>;
