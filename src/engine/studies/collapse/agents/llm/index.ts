import type { Agent, Briefing, Proposal, Situation, Stop } from '../../../../core/contracts';
import { canonicalJson } from '../../../../core/schema/json';
import { BASE_OUTPUT_CAP, type Answer, type Asker } from '../../../../models/asker';
import type { LlmSpec } from '../../schema/agent';
import { EMPTY_STATE, normaliseState, type WorldState } from '../../schema/state';
import { applyDelta } from './delta';
import { stateFromReply } from './notes';
import { Prompts, type Belief } from './prompts';
import { CHECK_REPLY, DELTA_REPLY, PLAN_REPLY, PROSE_REPLY, UPDATE_REPLY } from './replies';

/** After this many, the next plan runs whatever the self-check says of it. */
const MAX_VETOES = 2;

/** Three stateless calls a step: update the belief, plan from it, and check the plan. */
export class LlmAgent implements Agent<WorldState> {
  private readonly prompts: Prompts;
  private readonly updateCap: number;
  private belief: Belief | undefined;
  private isBeliefCurrent = false;

  constructor(
    private readonly spec: LlmSpec,
    briefing: Briefing<WorldState>,
    private readonly asker: Asker,
  ) {
    this.prompts = new Prompts(briefing, spec);
    // A full state is about twice the size of what the briefing knows, at two characters a token.
    const roomForState = canonicalJson(briefing.known).length;
    this.updateCap = BASE_OUTPUT_CAP + roomForState;
  }

  adopt(belief: WorldState, current: boolean): void {
    this.belief = belief;
    this.isBeliefCurrent = current;
  }

  async turn(situation: Situation<WorldState>): Promise<Proposal<WorldState> | Stop> {
    if (!this.isBeliefCurrent && situation.denials.length === 0) {
      const update = await this.update(situation);
      if ('stop' in update) return update;
      // An empty or unreadable update must not erase what was known.
      this.belief = update.value ?? this.belief;
    }
    this.isBeliefCurrent = false;

    const belief = this.belief ?? (this.spec.belief === 'prose' ? 'None yet.' : EMPTY_STATE);
    const decision = await this.decide(belief, situation, []);
    // Prose has no facts to score, so it is not offered as a belief.
    return 'stop' in decision || typeof belief === 'string' ? decision : { ...decision, belief };
  }

  private async update(situation: Situation<WorldState>): Promise<Answer<Belief>> {
    const { asker, belief, spec } = this;
    const prompt = this.prompts.update(belief, situation);
    const question = {
      step: situation.step,
      call: 'update',
      prompt,
      maxOutputTokens: spec.maxUpdateTokens,
      defaultCap: this.updateCap,
    };
    const reading = <T>(
      answer: Answer<T>,
      toBelief: (value: T) => Belief | undefined,
    ): Answer<Belief> =>
      'stop' in answer ? answer : { value: answer.value && toBelief(answer.value) };

    if (spec.belief === 'prose') {
      return reading(
        await asker.forJson(question, PROSE_REPLY),
        ({ summary }) => summary || undefined,
      );
    }
    if (spec.update === 'delta') {
      return reading(await asker.forJson(question, DELTA_REPLY), ({ changed, removed }) =>
        applyDelta(normaliseState(belief), {
          changed: stateFromReply(changed),
          removed: stateFromReply(removed),
        }),
      );
    }
    return reading(await asker.forJson(question, UPDATE_REPLY), ({ full_world_state: state }) =>
      Object.keys(state).length > 0 ? normaliseState(stateFromReply(state)) : undefined,
    );
  }

  private async decide(
    belief: Belief,
    situation: Situation<WorldState>,
    vetoed: string[],
  ): Promise<Proposal<WorldState> | Stop> {
    const { asker, prompts } = this;
    const { step, denials } = situation;
    const round =
      (denials.length > 0 ? `/denial${denials.length}` : '') +
      (vetoed.length > 0 ? `/veto${vetoed.length}` : '');

    const plan = await asker.forJson(
      { step, call: `plan${round}`, prompt: prompts.plan(belief, situation, vetoed) },
      PLAN_REPLY,
    );
    if ('stop' in plan) return plan;
    // The step is spent on a parse error, never on a move that the model did not choose.
    if (!plan.value) return { action: '' };
    const {
      next_action: action,
      required_preconditions: preconditions,
      expected_effects: effects,
      confidence,
    } = plan.value;

    const prompt = prompts.check(belief, action, preconditions, situation);
    const check = await asker.forJson({ step, call: `check${round}`, prompt }, CHECK_REPLY);
    if ('stop' in check) return check;
    const { self_check_valid: selfCheck, missing_preconditions: missing = [] } = check.value ?? {};
    if (this.spec.veto && selfCheck === false && vetoed.length < MAX_VETOES) {
      return this.decide(belief, situation, [...vetoed, [action, ...missing].join('; missing ')]);
    }
    return { action, claims: { confidence, preconditions, effects, selfCheck } };
  }
}
