import type { Agent, Proposal, Situation, Stop } from '../../../core/contracts';
import type { Random } from '../../../core/random';
import type { Estimates } from '../../../core/schema/entry';
import { rounded } from '../../../stats/describe';
import type { ExperimentPolicy } from '../schema/arm';
import type { ScienceQuestion, ScienceBelief, ScienceView, Values } from '../schema/science';
import type { Method, Posterior } from '../worlds/contracts';
import { answerFrom, worldsIn } from '../worlds/scoring';
import { FINISH } from '../worlds/world';
import type { ScientistModel } from './model';

export interface ScientistParts {
  method: Method;
  random: Random;
  /** Gives its Bayesian belief before the first step. Without one it goes by its model alone. */
  believe?(): Promise<Posterior | Stop>;
  /** Who chooses the experiments: a script, nobody, or when absent its model. */
  policy?: ExperimentPolicy | 'none';
  /** Its model. Without one it answers from its belief. */
  scientistModel?: ScientistModel;
  /** Whether that model is shown the answer that the belief implies. */
  seesAnswer?: boolean;
}

/** Observer, ACTOR, SimpleWorldModel and ACE's generator are this one agent, with different parts. */
export class Scientist implements Agent {
  private posterior: Posterior | undefined;
  private seen = 0;
  /** Of each result that the belief predicted. */
  private readonly surprisals: number[] = [];
  private estimates: Estimates | undefined;
  /** Drawn once, since nothing is learned between questions. */
  private worlds: Values[] | undefined;

  constructor(private readonly parts: ScientistParts) {}

  async turn(situation: Situation): Promise<Proposal | Stop> {
    const posterior = this.posterior ?? (await this.parts.believe?.());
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
    const surprisals = trials.slice(this.seen).map((trial) => posterior.observe(trial));
    this.seen = trials.length;
    this.surprisals.push(...surprisals.filter((each) => each !== null));
    if (!this.estimates || surprisals.some((each) => each !== null))
      this.estimates = posterior.estimates();
    const surprisal = surprisals.at(-1) ?? null;
    return { estimates: this.estimates, surprisal: surprisal && rounded(surprisal) };
  }

  private async experiment(
    view: ScienceView,
    situation: Situation,
    belief: ScienceBelief | undefined,
  ): Promise<Proposal | Stop> {
    const { method, random, policy, scientistModel } = this.parts;
    if (policy === 'steady' || policy === 'cycler')
      return { action: method.scripts[policy](view, random) };
    if (policy === 'repeating' && this.isInDoubt()) return { action: method.repeat(view) };
    if (policy === 'informative' || policy === 'repeating')
      return { action: this.posterior?.mostInformative(view) ?? FINISH };
    return policy === 'none' || !scientistModel
      ? { action: FINISH }
      : scientistModel.act(situation, belief);
  }

  /** Whether the last result surprised it more than the one before did, unless it was itself a repeat. */
  private isInDoubt(): boolean {
    return this.surprisals.reduce(
      (wasDoubted, surprisal, index, all) =>
        !wasDoubted && surprisal > (all[index - 1] ?? Infinity),
      false,
    );
  }

  private async answer(
    question: ScienceQuestion,
    situation: Situation,
    belief: ScienceBelief | undefined,
  ): Promise<Proposal | Stop> {
    const { method, random, scientistModel, seesAnswer } = this.parts;
    if (scientistModel && !seesAnswer) return scientistModel.answer(question, situation, belief);
    this.worlds ??= this.posterior && worldsIn(this.posterior, () => random.fraction());
    const computed = this.worlds && answerFrom(this.worlds, method, question);
    if (scientistModel) return scientistModel.answer(question, situation, belief, computed);
    return { action: computed ? { tool: 'answer', args: computed } : '' };
  }
}
