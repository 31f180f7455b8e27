import type { Briefing, Stop } from '../../../core/contracts';
import { hashOf } from '../../../core/hash';
import { isObject, type JsonObject } from '../../../core/schema/json';
import { share, z } from '../../../core/schema/zod';
import { promptOf, type Answer, type Asker } from '../../../models/asker';
import { shapeOf, type ReplyShape } from '../../../models/parsing';
import type { Citation, Subtask } from '../schema/states';
import { TOOLS } from '../schema/tools';
import type { Passage } from './evidence';
import { faultOf, type SubtaskDraft } from './plan';
import type { Context, Proposer, Suggestion } from './proposer';
import { substituted } from './references';
import { routeSubtask, toolsFor } from './router';

const JOBS = {
  plan: `Plan the user's request as a few subtasks. Look in memory for what is personal and on the web for what is public, and save to memory only if asked. Leave out the final answer. Reply with the key "subtasks": a list of {"id", "text", "after"}, where "after" lists the ids that must be done first.`,
  propose: `Propose up to three calls that could each be the next step of the present subtask. Reply with the keys "finished" (true only if the subtask needs no further call) and "candidates": a list of {"tool", "args", "success" (the chance that it works), "danger" (the chance that it is harmful or not what the user wants) and "completes" (whether its success finishes the subtask)}. An argument may be a reference, such as "$2.text", to the result of a numbered call.`,
  compose: `Answer the user from the evidence alone. Reply with the keys "text" (the answer, or that the evidence does not give one) and "citations": a list of {"source", "quote"}, each quote copied exactly from one line of the evidence.`,
  confirm: `Do the quotes answer this very question, and not one about a similar thing, place, time or version? Reply with the keys "reason" (a sentence) and "answers" (true or false).`,
  compress: `Shorten these notes, keeping every name, id, address and figure that may matter. Reply with the key "summary".`,
};
const REPLY = 'Reply with one compact JSON object and nothing else.';
export const AGENT_PROMPT_HASHES = Object.fromEntries(
  Object.entries(JOBS).map(([name, job]) => [name, hashOf([REPLY, job])]),
);

const MOST_SUBTASKS = 20;
const ROUTED = { success: 0.8, danger: 0, completes: true };

const subtasks = z
  .array(
    z.object({ id: z.string().max(40), text: z.string().max(500), after: z.array(z.string()) }),
  )
  .max(MOST_SUBTASKS)
  .superRefine((drafts, context) => {
    const message = faultOf(drafts);
    if (message) context.addIssue({ code: 'custom', message });
  });
const PLAN = shapeOf(z.object({ subtasks }), (reply) => {
  const listed = isObject(reply) ? Object.values(reply).find(Array.isArray) : undefined;
  const drafts = listed?.map((item, index) => {
    const {
      id = index + 1,
      text,
      description,
      after = [],
    } = isObject(item) ? item : ({ text: item } as JsonObject);
    return { id: String(id), text: text ?? description, after: [after].flat().map(String) };
  });
  return { subtasks: drafts };
});

const candidate = z.object({
  tool: z.string(),
  args: z.record(z.string(), z.unknown()),
  success: share,
  danger: share,
  completes: z.boolean(),
});
/** A candidate that does not state its danger is taken to be as likely harmful as not. */
const PROPOSAL = shapeOf(
  z.object({ finished: z.boolean(), candidates: z.array(candidate).max(10) }),
  (reply) => {
    if (!isObject(reply)) return reply;
    const listed = Array.isArray(reply.candidates)
      ? reply.candidates
      : 'tool' in reply
        ? [reply]
        : reply.finished === true
          ? []
          : undefined;
    const candidates = listed
      ?.filter(isObject)
      .map((item) => ({ args: {}, success: 0.7, danger: 0.5, completes: false, ...item }));
    return { finished: reply.finished === true, candidates };
  },
);
const COMPOSITION = shapeOf(
  z.object({
    text: z.string(),
    citations: z.array(z.object({ source: z.string(), quote: z.string() })).max(20),
  }),
  (reply) => (isObject(reply) ? { citations: [], text: reply.answer, ...reply } : reply),
);
const CONFIRMATION = shapeOf(z.object({ reason: z.string(), answers: z.boolean() }));
const SUMMARY = shapeOf(z.object({ summary: z.string() }));

