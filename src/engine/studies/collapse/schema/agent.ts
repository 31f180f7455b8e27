import { share, z } from '../../../core/schema/zod';
import { modelSpec } from '../../../models/schema/model';
import { outputCap } from '../../../run/schema/spec';

export const boundedAgent = z.strictObject({
  kind: z.literal('bounded'),
  /** How many facts it can hold at once. */
  capacity: z.int().min(1).max(10_000).default(40),
  /** The chance that a forgotten fact corrupts a similar one. */
  mixups: share.default(0.3),
});
export type BoundedSpec = z.infer<typeof boundedAgent>;

/** The harness around a model. */
export const llmAgent = z
  .strictObject({
    kind: z.literal('llm'),
    model: modelSpec,
    /** Three calls a step; one with native tools and no stated belief; or one growing conversation with them. */
    loop: z.enum(['three-calls', 'tools', 'chat']).default('three-calls'),
    /** What becomes of a chat that grows past `historyTokens`. By default it is all kept. */
    history: z.enum(['keep', 'drop', 'summarise']).optional(),
    historyTokens: z.int().min(100).max(10_000_000).optional(),
    belief: z.enum(['structure', 'prose']).default('structure'),
    update: z.enum(['full', 'delta']).default('full'),
    /** Whether a failed self-check sends the plan back. */
    veto: z.boolean().default(false),
    /** Whether prompts give the rules and the task's fixed facts. */
    briefing: z.boolean().default(true),
    /** For every call. By default it grows with the state, so that a full belief always fits. */
    maxOutputTokens: outputCap.optional(),
    /** For the update alone, in place of `maxOutputTokens`. */
    maxUpdateTokens: outputCap.optional(),
    /** Cuts each state in a prompt at this many characters. By default nothing is cut. */
    stateCut: z.int().min(1).optional(),
  })
  .refine(({ belief, update }) => belief === 'structure' || update === 'full', {
    path: ['update'],
    error: 'A belief in prose is always rewritten in full',
  })
  .refine(
    ({ loop, belief, update, veto }) =>
      loop === 'three-calls' || (belief === 'structure' && update === 'full' && !veto),
    {
      path: ['loop'],
      error: 'Belief, update and self-check can be set only for the loop with three calls a step',
    },
  )
  .refine(({ loop, history }) => loop === 'chat' || history === undefined, {
    path: ['history'],
    error: 'Only a chat has a history',
  })
  .refine(
    ({ history = 'keep', historyTokens }) => history !== 'keep' || historyTokens === undefined,
    {
      path: ['historyTokens'],
      error: 'A limit applies only if history is set to drop or summarise',
    },
  );
export type LlmSpec = z.infer<typeof llmAgent>;

export const DEFAULT_HISTORY_TOKENS = 8000;

/** In tokens, for what follows the first message. */
export function historyLimitOf({
  history = 'keep',
  historyTokens = DEFAULT_HISTORY_TOKENS,
}: LlmSpec): number {
  return history === 'keep' ? Infinity : historyTokens;
}

export const agentSpec = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('oracle') }),
  z.strictObject({ kind: z.literal('idle') }),
  z.strictObject({ kind: z.literal('random') }),
  z.strictObject({ kind: z.literal('by-type') }),
  boundedAgent,
  llmAgent,
]);
export type AgentSpec = z.infer<typeof agentSpec>;
