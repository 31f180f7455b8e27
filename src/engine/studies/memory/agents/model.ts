import type { Briefing, Proposal, Situation, Stop } from '../../../core/contracts';
import type { Estimates } from '../../../core/schema/entry';
import type { Asker, Parts, Prompt } from '../../../models/asker';
import { estimateLines } from '../../../playbook/estimates';
import type { ScienceId } from '../../../playbook/schema/parameters';
import { PLAYBOOK_PART } from '../../../playbook/text-memory';
import {
  SCIENCES,
  type ScienceAnswer,
  type ScienceQuestion,
  type ScienceBelief,
  type ScienceView,
} from '../schema/science';
import { episodeLog, promptFor, type Job, type RemarkKey } from './prompts';
import { actReply, answerReply, priorsReply } from './replies';

/** An agent's model. What it replies is played and graded as it stands, never touched up. */
export class ScientistModel {
  constructor(
    private readonly asker: Asker,
    private readonly briefing: Briefing,
    private readonly world: ScienceId,
    /** Whether it names the playbook entries that it uses, as ACE's generator does. */
    private readonly isCiting: boolean,
    private readonly remarkKey: RemarkKey,
  ) {}

  /** Nothing, if no reply can be read. */
  async priors(): Promise<{ priors: Estimates } | Stop> {
    const unknowns = Object.entries(SCIENCES[this.world].parameters).map(
      ([name, { title, unit, range }]) =>
        `- "${name}": ${title}, from ${range.join(' to ')} ${unit}`,
    );
    const prompt = promptFor(this.briefing, 'priors', { Unknowns: unknowns.join('\n') });
    const reply = await this.asker.forJson(
      { step: 0, call: 'priors', prompt },
      priorsReply(this.world),
    );
    return 'stop' in reply ? reply : (reply.value ?? { priors: {} });
  }

  async act(situation: Situation, belief: ScienceBelief | undefined): Promise<Proposal | Stop> {
    const { actionsLeft } = situation.observation.state as ScienceView;
    const prompt = this.prompt('act', situation, belief, { 'Actions left': String(actionsLeft) });
    const reply = await this.asker.forJson(
      { step: situation.step, call: 'act', prompt },
      actReply(this.remarkKey, this.isCiting),
    );
    if ('stop' in reply) return reply;
    const { action = '', ...claims } = reply.value ?? {};
    return { action, claims };
  }

  async answer(
    question: ScienceQuestion,
    situation: Situation,
    belief: ScienceBelief | undefined,
    computed?: ScienceAnswer,
  ): Promise<Proposal | Stop> {
    const prompt = this.prompt(question.form, situation, belief, {
      Question: situation.observation.text,
      'The answer that your belief implies': computed && JSON.stringify(computed),
    });
    const reply = await this.asker.forJson(
      { step: situation.step, call: 'answer', prompt },
      answerReply(question, this.remarkKey, this.isCiting),
    );
    if ('stop' in reply) return reply;
    if (!reply.value) return { action: '' };
    const { thought, cited, ...args } = reply.value;
    return { action: { tool: 'answer', args }, claims: { thought, cited } };
  }

  private prompt(
    job: Job,
    { recalled, observation }: Situation,
    belief: ScienceBelief | undefined,
    task: Parts,
  ): Prompt {
    const parts = {
      [PLAYBOOK_PART]: recalled,
      'This episode so far': episodeLog(observation.state as ScienceView),
      "Your belief, by Bayes' rule":
        belief && estimateLines(belief.estimates, this.world).join('\n'),
      ...task,
    };
    return promptFor(this.briefing, job, parts, this.isCiting, this.remarkKey);
  }
}
