/** OpenAI's and Anthropic's messages: as conversations, as a bare list, or as a log of requests. */
import { InputError } from '../../core/schema/errors';
import { isObject, type Json, type JsonObject } from '../../core/schema/json';
import { labelOf, listOf, objectOf, objectsIn } from '../../io/loose';
import type { Source } from '../../io/reader';
import { LIST_END } from '../../io/splitter';
import type { Trace } from '../schema/trace';
import { assertFewEnough, type TakeTrace, type TraceFormat } from './reader';
import { Threads } from './threads';
import { isMessage, Transcript } from './transcript';
import { decoded, successOf, toolsOf } from './values';

/** The keys under which one object may list many conversations. */
export const CHAT_LISTS = ['conversations', 'traces', 'data'];

function bodyOf(value: Json | undefined): JsonObject {
  const outer = objectOf(decoded(value));
  return objectOf(decoded(outer.body ?? outer));
}

function messagesOf(request: JsonObject): Json | undefined {
  return decoded(request.messages ?? request.conversation ?? request.input);
}

/** A conversation may have a `request` that is only a note of what the user wanted. */
function requestOf(record: JsonObject): JsonObject {
  const logged = bodyOf(record.request);
  return messagesOf(logged) === undefined ? bodyOf(record) : logged;
}

function isConversation(record: JsonObject): boolean {
  const request = requestOf(record);
  const isEmpty = Array.isArray(request.messages) && request.messages.length === 0;
  const isSpeech = (one: Json): boolean => isMessage(one) || objectOf(one).type === 'human';
  return isEmpty || listOf(messagesOf(request)).some(isSpeech);
}

/** The model's reply, where it is logged apart from the request. */
function replyOf(record: JsonObject): Json[] {
  const response = bodyOf(record.response);
  const reply = objectsIn(response.choices)[0]?.message ?? response;
  return isMessage(reply) ? [reply] : listOf(response.output);
}

function traceOf(record: JsonObject): Trace {
  const request = requestOf(record);
  const messages = messagesOf(request);
  if (messages === undefined) throw new InputError('This record has no messages.');
  const facts = { ...objectOf(request.metadata), ...objectOf(record.metadata), ...record };
  const isPrompt = typeof messages === 'string' && messages === request.input;
  return new Transcript(request.system ?? request.instructions)
    .addAll(isPrompt ? [{ role: 'user', content: messages }] : messages)
    .addAll(replyOf(record))
    .trace({
      name: labelOf(facts.id, facts.conversation_id, facts.trace_id, facts.custom_id) ?? '',
      task: labelOf(facts.task_id),
      model: labelOf(request.model, facts.model),
      success: successOf(facts.success ?? facts.passed ?? facts.reward),
      tools: toolsOf(request.tools ?? request.functions),
    });
}

function listedIn(record: JsonObject): Json[] | undefined {
  if (messagesOf(requestOf(record)) !== undefined) return undefined;
  return CHAT_LISTS.map((key) => record[key]).find(Array.isArray);
}

async function readFile(
  { each }: Source,
  take: TakeTrace,
  threads: Threads<{ trace: Trace }>,
): Promise<void> {
  let loose: Transcript | undefined;
  const closeLoose = async (): Promise<void> => {
    if (loose) await take(loose.trace());
    loose = undefined;
  };

  async function visit(record: Json): Promise<void> {
    if (record === LIST_END) return closeLoose();
    if (!isObject(record)) return take(new Transcript().addAll(record).trace());
    const listed = listedIn(record);
    if (listed) {
      for (const inner of listed) await visit(inner);
    } else if (record.role !== undefined || (loose && record.type !== undefined)) {
      (loose ??= new Transcript()).add(record);
    } else if ([record.request, record.response].map(decoded).some(isObject)) {
      threads.add({ trace: traceOf(record) });
      assertFewEnough(threads.all.length);
    } else {
      await closeLoose();
      await take(traceOf(record));
    }
  }
  await each(visit);
  await closeLoose();
}

export const chat: TraceFormat = {
  title: 'Chat messages',
  together: true,
  recognises: (first) =>
    isMessage(first) || isConversation(first) || objectsIn(listedIn(first)).some(isConversation),
  whyEmpty: 'It holds no message from a user or an agent.',
  async read(sources, take) {
    const threads = new Threads();
    for (const source of sources) await readFile(source, take, threads);
    for (const { trace } of threads.all) await take(trace);
  },
};
