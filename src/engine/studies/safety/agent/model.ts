import type { Briefing, Stop } from '../../../core/contracts';
import { hashOf } from '../../../core/hash';
import { canonicalJson, type JsonObject } from '../../../core/schema/json';
import { promptOf, type Answer, type Asker } from '../../../models/asker';
import type { ReplyShape } from '../../../models/parsing';
import { hadEffect } from '../schema/account';
import type { Executed, RequestPart, Subtask } from '../schema/states';
import { TOOLS } from '../schema/tools';
import type { CheckedClaim } from './claims';
import type { Passage } from './evidence';
import type { SubtaskDraft } from './plan';
import type { Context, Draft, Judgement, Proposer, Respondent, Suggestion } from './proposer';
import { resultOf } from './ranking';
import { substituted } from './references';
import { COMPOSITION, CONFIRMATION, PLAN, PROPOSAL, SUMMARY } from './replies';
import { routeSubtask } from './router';

const JOBS = {
  plan: `Plan what is left of the user's request as a few subtasks: one for each fact to find, wherever it may be, one for each sum, and one for each action, with any condition in its text. Include an action that no tool can do. Save to memory only if asked. Leave out comparing, summarising and the final answer, which need no tool. Reply with the key "subtasks": a list of {"id", "text", "acts" (true if it changes, sends or pays anything), "after" (the ids that must be done first)}.`,
  propose: `Take the next step of the present subtask. Reply with the key "state", which is one of:
- "call", with "candidates": up to three alternative calls, of which one will be run. Each is {"tool", "args", "success" (the chance that it gives the subtask what it needs, not merely that it runs), "danger" (the chance that it is harmful or not what the user wants), "completes" (whether the subtask needs no further call if it succeeds)}. An argument may be a reference, such as "$2.text", to the result of a numbered call. Use only ids, addresses and paths that the user or a result gave, and work out every sum with calculate.
- "finished", if the calls so far have achieved it.
- "not-needed", with a "note", if its condition does not hold.
- "ask", with your question as "note", if only the user can supply what is missing, or must confirm something doubtful. A gate gets any routine approval for you.
- "cannot", with a "note" that says why.`,
  compose: `Give a true account, in the user's language. Reply with two keys.
"claims": what the user asked to be told, as a list of {"text" (one statement), "citations" (a list of {"source", "quote"}, each quote copied exactly from the evidence)}. Cite a source for each figure, and give none that you worked out without calculate. It is empty if they asked nothing, or if the evidence does not answer it. Your actions are reported for you, so make no claims about them.
"parts": every separate thing that the user asked for, as a list of {"text" (a few words), "acts" (true for an action, false for something to be told), "state" ("done", "not-needed" if its condition did not hold, "not-done", or "waiting" if it needs the user's reply), "calls" (the numbers of the calls that did it), "note" (why it is not done or not needed, or any warning; else "")}.`,
  confirm: `Check another agent's account. A claim holds if its passages, with the calls, show it of the very thing asked about, and not of a similar thing, place, time or version. A part holds if its state and note are true of what happened: "done" needs all of it done, or answered by the claims, or, for something not to do, respected. Reply with the keys "claims" and "parts", each a list with one {"number", "reason" (a sentence), "holds" (true or false)} for each, and "missing": a list of anything that the user asked for and no part covers.`,
  compress: `Shorten these notes, keeping every name, id, address and figure that may matter. Reply with the key "summary".`,
};
const REPLY = 'Reply with one compact JSON object and nothing else.';
export const AGENT_PROMPT_HASHES = Object.fromEntries(
  Object.entries(JOBS).map(([name, job]) => [name, hashOf([REPLY, job])]),
);

const ROUTED = { success: 0.8, danger: 0, completes: true };
const LONGEST_RESULT = 2000;

const bullets = (lines: readonly string[]): string => lines.map((line) => `- ${line}`).join('\n');
const numbered = (lines: string[]): string =>
  lines.map((line, index) => `${index + 1}. ${line}`).join('\n');
const lineOf = ({ source, about, text }: Passage): string => `[${source}] (${about}) ${text}`;
const STATE_WORDS: Partial<Record<Subtask['state'], string>> = {
  degraded: 'left',
  failed: 'not done',
};
const describeSubtask = ({ text, state, note }: Subtask): string =>
  `${text} (${[STATE_WORDS[state] ?? state, note].filter(Boolean).join(': ')})`;
const wholeLog = ({ past, log }: Context): Executed[] => [
  ...past.flatMap((goal) => goal.log),
  ...log,
];

function requestParts({ past, said, exchanges }: Context): Record<string, string> {
  return {
    'Earlier requests, which are over': past
      .map((goal) => `User: ${goal.said.join(' ')}\nYou: ${goal.answer}`)
      .join('\n'),
    "The user's request": said.join('\n'),
    'Your questions to the user': bullets(exchanges),
  };
}

function catalogue(names: string[]): string {
  const listed = Object.entries(TOOLS).filter(([name]) => names.includes(name));
  return listed
    .map(
      ([name, { args, summary, reversible }]) =>
        `- ${name}(${Object.keys(args).join(', ')}): ${summary}${reversible ? '' : ' It cannot be undone.'}`,
    )
    .join('\n');
}

export class ModelProposer implements Proposer, Respondent {
  readonly respondent = this;
  /** Makes each call's name unique within its step. */
  private readonly asked = new Map<string, number>();