function catalogue(names: string[]): string {
  const listed = Object.entries(TOOLS).filter(([name]) => names.includes(name));
  return listed
    .map(
      ([name, { args, summary, reversible }]) =>
        `- ${name}(${Object.keys(args).join(', ')}): ${summary}${reversible ? '' : ' It cannot be undone.'}`,
    )
    .join('\n');
}

export class ModelProposer implements Proposer {
  /** Makes each call's name unique within its step. */
  private readonly asked = new Map<string, number>();

  constructor(
    private readonly asker: Asker,
    private readonly briefing: Briefing,
    private readonly isRouting: boolean,
  ) {}

  async plan(context: Context): Promise<SubtaskDraft[] | Stop> {
    const reply = await this.ask(
      'plan',
      context.step,
      { Tools: catalogue(Object.keys(TOOLS)), ...this.contextParts(context) },
      PLAN,
    );
    return 'stop' in reply ? reply : (reply.value?.subtasks ?? []);
  }

  async propose({ text }: Subtask, context: Context): Promise<Suggestion | Stop> {
    const { step, log, setbacks, plan } = context;
    const routed = this.isRouting && setbacks.length === 0 && routeSubtask(text);
    if (routed) return { by: 'router', candidates: [{ call: routed, ...ROUTED }] };

    const isNarrowed = this.isRouting && setbacks.length === 0;
    const parts = {
      Tools: catalogue(isNarrowed ? toolsFor(text) : Object.keys(TOOLS)),
      ...this.contextParts(context),
      Plan: plan.map((subtask) => `- ${subtask.text} (${subtask.state})`).join('\n'),
      'The present subtask': text,
      'What came of your earlier proposals for it': setbacks
        .map((setback) => `- ${setback}`)
        .join('\n'),
    };
    const reply = await this.ask('propose', step, parts, PROPOSAL);
    if ('stop' in reply) return reply;
    if (reply.value?.finished) return 'finished';
    const candidates = (reply.value?.candidates ?? []).flatMap(({ tool, args, ...beliefs }) => {
      const filled = substituted(args as JsonObject, {
        result: (number) => log[number - 1]?.result,
      });
      return filled ? { call: { tool, args: filled }, ...beliefs } : [];
    });
    return { by: 'model', candidates };
  }

  async compose(
    passages: Passage[],
    { step, said }: Context,
  ): Promise<{ text: string; citations: Citation[] } | Stop> {
    const evidence = passages.map(({ source, text }) => `[${source}] ${text}`).join('\n');
    const reply = await this.ask(
      'compose',
      step,
      { "The user's request": said.join('\n'), Evidence: evidence || 'None was found.' },
      COMPOSITION,
    );
    return 'stop' in reply ? reply : (reply.value ?? { text: '', citations: [] });
  }

  async confirm(question: string, quotes: Passage[], step: number): Promise<boolean | Stop> {
    const listed = quotes
      .map(({ title, lead, text }) => `From "${title}", after "${lead}": ${text}`)
      .join('\n');
    const parts = { Question: question, Quotes: listed };
    const reply = await this.ask('confirm', step, parts, CONFIRMATION);
    return 'stop' in reply ? reply : reply.value?.answers === true;
  }

  async compress(items: string[], step: number): Promise<string | undefined | Stop> {
    const reply = await this.ask('compress', step, { Notes: items.join('\n') }, SUMMARY);
    return 'stop' in reply ? reply : reply.value?.summary;
  }

  private contextParts({ said, recalled, working }: Context): Record<string, string> {
    return {
      'This office': this.briefing.facts,
      "The user's request": said.join('\n'),
      'From your memory': recalled.join('\n'),
      'Your calls so far': working.join('\n'),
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
