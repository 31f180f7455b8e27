import type { Agent, Briefing, Proposal, Situation, Stop } from '../../../../core/contracts';
import { actionText, type Action } from '../../../../core/schema/events';
import { own } from '../../../../core/schema/json';
import type { Reply } from '../../../../core/schema/messages';
import { z } from '../../../../core/schema/zod';
import type { Asker } from '../../../../models/asker';
import { readReply, type ParsedReply } from '../../../../models/parsing';
import type { LlmSpec } from '../../schema/agent';
import type { WorldState } from '../../schema/state';
import { Prompts } from './prompts';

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

    const call = denials.length > 0 ? `act/denial${denials.length}` : 'act';
    const answer = await this.asker.ask(
      { step, call, prompt },
      { tools: this.briefing.verbs },
      (reply) => this.read(reply),
    );
    return 'stop' in answer ? answer : { action: answer.value ?? '' };
  }

  private read({ toolCall, capped }: Reply): ParsedReply<Action> {
    const names = toolCall && own(this.briefing.verbs, toolCall.name);
    if (!names) return { reading: 'unreadable', problem: 'It calls none of the tools.' };
    // Parsing also puts the arguments in the verb's own order.
    const argumentsOf = (value: z.ZodType<string>): z.ZodType<Record<string, string>> =>
      z.object(Object.fromEntries(names.map((name) => [name, value])));
    const listed = z.array(z.string()).transform((items) => items.join(', '));
    const shape = {
      exact: argumentsOf(z.string()),
      salvage: argumentsOf(z.string().or(listed)),
      jsonSchema: {},
    };
    const result = readReply({ text: toolCall.arguments || '{}', capped }, shape);
    // As text, since an export does not keep the order of keys.
    return 'value' in result
      ? { ...result, value: actionText({ tool: toolCall.name, args: result.value }) }
      : result;
  }
}
