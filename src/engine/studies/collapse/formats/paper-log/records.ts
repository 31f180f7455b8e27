/** The two kinds of line that the paper's Python code writes. Fields that can be recomputed are not read. */
import { count, json, share, seedText, z } from '../../../../core/schema/zod';
import { dependencyDensity, mode, mutation, noise, stateSize, stepBudget } from '../../schema/task';

/** Marks our own exports, whose step budget varies by task within one arm. */
export const OWN_REGIME = 'faultline';
export const SIMULATED_MARK = ' (simulated)';

/** Null, which a NaN becomes, is a missing value and never a zero. */
const maybe = <T>(schema: z.ZodType<T>): z.ZodType<T | undefined> =>
  schema
    .nullish()
    .transform((value) => value ?? undefined)
    .optional();
const texts = z
  .array(json)
  .transform((items) =>
    items.map((item) => (typeof item === 'string' ? item : JSON.stringify(item))),
  );

const common = z.object({
  run_id: z.string().min(1),
  task_id: z.string(),
  task_seed: z.union([z.int().transform(String), seedText], 'Expected a whole number'),
  decoding_seed: maybe(z.number()),
  model: z.string().transform((name) => name.trim().normalize() || 'unnamed'),
  memory_mode: z.string().default('C_struct'),
  world_regime: maybe(z.string()),
  stress_config: z.object({
    T: stepBudget.default(40),
    state_card: stateSize.default(5),
    dep_density: dependencyDensity.default(1),
    obs_noise: noise.default('clean'),
    mut_rate: mutation.default('static'),
    mode: maybe(mode),
    branching: maybe(z.number()),
  }),
});
export type CommonFields = z.infer<typeof common>;

export const stepRecord = common.extend({
  step: count,
  observation: z.string(),
  agent_world_state: json,
  gold_world_state: json,
  agent_action: z.string(),
  action_valid: z.boolean(),
  error_labels: z.array(z.string()),
  confidence: maybe(share),
  world_state_accuracy: maybe(share),
  required_preconditions_agent: maybe(texts),
  required_preconditions_gold: maybe(texts),
  expected_effects_agent: maybe(texts),
  self_check_valid: maybe(z.boolean()),
  wallclock_ms: maybe(z.number().min(0).max(1e12).transform(Math.round)),
  input_tokens_this_step: maybe(count),
  output_tokens_this_step: maybe(count),
});
export type StepRecord = z.infer<typeof stepRecord>;

export const episodeRecord = common.extend({
  final_success: z.boolean(),
  steps_taken: count,
  total_input_tokens: maybe(count),
  total_output_tokens: maybe(count),
  mean_world_state_accuracy: maybe(share),
  mean_action_validity: maybe(share),
  mean_self_check_accuracy: maybe(share),
  false_progress_rate: maybe(share),
});
export type EpisodeRecord = z.infer<typeof episodeRecord>;
