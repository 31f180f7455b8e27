/** Inspect's logs. An `.eval` file reaches this reader in the shape of a `.json` one. */
import { InputError } from '../../core/schema/errors';
import { isObject, own, type Json, type JsonObject } from '../../core/schema/json';
import { labelOf, listOf, objectOf, objectsIn, type Loose } from '../../io/loose';
import type { Trace } from '../schema/trace';
import { inputOf, restoreTrimmed } from './inspect-events';
import type { TraceFormat } from './reader';
import type { Remarks } from './remarks';
import { Transcript } from './transcript';
import { amountOf, totalOf, usageFrom, type Usage } from './usage';
import { successOf, toolsOf } from './values';

const ATTACHMENT = /^(?:attachment|tc):\/\/(.+)$/;
/** Each reference is a copy, so a small sample could otherwise grow without bound. */
const MAX_RESOLVED_CHARACTERS = 32_000_000;
/** Correct, incorrect, partial and no answer, and the words that Inspect reads as such. */
const GRADES: Record<string, boolean> = {
  c: true,
  yes: true,
  i: false,
  p: false,
  n: false,
  no: false,
};

function resolverFor(attachments: JsonObject): (value: Json) => Json {
  let characters = 0;
  return function resolve(value): Json {
    if (Array.isArray(value)) return value.map(resolve);
    if (isObject(value))
      return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, resolve(inner)]));
    if (typeof value !== 'string') return value;
    const attached = own(attachments, ATTACHMENT.exec(value)?.[1] ?? '');
    const text = typeof attached === 'string' ? attached : value;
    if ((characters += text.length) > MAX_RESOLVED_CHARACTERS)
      throw new InputError(
        'With its attachments, a sample passes the limit of 32 million characters.',
      );
    return text;
  };
}

/** What a model was last given and what it replied, for solvers that leave `messages` behind. */
function lastExchange(sample: JsonObject, event: JsonObject = {}): Json[] {
  const input = inputOf(sample, event);
  const reply = objectsIn(objectOf(event.output).choices)[0]?.message;
  return reply ? [...input, reply] : input;
}

/** By the first scorer. A sample that ended in an error has no outcome. */
function outcomeOf({ scores, score, error }: JsonObject): boolean | null {
  const { value } = objectOf(Object.values(objectOf(scores))[0] ?? score);
  if (error) return null;
  return own(GRADES, String(labelOf(value)).toLowerCase()) ?? successOf(value);
}

/** The evaluated model's, and not a grader's. Only the total always includes cached tokens. */
function usageIn({ model_usage }: JsonObject, model: Loose): Usage {
  const byModel = objectOf(model_usage);
  const used = [own(byModel, labelOf(model) ?? '') ?? Object.values(byModel)].flat();
  return totalOf(
    objectsIn(used).map(({ input_tokens, output_tokens, total_tokens, total_cost }) => {
      const rest = Number(total_tokens) - Number(output_tokens);
      return usageFrom(amountOf(rest, input_tokens), output_tokens, total_cost);
    }),
  );
}

function traceOf(sample: JsonObject, model: Loose, remarks: Remarks): Trace {
  const resolve = resolverFor(objectOf(sample.attachments));
  const calls = objectsIn(sample.events).filter(({ event }) => event === 'model');
  // A scorer's model is called last, and is offered no tools.
  const last = calls.findLast(({ tools }) => listOf(tools).length > 0) ?? calls[0];
  const hasReplies = objectsIn(sample.messages).some(({ role }) => role === 'assistant');
  const messages = hasReplies || !last ? (sample.messages ?? []) : lastExchange(sample, last);
  const task = labelOf(sample.id);
  const transcript = new Transcript().addAll(resolve(messages));
  restoreTrimmed(transcript, sample, resolve, remarks);
  return transcript.trace({
    name: task === null ? '' : `Sample ${task}, epoch ${labelOf(sample.epoch) ?? 1}`,
    task,
    model: labelOf(model),
    success: outcomeOf(sample),
    tools: toolsOf(resolve(last?.tools ?? [])),
    usage: usageIn(sample, model),
  });
}

export const inspect: TraceFormat = {
  title: 'Inspect log',
  together: false,
  fields: { outcome: 'the first scorer', task: "the sample's id" },
  recognises: (first) => isObject(first.eval) && ('task' in first.eval || 'version' in first),
  whyEmpty:
    'The log holds no samples with messages. It may have been written with --no-log-samples.',
  async read(sources, take, remarks) {
    for (const { first, each } of sources)
      await each(async ({ samples }) => {
        for (const sample of listOf(samples)) {
          if (!isObject(sample)) throw new InputError('samples: Expected a list of objects.');
          await take(traceOf(sample, objectOf(first.eval).model, remarks));
        }
      });
  },
};
