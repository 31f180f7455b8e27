/** What the harness says in a conversation. */
import type { Briefing, Situation } from '../../../../core/contracts';
import { hashOf } from '../../../../core/hash';
import { toolOf, type ToolSchema } from '../../../../core/schema/conversation';
import type { LlmSpec } from '../../schema/agent';
import type { WorldState } from '../../schema/state';
import { stateForPrompt } from './notes';
import { describePast } from './prompts';

const CONDUCT = `Work through the task by calling the tools. Each call is one step, and its result shows what you then observe. You may make several calls at once: they run in order, whether or not the earlier ones work. Nobody is there to answer questions, and the task ends by itself once you have won.

An observed state is JSON: "objects" with their type and props, "locations" with their contents, "relations", your "inventory", the open and completed subgoals, and as "blocked_dependencies" the conditions that an action still lacks.`;

export const NUDGE = 'You called no tool, and the task is not finished. Go on by calling a tool.';

export const SUMMARY_JOB =
  'This conversation is about to be replaced by your summary of it. You will keep the briefing and the latest observation. Write down everything else that you need in order to finish: what you have learned, what is done, and what is left. Reply with the summary alone, and call no tool.';

export const CHAT_PROMPT_HASH = hashOf([CONDUCT, NUDGE, SUMMARY_JOB]);

export class ChatPrompts {
  /** Whether the spec's cut has removed anything so far. */
  hasCut = false;
  readonly system: string;
  readonly tools: ToolSchema[];

  constructor(
    private readonly briefing: Briefing<WorldState>,
    private readonly spec: LlmSpec,
  ) {
    const { rules, verbs, tools = [] } = briefing;
    this.system = spec.briefing ? `${rules}\n\n${CONDUCT}` : CONDUCT;
    this.tools = Object.entries(verbs).map(([verb, args]) => {
      const tool = tools.find(({ name }) => name === verb) ?? toolOf(verb, '', args);
      return spec.briefing ? tool : { ...tool, description: '' };
    });
  }

  /** The first message, and the one that takes the place of all others after a summary. */
  opening(situation: Situation<WorldState>, summary?: string): string {
    const { history, recalled } = situation;
    return this.compose(situation, [
      ['Briefing', this.spec.briefing ? this.briefing.facts : ''],
      ['Memory', recalled],
      summary === undefined
        ? ['Actions so far', history.map(describePast).join('\n')]
        : ['Your summary of the work so far', summary],
    ]);
  }

  /** Of the call that was played as this step. A remedy may have looked around since. */
  result(step: number, situation: Situation<WorldState>): string {
    const [own = '', ...since] = situation.history.slice(step).map(describePast);
    return `${[own, ...since.map((past) => `Then ${past}`)].join('. ')}.\n\n${this.compose(situation, [])}`;
  }

  private compose(
    { observation }: Situation<WorldState>,
    sections: [heading: string, body: string][],
  ): string {
    const { stateCut = Infinity } = this.spec;
    const state = stateForPrompt(observation.state);
    this.hasCut ||= state.length > stateCut;
    const shown = state.length > stateCut ? `${state.slice(0, stateCut)} [cut]` : state;
    return [...sections, ['Observation', observation.text], ['Observed state', shown]]
      .flatMap(([heading, body]) => (body ? `## ${heading}\n${body}` : []))
      .join('\n\n');
  }
}
