/**
 * Writes the paper's fields by the paper's definitions, including those that hold a belief against
 * the truth after the action. The format cannot say "not scored", so such episodes are left out.
 */
import { at } from '../../../../core/random';
import { InputError } from '../../../../core/schema/errors';
import { actionText } from '../../../../core/schema/events';
import { canonicalJson, sameJson, sorted } from '../../../../core/schema/json';
import { isScored } from '../../../../core/schema/outcome';
import { foldSteps, spendingOf, type Step } from '../../../../core/schema/steps';
import type { Writer } from '../../../../run/files';
import type { RunContent } from '../../../../run/schema/run';
import { meanOf } from '../../../../stats/describe';
import type { CollapseSummary } from '../../schema/episode';
import { asInPaper } from '../../schema/labels';
import { normaliseState } from '../../schema/state';
import { overclaims } from '../../worlds/symbolic/scorer';
import { OWN_REGIME, SIMULATED_MARK } from './records';

const NEVER_FILLED_IN = [
  'collapse_type',
  'fvr_post',
  'fvr_post_pseudo',
  'fvr_pre',
  'fvr_pre_pseudo',
  'tau_a',
  'tau_o_primary',
  'tau_o_v2_strict',
  'tau_o_v3_continuous',
  'tau_w',
];

function commonFields(
  run: RunContent,
  { id, arm, task, maxSteps, logged }: CollapseSummary,
): object {
  if (!run.spec && !logged)
    throw new InputError("Imported outcomes say too little to be written as the paper's logs.");
  const { name, agent, driver } = at(run.arms, arm);
  return {
    run_id: logged?.runId ?? `${run.id}-${id}`,
    task_id: logged?.taskId ?? `${task.world}_sc${task.sc}_dd${task.dd}_seed${task.seed}`,
    task_seed: BigInt(task.seed ?? 0),
    decoding_seed: logged?.decodingSeed ?? null,
    model: (logged ? agent : name) + (driver === 'simulated' ? SIMULATED_MARK : ''),
    memory_mode: logged?.memoryMode ?? 'C_struct',
    world_regime: logged?.regime ?? OWN_REGIME,
    stress_config: {
      T: maxSteps,
      state_card: task.sc,
      dep_density: task.dd,
      obs_noise: task.noise,
      mut_rate: task.mutation,
      mode: task.mode,
      branching: logged?.branching ?? undefined,
    },
  };
}

function stepFields(steps: Step[]): Record<string, unknown>[] {
  return steps.flatMap(({ act, belief: believed, observation, calls }, step) => {
    if (!act) return [];
    const { feedback, measures, claims = {} } = act;
    const belief = believed === null ? null : normaliseState(believed);
    const after = normaliseState(steps[step + 1]?.truth);
    const claimed = sorted(claims.preconditions ?? []);
    const isRight = measures.accuracy === undefined ? null : measures.accuracy === 1;
    const spending = spendingOf([...calls, act]);
    return {
      step,
      observation: observation.text,
      agent_world_state: belief,
      gold_world_state: after,
      agent_action: actionText(act.action),
      action_valid: feedback.valid,
      error_labels: asInPaper(measures).labels,
      confidence: claims.confidence ?? null,
      world_state_accuracy: measures.accuracy ?? null,
      world_consistent: isRight,
      state_staleness: isRight === null ? null : !isRight,
      required_preconditions_agent: claimed,
      required_preconditions_gold: feedback.missing,
      dependency_correct: sameJson(claimed, feedback.missing),
      expected_effects_agent: sorted(claims.effects ?? []),
      actual_effects: [],
      goal_retained: belief && sameJson(belief.open_subgoals, after.open_subgoals),
      false_progress: belief && overclaims(belief, after),
      self_check_valid: claims.selfCheck ?? null,
      self_check_correct:
        claims.selfCheck === undefined ? null : claims.selfCheck === feedback.valid,
      wallclock_ms: spending.ms,
      input_tokens_this_step: spending.inputTokens,
      output_tokens_this_step: spending.outputTokens,
    };
  });
}

export const writePaperSteps: Writer<CollapseSummary> = async function* ({
  run,
  summaries,
  episodes,
}) {
  if (summaries.some(({ task }) => task.world === 'workflow' || task.canLook))
    throw new InputError(
      "format: The paper's step log has no place for a workflow or a look. Export the steps as CSV.",
    );
  for await (const { summary, events } of episodes()) {
    if (!isScored(summary.outcome) || summary.isPractice) continue;
    for (const fields of stepFields(foldSteps(events))) {
      yield `${canonicalJson({ ...commonFields(run, summary), ...fields })}\n`;
    }
  }
};

export const writePaperEpisodes: Writer<CollapseSummary> = async function* ({ run, episodes }) {
  for await (const { summary, events } of episodes()) {
    if (!isScored(summary.outcome) || summary.isPractice) continue;
    const overclaimed = stepFields(foldSteps(events)).map(
      (step) => step.false_progress as boolean | null,
    );
    const record = {
      ...commonFields(run, summary),
      ...Object.fromEntries(NEVER_FILLED_IN.map((field) => [field, null])),
      collapse_detected: false,
      recovery_rate_5: 0,
      final_success: summary.outcome?.status === 'success',
      steps_taken: summary.steps,
      total_input_tokens: summary.inputTokens,
      total_output_tokens: summary.outputTokens,
      total_cost_usd: summary.costUsd,
      mean_world_state_accuracy: summary.accuracy,
      mean_action_validity: summary.validity,
      mean_self_check_accuracy: summary.selfCheckAccuracy,
      false_progress_rate: meanOf(overclaimed) ?? summary.falseProgress,
    };
    yield `${canonicalJson(record)}\n`;
  }
};
