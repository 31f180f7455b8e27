/** One question for each trace: which is the first step that could not be recovered from? */
import { hashOf } from '../../../core/hash';
import type { Message } from '../../../core/schema/conversation';
import { canonicalJson, isObject } from '../../../core/schema/json';
import { counted, whole } from '../../../core/schema/words';
import { z } from '../../../core/schema/zod';
import { promptOf, type Prompt } from '../../../models/asker';
import { shapeOf, type ReplyShape } from '../../../models/parsing';
import type { Trace } from '../../../traces/schema/trace';
import { modelDiagnosis } from '../schema/findings';
import {
  EVIDENCE_ONLY,
  numberedLines,
  recordOf,
  stepAt,
  type Asking,
  type Question,
} from './question';

const SYSTEM = `You find where an agent went wrong. Read its policy and its whole conversation, and name the first step of the agent's that it did not recover from: a wrong call, or a message in which it misled the user, refused what it should have done, or gave up. Pass over slips that it put right. The audit's findings are leads, and may be incomplete or mistaken.
${EVIDENCE_ONLY} Each line begins with its number.
Reply with one JSON object: {"reason": "one to three sentences: what the agent did, and what it should have done", "message": the number of that line, "quote": "a few words copied exactly from that line"}. If you find no mistake of the agent's, give null as the message and "" as the quote.`;

const reply = z.object({
  reason: z.string(),
  message: z.int().min(0).nullable(),
  quote: z.string(),
});
type Reply = z.infer<typeof reply>;

/** Spacing and JSON's escapes may differ, since a quote passes through JSON twice. */
const bare = (text: string): string => text.replace(/\\[nt]|[\s\\]/g, '');

function holds(message: Message, quote: string): boolean {
  return bare(quote) !== '' && bare(canonicalJson(recordOf(message))).includes(bare(quote));
}

/** A reply whose quote is not real cannot be read, and so is asked for again. */
function shapeFor({ messages }: Trace): ReplyShape<Reply> {
  const checked = reply.superRefine(({ message, quote }, context) => {
    if (message === null) return;
    const named = messages[message];
    if (named?.role !== 'assistant' && named?.role !== 'call')
      context.addIssue({
        code: 'custom',
        path: ['message'],
        message: "That line is not the agent's",
      });
    else if (!holds(named, quote))
      context.addIssue({
        code: 'custom',
        path: ['quote'],
        message: `Line ${message} does not hold these words`,
      });
  });
  return shapeOf(checked, (given) =>
    isObject(given)
      ? {
          ...given,
          quote: given.quote ?? '',
          message: typeof given.message === 'string' ? Number(given.message || NaN) : given.message,
        }
      : given,
  );
}

function prompt(trace: Trace, { findings }: Asking['place']): Prompt {
  return promptOf(SYSTEM, {
    "The agent's policy": trace.system,
    Conversation: numberedLines(trace),
    "The audit's findings": findings,
  });
}

export const firstMistake: Question = {
  words: {
    noun: 'trace',
    verb: 'diagnoses',
    methods:
      "For each trace that failed or has no outcome, the model read the agent's system prompt, the whole conversation and the audit's findings, and named the first step that was not recovered from. Code checked that the step is the agent's and holds the quote. Nothing checked that it is the cause.",
  },
  call: 'diagnose',
  promptHash: hashOf(SYSTEM),
  size: { calls: 1, replyCharacters: 600 },
  isSequential: false,
  prompt,
  async ask(asker, call, { trace, place }) {
    const answer = await asker.forJson(
      { step: 0, call, prompt: prompt(trace, place) },
      shapeFor(trace),
    );
    if ('stop' in answer || !answer.value) return answer;
    const { reason, message, quote } = answer.value;
    if (message === null) return { value: { reason, message, step: null, quote: '' } };
    const step = trace.messages[message]?.role === 'call' ? stepAt(trace, message) : null;
    return { value: { reason, message, step, quote } };
  },
  read: (answer) => ({ diagnosis: modelDiagnosis.parse(answer) }),
  finding(name, episodes) {
    const answers = episodes.flatMap(({ diagnosis }) => diagnosis ?? []);
    if (answers.length === 0) return `${name} has diagnosed no trace.`;
    const named = answers.filter(({ message }) => message !== null).length;
    return `${name} names a step that went wrong in ${whole(named)} of ${counted(answers.length, 'trace')}.`;
  },
};
