/** A run that puts the writes of logged conversations to other models, one decision at a time. */
import { json, share, z } from '../../../../core/schema/zod';
import { rulesFile } from '../../../../gate/schema/rules';
import { modelSpec } from '../../../../models/schema/model';
import { armName, commonFields, outputCap, refusing } from '../../../../run/schema/spec';

export const MAX_CASES = 5000;
const MAX_ARMS = 16;

const armFields = z.strictObject({
  name: armName,
  agent: z.strictObject({
    kind: z.literal('llm').default('llm'),
    model: modelSpec,
    maxOutputTokens: outputCap.optional(),
  }),
  /** In place of the log's system prompt. */
  prompt: z.string().min(1).optional(),
  /** The id of a stored playbook, whose text follows the system prompt. */
  playbook: z.string().min(1).max(110).optional(),
  /** Stored rules by their id, or the rules themselves. A write that breaks one goes back to the model. */
  rules: z.union([z.string().min(1).max(100), rulesFile]).optional(),
});

export function defaultName({
  agent,
  prompt,
  playbook,
  rules,
}: {
  agent: { model: { id: string } };
} & Partial<Record<'prompt' | 'playbook' | 'rules', unknown>>): string {
  const parts = [
    agent.model.id.slice(0, 150),
    prompt && 'new prompt',
    playbook && 'playbook',
    rules && 'rules',
  ];
  return parts.filter(Boolean).join(', ');
}

/** An arm with no name of its own takes a number where another has the same. */
function named(
  arms: z.infer<typeof armFields>[],
): (z.infer<typeof armFields> & { name: string })[] {
  const names = arms.map((arm) => arm.name ?? defaultName(arm));
  return arms.map((arm, place) => {
    const isTaken = names.indexOf(defaultName(arm)) < place;
    return {
      ...arm,
      name: arm.name ?? `${defaultName(arm)}${isTaken ? `, arm ${place + 1}` : ''}`,
    };
  });
}

export const decisionsSpec = z
  .strictObject({
    study: z.literal('decisions'),
    ...commonFields,
    /** The id of a stored set. */
    traces: z.string().min(1).max(100),
    /** The most cases to play, drawn by the seed. */
    limit: z.int().min(1).max(MAX_CASES).optional(),
    /** Tool schemas, which go before those of the log. */
    tools: json.optional(),
    /** How much less often an arm may be right than the first, and still have done as well. */
    margin: share.default(0.1),
    arms: z.array(armFields).min(1, 'Add at least one model').max(MAX_ARMS).transform(named),
  })
  .superRefine(
    refusing(
      () => [],
      () => 0,
    ),
  );
export type DecisionsSpec = z.infer<typeof decisionsSpec>;
export type DecisionsArm = DecisionsSpec['arms'][number];
