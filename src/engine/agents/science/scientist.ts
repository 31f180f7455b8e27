import type { Agent, Proposal, Situation, Stop } from '../../core/contracts';
import type { Random } from '../../core/random';
import type { Answer, Question, ScienceBelief, ScienceView } from '../../schema/memory/science';
import type { Policy } from '../../schema/memory/spec';
import type { Method, Posterior } from '../../worlds/science/contracts';
import { rounded } from '../../worlds/science/numbers';
import { answerFrom } from '../../worlds/science/scoring';
import { FINISH } from '../../worlds/science/world';
import type { Voice } from './voice';

export interface Makeup {
  method: Method;
  random: Random;
  /** Gives its Bayesian belief before the first step. Without one it goes by its model alone. */
  believe?(): Promise<Posterior | Stop>;
  /** Who chooses the experiments: a script, nobody, or when absent its model. */
  policy?: Policy | 'none';
  /** Its model. Without one it answers from its belief. */
  voice?: Voice;
}

/** Observer, ACTOR, SimpleWorldModel and ACE's generator are this one agent, with different parts. */
export class Scientist implements Agent {
  private posterior: Posterior | undefined;
  private seen = 0;
  private surprisal: number | null = null;

  constructor(private readonly makeup: Makeup) {}

  async turn(situation: Situation): Promise<Proposal | Stop> {
    const posterior = this.posterior ?? (await this.makeup.believe?.());
    if (posterior && 'stop' in posterior) return posterior;
    this.posterior = posterior;

    const view = situation.observation.state as ScienceView;
    const belief = this.catchUp(view);
    const proposal = view.question
      ? await this.answer(view.question, situation, belief)
      : await this.experiment(view, situation, belief);
    return 'stop' in proposal ? proposal : { ...proposal, belief };
  }

  private catchUp({ trials }: ScienceView): ScienceBelief | undefined {
    const { posterior } = this;
    if (!posterior) return undefined;
    this.surprisal = null;
    for (const trial of trials.slice(this.seen)) this.surprisal = posterior.observe(trial);
    this.seen = trials.length;
    return {
      estimates: posterior.estimates(),
      surprisal: this.surprisal && rounded(this.surprisal),
    };
  }

  private async experiment(
    view: ScienceView,
    situation: Situation,
    belief: ScienceBelief | undefined,
  ): Promise<Proposal | Stop> {
    const { method, random, policy, voice } = this.makeup;
    if (policy === 'steady' || policy === 'cycler')
      return { action: method.scripts[policy](view, random) };
    if (policy === 'informative')
      return { action: this.posterior?.mostInformative(view) ?? FINISH };
    return policy === 'none' || !voice ? { action: FINISH } : voice.act(situation, belief);
  }

  private async answer(
    question: Question,
    situation: Situation,
    belief: ScienceBelief | undefined,
  ): Promise<Proposal | Stop> {
    const { method, random, voice } = this.makeup;
    const computed: Answer | undefined =
      this.posterior && answerFrom(this.posterior, method, question, () => random.fraction());
    if (voice) return voice.answer(question, situation, belief, computed);
    return { action: computed ? { tool: 'answer', args: computed } : '' };
  }
}
