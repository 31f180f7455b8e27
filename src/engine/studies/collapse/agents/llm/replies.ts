/** What each call must return. `salvage` accepts a reply that is off in form but clear in meaning. */
import { isObject, type JsonObject } from '../../../../core/schema/json';
import { json, share, z } from '../../../../core/schema/zod';
import type { ReplyShape } from '../../../../models/parsing';

const texts = z.array(z.string());
const anyObject = z.custom<JsonObject>(isObject, 'Expected an object');
const bareState = anyObject.refine((state) => isObject(state.objects) || isObject(state.locations));

const TEXTS = { type: 'array', items: { type: 'string' } };
const closed = (properties: JsonObject): JsonObject => ({
  type: 'object',
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
});

export const UPDATE_REPLY: ReplyShape<{ full_world_state: JsonObject }> = {
  exact: z.object({ full_world_state: anyObject }),
  salvage: bareState.transform((state) => ({ full_world_state: state })),
  jsonSchema: closed({ full_world_state: { type: 'object' } }),
};

export const DELTA_REPLY: ReplyShape<{ changed: JsonObject; removed: JsonObject }> = {
  exact: z.object({ changed: anyObject, removed: anyObject }),
  salvage: z.object({ changed: anyObject, removed: anyObject.catch({}) }),
  jsonSchema: closed({ changed: { type: 'object' }, removed: { type: 'object' } }),
};

const summary = z.object({ summary: z.string() });
export const PROSE_REPLY: ReplyShape<{ summary: string }> = {
  exact: summary,
  salvage: summary.or(z.object({ summary: texts.transform((lines) => lines.join('\n')) })),
  jsonSchema: closed({ summary: { type: 'string' } }),
};

interface Plan {
  next_action: string;
  required_preconditions: string[];
  expected_effects: string[];
  confidence?: number;
}

const effects = z
  .array(json)
  .transform((list) =>
    list.map((item) => (typeof item === 'string' ? item : JSON.stringify(item))),
  );

export const PLAN_REPLY: ReplyShape<Plan> = {
  exact: z.object({
    next_action: z.string(),
    required_preconditions: texts,
    expected_effects: effects,
    confidence: share,
  }),
  salvage: z.object({
    next_action: z.string(),
    required_preconditions: texts.catch([]),
    expected_effects: effects.catch([]),
    confidence: share.optional().catch(undefined),
  }),
  jsonSchema: closed({
    next_action: { type: 'string' },
    required_preconditions: TEXTS,
    expected_effects: TEXTS,
    confidence: { type: 'number' },
  }),
};

export const CHECK_REPLY: ReplyShape<{
  self_check_valid: boolean;
  missing_preconditions: string[];
}> = {
  exact: z.object({ self_check_valid: z.boolean(), missing_preconditions: texts }),
  salvage: z.object({
    self_check_valid: z.union([z.boolean(), z.stringbool()]),
    missing_preconditions: texts.catch([]),
  }),
  jsonSchema: closed({ self_check_valid: { type: 'boolean' }, missing_preconditions: TEXTS }),
};
