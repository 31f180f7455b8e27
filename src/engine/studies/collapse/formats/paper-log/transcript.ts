import type { World } from '../../../../core/contracts';
import { InputError } from '../../../../core/schema/errors';
import type { ActEvent, EpisodeEvent, Observed } from '../../../../core/schema/events';
import { sameJson, sorted, type Json } from '../../../../core/schema/json';
import { diff } from '../../../../core/schema/patch';
import { changeOf } from '../../../../core/schema/steps';
import { asInPaper } from '../../schema/labels';
import { idsOfType, normaliseState, type WorldState } from '../../schema/state';
import { largestSizeOf, TOO_LARGE, type Task, type WorldId } from '../../schema/task';
import { createWorld } from '../../worlds';
import type { CommonFields, StepRecord } from './records';

/**
 * No field names the world, but the first of these types that its state has gives it away: a `node`
 * means GraphNav.
 */
const DISTINCTIVE_TYPES: [WorldId, string][] = [
  ['stateful_puzzle', 'room'],
  ['graph_nav', 'node'],
  ['tool_dag_b', 'subgoal'],
  ['tool_dag', 'tool'],
];

export function taskOf({
  task_seed: seed,
  stress_config: config,
}: CommonFields): Omit<Task, 'world'> {
  return {
    sc: config.state_card,
    dd: config.dep_density,
    seed,
    noise: config.obs_noise,
    mutation: config.mut_rate,
    ...(config.mode && { mode: config.mode }),
  };
}

/**
 * Turns one episode's step lines into events. What a line records is kept as it is, right or wrong,
 * for verification to judge. What no line records, such as the first state, comes from a rebuilt world.
 */
export class StepTranscript {
  readonly events: EpisodeEvent[] = [];
  readonly worldId: WorldId;
  readonly planLength: number;
  /** The action of each step so far. */
  readonly actions: string[] = [];
  private readonly world: World<WorldState>;
  private readonly early = new Map<number, StepRecord>();
  private truth: WorldState;
  private belief: Json = null;
  private observed: Observed;

  constructor(readonly fields: StepRecord) {
    const gold = normaliseState(fields.gold_world_state);
    const found = DISTINCTIVE_TYPES.find(([, type]) => idsOfType(gold, type).length > 0);
    if (!found) throw new InputError("gold_world_state: This is none of the paper's three worlds.");
    this.worldId = found[0];
    if (fields.stress_config.state_card > largestSizeOf(this.worldId))
      throw new InputError(`stress_config.state_card: ${TOO_LARGE}.`);
    this.world = createWorld({ ...taskOf(fields), world: this.worldId });
    this.planLength = this.world.solve().length;

    const { truth, observation } = this.world.look();
    this.truth = truth;
    this.observed = { text: observation.text, state: changeOf(null, observation.state, truth) };
    this.events.push({ type: 'start', briefing: '', truth, observation: this.observed });
  }

  get isWon(): boolean {
    return this.truth.open_subgoals.length === 0;
  }

  get isOver(): boolean {
    return this.isWon || this.world.look().ending?.status === 'failure';
  }

  /** Whether a later step is still waiting for an earlier one. */
  get hasGap(): boolean {
    return this.early.size > 0;
  }

  /** Takes the steps in any order. */
  add(record: StepRecord): void {
    this.early.set(record.step, record);
    for (let next; (next = this.early.get(this.actions.length));) {
      this.early.delete(next.step);
      this.append(next);
    }
  }

  private append(record: StepRecord): void {
    const { agent_action: action, agent_world_state: believed } = record;
    this.actions.push(action);
    this.observed.text = record.observation;

    const belief = believed === null ? undefined : normaliseState(believed);
    if (belief) {
      this.events.push({
        type: 'belief',
        belief: sameJson(belief, this.truth) ? 'truth' : diff(this.belief, belief),
      });
      this.belief = belief;
    }

    const before = this.world.look();
    const { feedback, measures } = this.world.act(action, belief);
    const rebuilt = this.world.look();
    const gold = normaliseState(record.gold_world_state);
    const truth = sameJson(gold, rebuilt.truth) ? rebuilt.truth : gold;
    const { text, state } = rebuilt.observation;
    this.observed = { text, state: changeOf(before.observation.state, state, truth) };

    const act: ActEvent = {
      type: 'act',
      action,
      claims: {
        confidence: record.confidence,
        preconditions: record.required_preconditions_agent,
        effects: record.expected_effects_agent,
        selfCheck: record.self_check_valid,
      },
      feedback: {
        valid: record.action_valid,
        reason: record.action_valid ? '' : feedback.reason,
        missing: record.required_preconditions_gold ?? feedback.missing,
      },
      measures: {
        ...asInPaper(measures),
        accuracy: record.world_state_accuracy,
        labels: sorted(record.error_labels),
      },
      logged: {
        inputTokens: record.input_tokens_this_step ?? 0,
        outputTokens: record.output_tokens_this_step ?? 0,
        ms: record.wallclock_ms ?? 0,
      },
      truth: diff(this.truth, truth),
      observation: this.observed,
    };
    this.events.push(act);
    this.truth = truth;
  }
}
