import type { Agent, Briefing, Emit, Model, Proposal, Situation, Stop } from '../../core/contracts';
import { readReply, type ReplyShape } from '../../models/reading';
import { canonicalJson } from '../../schema/json';
import type { LlmSpec } from '../../schema/spec';
import { EMPTY_STATE, normaliseState, type WorldState } from '../../schema/state';
import { Prompts, withComplaint, type Prompt } from './prompts';
import { CHECK_REPLY, PLAN_REPLY, UPDATE_REPLY } from './replies';

/** Leaves room for reasoning, which counts against the cap. */
const BASE_OUTPUT_CAP = 4096;

/** The value is absent when no reply could be read. */
type Answer<T> = { value?: T } | Stop;

/** Three stateless calls a step: update the belief, plan from it, and check the plan. */
export class LlmAgent implements Agent<WorldState> {
  private readonly prompts: Prompts;
  private belief: WorldState | undefined;
  private isBeliefCurrent = false;

  constructor(
    private readonly spec: LlmSpec,
    private readonly briefing: Briefing<WorldState>,
    private readonly model: Model,
    private readonly emit: Emit,
  ) {
    this.prompts = new Prompts(briefing, spec.stateCut);
  }

  adopt(belief: WorldState, current: boolean): void {
    this.belief = belief;
    this.isBeliefCurrent = current;
  }

  async turn(situation: Situation<WorldState>): Promise<Proposal<WorldState> | Stop> {
    const { prompts } = this;
    const { step, denials } = situation;
    const suffix = denials.length > 0 ? `/${denials.length}` : '';

    if (!this.isBeliefCurrent && denials.length === 0) {
      // A full state is about twice the size of what the briefing knows, at two characters a token.
      const room = canonicalJson(this.briefing.known).length;
      const update = await this.ask(
        step,
        'update',
        prompts.update(this.belief, situation),
        UPDATE_REPLY,
        room,
      );
      if ('stop' in update) return update;
      const state = update.value?.full_world_state ?? {};
      // An empty or unreadable update must not erase what was known.
      if (Object.keys(state).length > 0) this.belief = normaliseState(state);
    }
    this.isBeliefCurrent = false;
    const belief = this.belief ?? EMPTY_STATE;

    const plan = await this.ask(step, `plan${suffix}`, prompts.plan(belief, situation), PLAN_REPLY);
    if ('stop' in plan) return plan;
    // The step is spent on a parse error, never on a move that the model did not choose.
    if (!plan.value) return { belief, action: '' };
    const { next_action: action, required_preconditions: preconditions, confidence } = plan.value;

    const checkPrompt = prompts.check(belief, action, preconditions, situation);
    const check = await this.ask(step, `check${suffix}`, checkPrompt, CHECK_REPLY);
    if ('stop' in check) return check;
    const selfCheck = check.value?.self_check_valid;
    const effects = plan.value.expected_effects;
    return { belief, action, claims: { confidence, preconditions, effects, selfCheck } };
  }

  /** An unreadable reply gets one more try, unless the output cap ended it and would again. */
  private async ask<T>(
    step: number,
    call: string,
    first: Prompt,
    shape: ReplyShape<T>,
    extraTokens = 0,
  ): Promise<Answer<T>> {
    const maxOutputTokens = this.spec.maxOutputTokens ?? BASE_OUTPUT_CAP + extraTokens;
    const format = this.spec.model.structuredOutput && { replySchema: shape.jsonSchema };
    let prompt = first;
    for (const name of [call, `${call}/again`]) {
      const { system, user, cut } = prompt;
      const request = { system, user, maxOutputTokens, ...format };
      const reply = await this.model.ask(step, name, request);
      const event = { type: 'call', name, request, cut } as const;
      if ('stop' in reply) {
        this.emit({ ...event, reply: null, reading: null, problem: reply.stop.detail });
        return reply;
      }
      const result = readReply(reply, shape);
      if (result.reading !== 'unreadable') {
        this.emit({ ...event, reply, reading: result.reading });
        return result;
      }
      this.emit({ ...event, reply, ...result });
      if (reply.capped) break;
      prompt = withComplaint(prompt, result.problem);
    }
    return {};
  }
}
