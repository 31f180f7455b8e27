import type { Agent, Briefing, Proposal, Situation, Stop } from '../../../../core/contracts';
import { toolOf } from '../../../../core/schema/conversation';
import type { Asker } from '../../../../models/asker';
import type { LlmSpec } from '../../schema/agent';
import type { WorldState } from '../../schema/state';
import { Prompts } from './prompts';
import { actionOf } from './tool-calls';

/** One call a step with native tool calling. It states no belief: its memory is what it was shown. */
export class ToolAgent implements Agent<WorldState> {
  private readonly prompts: Prompts;
  private readonly observed = new Map<number, WorldState>();

  constructor(
    spec: LlmSpec,
    private readonly briefing: Briefing<WorldState>,
    private readonly asker: Asker,
  ) {
    this.prompts = new Prompts(briefing, spec);
  }

  async turn(situation: Situation<WorldState>): Promise<Proposal<WorldState> | Stop> {
    const { step, observation, denials } = situation;
    // A later look at the same things makes an earlier one needless.
    for (const [earlier, { objects }] of this.observed) {
      if (Object.keys(objects).every((id) => id in observation.state.objects))
        this.observed.delete(earlier);
    }
    const prompt = this.prompts.act(this.observed, situation);
    this.observed.set(step, observation.state);

    const tools = Object.entries(this.briefing.verbs).map(([verb, args]) => toolOf(verb, '', args));
    const call = denials.length > 0 ? `act/denial${denials.length}` : 'act';
    const answer = await this.asker.ask(
      { step, call, prompt },
      { tools: this.briefing.verbs },
      ({ toolCall, capped }) => actionOf(toolCall, tools, capped, this.briefing.takesJson),
    );
    return 'stop' in answer ? answer : { action: answer.value ?? '' };
  }
}
