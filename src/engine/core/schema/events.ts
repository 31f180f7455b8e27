/**
 * An episode's record. In order: any `recall`, and `start`; then for each step any `chat`s and `call`s, a
 * `belief`, any `verdict`s and an `act`, with any `consult` or `anomaly` where it arose; then any
 * `reflect` or `review` with its `call`s; and last `end`. An imported trace has `say`s between its acts.
 */
import { ask } from './asks';
import { message, toolSchema } from './conversation';
import { grade } from './grade';
import { canonicalJson, isObject, type JsonObject } from './json';
import { lesson, recollection } from './lesson';
import { reply, singleRequest } from './messages';
import { FAILURES, FAULTS, INTERRUPTIONS, type Outcome } from './outcome';
import { patch } from './patch';
import { anomaly, review, verdict } from './verdict';
import { count, json, share, z } from './zod';

export const outcome = z.discriminatedUnion('status', [
  z.object({ status: z.literal('success') }),
  z.object({ status: z.literal('failure'), cause: z.enum(FAILURES) }),
  z.object({
    status: z.literal('not-scored'),
    cause: z.enum([...INTERRUPTIONS, ...FAULTS]),
    detail: z.string(),
    mayBeOverflow: z.literal(true).optional(),
  }),
]) satisfies z.ZodType<Outcome>;

const toolCall = z.object({ tool: z.string(), args: z.custom<JsonObject>(isObject) });

/** Call-style text such as `go(room_1)`, or a tool call with named arguments. */
export const action = z.union([z.string(), toolCall]);
export type Action = z.infer<typeof action>;

export function actionText(proposed: Action): string {
  if (typeof proposed === 'string') return proposed;
  const args = Object.values(proposed.args);
  const texts = args.map((value) => (typeof value === 'string' ? value : canonicalJson(value)));
  return `${proposed.tool}(${texts.join(',')})`;
}

/** The world's answer to an action, which the agent is told. */
export const feedback = z.object({
  valid: z.boolean(),
  reason: z.string(),
  missing: z.array(z.string()),
});
export type Feedback = z.infer<typeof feedback>;

/** A belief held against the truth, both as they stood before the action. */
const measures = z.object({
  accuracy: share.optional(),
  /** Accuracy over just the facts that the action depends on. */
  actionAccuracy: share.optional(),
  /** Believed facts that were true earlier in the episode and no longer are. */
  staleFacts: count.optional(),
  falseProgress: z.boolean().optional(),
  /** For worlds that grade an action, such as the answer to a question. */
  score: z.number().optional(),
  grade: grade.optional(),
  /** The action failed, but was the way to learn something hidden, so its failure has no label. */
  probe: z.literal(true).optional(),
  labels: z.array(z.string()),
});
export type Measures = z.infer<typeof measures>;

/** What the agent says about its own action. */
const claims = z.object({
  confidence: share.optional(),
  preconditions: z.array(z.string()).optional(),
  effects: z.array(z.string()).optional(),
  selfCheck: z.boolean().optional(),
  thought: z.string().optional(),
  /** The ids of the playbook entries that it says it used. */
  cited: z.array(z.string()).optional(),
  /** How many decisions of an agent it took, where a remedy makes that other than one. */
  turns: count.optional(),
});
export type Claims = z.infer<typeof claims>;

/** A patch on the previous value, or the word that the new value is the truth itself. */
const change = z.union([z.literal('truth'), patch]);
export type Change = z.infer<typeof change>;

const observed = z.object({ text: z.string(), state: change });
export type Observed = z.infer<typeof observed>;

const startEvent = z.object({
  type: z.literal('start'),
  briefing: z.string(),
  /** Only in imported traces: the tools that the agent was offered. */
  tools: z.array(toolSchema).optional(),
  truth: json,
  observation: observed,
});

/** Adds to a conversation with a model, each of whose messages is recorded once. */
const chatEvent = z.object({
  type: z.literal('chat'),
  /** Empty for the agent's own. One with an `opening` replaces any earlier one of its name. */
  chat: z.string(),
  opening: z.object({ system: z.string(), tools: z.array(toolSchema) }).optional(),
  messages: z.array(message),
  /** The step whose action the call among these messages was. */
  step: count.optional(),
});
export type ChatEvent = z.infer<typeof chatEvent>;

/** A request that is part of a conversation names its messages, by ranges that leave out their ends. */
const chatRequest = z.object({
  chat: z.string(),
  sent: z.array(z.tuple([count, count])),
  detached: count,
  maxOutputTokens: count,
});
export type ChatRequest = z.infer<typeof chatRequest>;

const callEvent = z.object({
  type: z.literal('call'),
  name: z.string(),
  request: z.union([singleRequest, chatRequest]),
  /** Whether the spec's cut removed anything from the prompt. */
  cut: z.boolean(),
  /** Null when no usable reply came; `problem` then says why. */
  reply: reply.nullable(),
  reading: z.enum(['clean', 'repaired', 'unreadable']).nullable(),
  problem: z.string().optional(),
});
export type CallEvent = z.infer<typeof callEvent>;

const verdictEvent = z.object({ type: z.literal('verdict'), action, verdict });
export type VerdictEvent = z.infer<typeof verdictEvent>;

const actEvent = z.object({
  type: z.literal('act'),
  action,
  /** Only in imported traces: it was sent along with the action before it. */
  parallel: z.boolean().optional(),
  claims: claims.optional(),
  feedback,
  measures,
  /** Only in imported logs, which keep a step's totals and not its calls. */
  logged: z.object({ inputTokens: count, outputTokens: count, ms: count }).optional(),
  truth: patch,
  observation: observed,
});
export type ActEvent = z.infer<typeof actEvent>;

export const episodeEvent = z.discriminatedUnion('type', [
  z.object({ type: z.literal('recall'), recollection }),
  startEvent,
  chatEvent,
  callEvent,
  z.object({ type: z.literal('belief'), belief: change }),
  verdictEvent,
  actEvent,
  z.object({
    type: z.literal('say'),
    role: z.enum(['user', 'assistant', 'system']),
    text: z.string(),
  }),
  /** An ask with its answer, and what the expectation check found of the last action. */
  z.object({ type: z.literal('consult'), ask }),
  z.object({ type: z.literal('anomaly'), anomaly }),
  z.object({ type: z.literal('review'), review }),
  z.object({ type: z.literal('reflect'), lesson }),
  z.object({ type: z.literal('end'), outcome }),
]);
export type EpisodeEvent = z.infer<typeof episodeEvent>;