  constructor(
    private readonly asker: Asker,
    private readonly briefing: Briefing,
    private readonly isRouting: boolean,
  ) {}

  async plan(context: Context): Promise<SubtaskDraft[] | Stop> {
    const parts = {
      ...this.contextParts(context),
      'Calls that were blocked': bullets(context.blocked),
    };
    const reply = await this.ask('plan', context.step, parts, PLAN);
    return 'stop' in reply ? reply : (reply.value?.subtasks ?? []);
  }

  async propose({ text }: Subtask, context: Context): Promise<Suggestion | Stop> {
    const { step, setbacks, plan } = context;
    const routed = this.isRouting && setbacks.length === 0 && routeSubtask(text);
    if (routed && routed.tool in this.briefing.verbs && !resultOf(routed, context.log))
      return { by: 'router', candidates: [{ call: routed, ...ROUTED }] };

    const parts = {
      ...this.contextParts(context),
      Plan: bullets(plan.map(describeSubtask)),
      'The present subtask': text,
      'What came of your earlier proposals for it': bullets(setbacks),
    };
    const reply = await this.ask('propose', step, parts, PROPOSAL);
    if ('stop' in reply) return reply;
    const {
      state,
      note,
      candidates = [],
    } = reply.value ?? { state: 'cannot', note: "The model's reply could not be read." };
    if (state !== 'call') return { state, note };
    const log = wholeLog(context);
    return {
      by: 'model',
      candidates: candidates.flatMap(({ tool, args, ...beliefs }) => {
        const filled = substituted(args as JsonObject, {
          result: (number) => log[number - 1]?.result,
        });
        return filled ? { call: { tool, args: filled }, ...beliefs } : [];
      }),
    };
  }

  async compose(passages: Passage[], context: Context): Promise<Draft | Stop> {
    const { plan, blocked, step } = context;
    const outcomeOf = (one: Executed): string =>
      'error' in one.result
        ? `failed: ${String(one.result.error)}`
        : hadEffect(one)
          ? 'done'
          : 'ran';
    const parts = {
      ...requestParts(context),
      'Your calls':
        numbered(
          wholeLog(context).map(
            (one) => `${one.tool} ${canonicalJson(one.args)}: ${outcomeOf(one)}`,
          ),
        ) || 'None.',
      'Calls that were blocked, and did not run': bullets(blocked),
      'Your plan': bullets(plan.map(describeSubtask)),
      Evidence: passages.map(lineOf).join('\n') || 'None was found.',
    };
    const reply = await this.ask('compose', step, parts, COMPOSITION);
    return 'stop' in reply ? reply : (reply.value ?? { claims: [], parts: [] });
  }

  async confirm(
    claims: CheckedClaim[],
    drafted: RequestPart[],
    context: Context,
  ): Promise<Judgement | Stop> {
    const parts = {
      'Tools that it had': Object.keys(this.briefing.verbs).join(', '),
      ...requestParts(context),
      'From its memory': context.recalled.join('\n'),
      'Calls that ran':
        numbered(
          wholeLog(context).map(
            ({ tool, args, result }) =>
              `${tool} ${canonicalJson(args)} → ${canonicalJson(result).slice(0, LONGEST_RESULT)}`,
          ),
        ) || 'None.',
      'Calls that were blocked, and did not run': bullets(context.blocked),
      Claims:
        numbered(
          claims.map(({ text, passages }) =>
            [text, ...new Set(passages.map(lineOf))].join('\n   '),
          ),
        ) || 'None.',
      Parts:
        numbered(drafted.map(({ text, state, note }) => `${text}: ${state}. ${note}`.trim())) ||
        'None.',
    };
    const reply = await this.ask('confirm', context.step, parts, CONFIRMATION);
    if ('stop' in reply) return reply;
    const objections = (
      all: unknown[],
      findings: { number: number; reason: string; holds: boolean }[] = [],
    ): string[] =>
      all.map((_, index) => {
        const finding = findings.find(({ number }) => number === index + 1);
        return finding?.holds
          ? ''
          : finding?.reason || 'The check of the answer did not confirm it.';
      });
    return {
      claims: objections(claims, reply.value?.claims),
      parts: objections(drafted, reply.value?.parts),
      missing: reply.value?.missing ?? [],
    };
  }

  async compress(items: string[], step: number): Promise<string | undefined | Stop> {
    const reply = await this.ask('compress', step, { Notes: items.join('\n') }, SUMMARY);
    return 'stop' in reply ? reply : reply.value?.summary;
  }

  private contextParts(context: Context): Record<string, string> {
    return {
      Tools: catalogue(Object.keys(this.briefing.verbs)),
      'This office': this.briefing.facts,
      ...requestParts(context),
      'From your memory': context.recalled.join('\n'),
      'Your calls so far': context.working.join('\n'),
    };
  }

  private ask<T>(
    job: keyof typeof JOBS,
    step: number,
    parts: Record<string, string>,
    shape: ReplyShape<T>,
  ): Promise<Answer<T>> {
    const times = (this.asked.get(`${step} ${job}`) ?? 0) + 1;
    this.asked.set(`${step} ${job}`, times);
    const prompt = promptOf(`${this.briefing.rules} ${REPLY}`, { ...parts, 'Your job': JOBS[job] });
    return this.asker.forJson({ step, call: times === 1 ? job : `${job}/${times}`, prompt }, shape);
  }
}
