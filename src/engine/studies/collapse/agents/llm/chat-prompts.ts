/** What the harness says in a conversation. */
import { parseCall } from '../../../../core/call-text';
import type { Briefing, Situation } from '../../../../core/contracts';
import { hashOf } from '../../../../core/hash';
import { toolOf, type ToolSchema } from '../../../../core/schema/conversation';
import { actionText } from '../../../../core/schema/events';
import { own, sameJson } from '../../../../core/schema/json';
import type { LlmSpec } from '../../schema/agent';
import { EMPTY_STATE, type WorldState } from '../../schema/state';
import { stateForPrompt } from './notes';
import { describePast } from './prompts';

const CONDUCT = `Work through the task by calling the tools. Each call is one step, and its result shows what you then observe. You may make several calls at once: they run in order, whether or not the earlier ones work. Nobody is there to answer questions, and the task ends by itself once you have won.

An observed state is JSON. What it leaves out is empty, or out of your sight.`;

const RETURNED_ONLY =
  'In a result, "objects" holds only those that the call returned, and any others that are new or have changed.';

const DROPPED =
  'Once the conversation is long, its oldest turns are left out. The first observation stays, and may then be out of date.';

const CONDUCT_WITH_USER =
  'You may make several calls at once: they run in order. The conversation ends by itself after the last request.';

const DROPPED_WITH_USER =
  "Once the conversation is long, its oldest turns are left out. The user's first message stays.";

export const EARLIER_CALL = '\n\n## Your next call, already made\n';

export const NUDGE =
  'You called no tool, and the task is not finished. Go on by calling a tool. A call that is written out as text is not run.';

export const SUMMARY_JOB =
  'This conversation is about to be replaced by your summary of it. You will keep the briefing and the latest observation. Write down everything else that you need in order to finish: what you have learned, what is done, and what is left. Reply with the summary alone, and call no tool.';

export const SUMMARY_AGAIN =
  'That was not a summary, and nothing was run. This conversation is still to be replaced by your summary of it. Reply with text alone, and call no tool.';

export const NO_SUMMARY =
  'No summary came, so the conversation stays as it is. Go on with the task by calling a tool.';

export const CHAT_PROMPT_HASH = hashOf([
  CONDUCT,
  RETURNED_ONLY,
  DROPPED,
  EARLIER_CALL,
  NUDGE,
  SUMMARY_JOB,
  SUMMARY_AGAIN,
  NO_SUMMARY,
]);

function withoutEmptyParts(state: WorldState): string {
  const parts = Object.entries(JSON.parse(stateForPrompt(state)) as Record<string, object>);
  return JSON.stringify(
    Object.fromEntries(parts.filter(([, part]) => Object.keys(part).length > 0)),
  );
}

export class ChatPrompts {
  /** Whether the spec's cut has removed anything so far. */
  hasCut = false;
  readonly system: string;
  readonly tools: ToolSchema[];
  /** The latest observation, and as much of it as was shown. */
  private observed = EMPTY_STATE;
  private shown = EMPTY_STATE;
  /** The last of the user's messages that was passed on. */
  private heard = '';

  constructor(
    private readonly briefing: Briefing<WorldState>,
    private readonly spec: LlmSpec,
  ) {
    const { toolRules = briefing.rules, verbs, tools = [], returnedBy } = briefing;
    const conduct = [
      briefing.hasUser ? CONDUCT_WITH_USER : CONDUCT,
      returnedBy && RETURNED_ONLY,
      spec.history === 'drop' && (briefing.hasUser ? DROPPED_WITH_USER : DROPPED),
    ]
      .filter(Boolean)
      .join(' ');
    this.system = spec.briefing ? `${toolRules}\n\n${conduct}` : conduct;
    this.tools = Object.entries(verbs).map(([verb, args]) => {
      const tool = tools.find(({ name }) => name === verb) ?? toolOf(verb, '', args);
      return spec.briefing ? tool : { ...tool, description: '' };
    });
  }

  /** The first message, and the one that takes the place of all others after a summary. */
  opening(situation: Situation<WorldState>, summary?: string): string {
    const { history, recalled, observation } = situation;
    if (observation.dialogue) return this.openingByUser(situation, summary);
    if (summary === undefined) this.observed = this.shown = observation.state;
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
    const { state, dialogue } = situation.observation;
    if (dialogue && situation.history.length === step + 1) return this.cut(dialogue.result);
    const latest = actionText(situation.history.at(-1)?.action ?? '');
    const returned =
      parseCall(latest)?.verb === 'look' ? undefined : this.briefing.returnedBy?.(latest, state);
    const things = Object.entries(state.objects).filter(
      ([id, thing]) =>
        !returned || returned.includes(id) || !sameJson(thing, own(this.observed.objects, id)),
    );
    [this.observed, this.shown] = [state, { ...state, objects: Object.fromEntries(things) }];
    const [itself = '', ...since] = situation.history.slice(step).map(describePast);
    const outcome = dialogue ? this.cut(dialogue.result) : this.compose(situation, []);
    return `${[itself, ...since.map((past) => `Then ${past}`)].join('. ')}.\n\n${outcome}`;
  }

  /** What the user has said since this was last asked. Empty if nothing. */
  news({ observation }: Situation<WorldState>): string {
    const said = observation.dialogue?.said ?? '';
    const isNew = said !== this.heard;
    this.heard = said;
    return isNew ? said : '';
  }

  /** A step that was played for the agent, so that its call has to be told too. */
  pastStep(step: number, situation: Situation<WorldState>): string {
    const [result, past] = [this.result(step, situation), situation.history[step]];
    if (!situation.observation.dialogue || !past) return result;
    const said = this.news(situation);
    return `${actionText(past.action)}\n${result}${said && `\n\n## The user then said\n${said}`}`;
  }

  private openingByUser(situation: Situation<WorldState>, summary?: string): string {
    const { recalled, observation } = situation;
    this.heard = observation.dialogue?.said ?? '';
    const parts = [
      recalled && `## Memory\n${recalled}\n\n## The user`,
      this.spec.briefing && this.briefing.facts,
      summary !== undefined &&
        `## Your summary of the work so far\n${summary}\n\n## The user's latest message, which you had read by then`,
      this.heard,
    ];
    return parts.filter(Boolean).join('\n\n');
  }

  private cut(text: string): string {
    const { stateCut = Infinity } = this.spec;
    this.hasCut ||= text.length > stateCut;
    return text.length > stateCut ? `${text.slice(0, stateCut)} [cut]` : text;
  }

  private compose(
    { observation }: Situation<WorldState>,
    sections: [heading: string, body: string][],
  ): string {
    const shown = this.cut(withoutEmptyParts(this.shown));
    return [...sections, ['Observation', observation.text], ['Observed state', shown]]
      .flatMap(([heading, body]) => (body ? `## ${heading}\n${body}` : []))
      .join('\n\n');
  }
}
