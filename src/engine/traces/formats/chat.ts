/** OpenAI's and Anthropic's messages: as conversations, as a bare list, or as a log of requests. */
import { InputError } from '../../core/schema/errors';
import { isObject, type Json, type JsonObject } from '../../core/schema/json';
import { labelOf, listOf, objectOf, objectsIn } from '../../io/loose';
import type { Source } from '../../io/reader';
import { LIST_END } from '../../io/splitter';
import type { Trace } from '../schema/trace';
import { DialectTranscript, isLoggedMessage } from './dialects';
import { factsIn } from './facts';
import { assertFewEnough, type TakeTrace, type TraceFormat } from './reader';
import type { Remarks } from './remarks';
import { ResponseChains } from './response-chains';
import { Threads } from './threads';
import { isMessage, Transcript } from './transcript';
import { usageOf } from './usage';
import { decoded, toolsOf } from './values';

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
  const messages = messagesOf(request);
  const isEmpty = Array.isArray(request.messages) && request.messages.length === 0;
  const isResponses = messages !== undefined && Array.isArray(bodyOf(record.response).output);
  const isSpeech = (one: Json): boolean => isLoggedMessage(one) || objectOf(one).type === 'human';
  return isEmpty || isResponses || listOf(messages).some(isSpeech);
}

/** The model's reply, where it is logged apart from the request. */
function replyOf(response: JsonObject): Json[] {
  const reply = objectsIn(response.choices)[0]?.message ?? response;
  return isMessage(reply) ? [reply] : listOf(response.output);
}

/** A set's id depends on its outcomes and tasks, so a field that is added here gives old files new ids. */
const FIELDS = { outcome: ['success', 'passed', 'reward'], task: ['task_id'] };

function traceOf(record: JsonObject, chains: ResponseChains, remarks: Remarks): Trace {
  const [request, response] = [requestOf(record), bodyOf(record.response)];
  const messages = messagesOf(request);
  if (messages === undefined) throw new InputError('This record has no messages.');
  const isPrompt = typeof messages === 'string' && messages === request.input;
  const input = isPrompt ? [{ role: 'user', content: messages }] : messages;
  if (!Array.isArray(input)) throw new InputError('Expected a list of messages.');
  const output = replyOf(response);
  const isKept = Array.isArray(response.output) && request.store !== false;
  const wholeInput = chains.wholeInputOf({
    input,
    output,
    response: isKept ? labelOf(response.id) : null,
    previous: labelOf(request.previous_response_id),
  });
  const facts = { ...objectOf(request.metadata), ...objectOf(record.metadata), ...record };
  const transcript = new DialectTranscript(remarks, request.system ?? request.instructions);
  return transcript
    .addAll(wholeInput)
    .addAll(output)
    .trace({
      name: labelOf(facts.id, facts.conversation_id, facts.trace_id, facts.custom_id) ?? '',
      ...factsIn(facts, remarks, FIELDS),
      model: labelOf(request.model, facts.model),
      tools: toolsOf(request.tools ?? request.functions),
      // The messages of a request were paid for by the requests before it.
      usage:
        usageOf(response.usage ?? facts.usage) ??
        (isRequest(record) ? undefined : transcript.usage),
    });
}

function isRequest({ request, response }: JsonObject): boolean {
  return [request, response].map(decoded).some(isObject);
}

const isLoose = (record: JsonObject): boolean =>
  record.role !== undefined || (isLoggedMessage(record) && messagesOf(record) === undefined);

function listedIn(record: JsonObject): Json[] | undefined {
  if (messagesOf(requestOf(record)) !== undefined) return undefined;
  return CHAT_LISTS.map((key) => record[key]).find(Array.isArray);
}

/** What the files of one drop share. */
interface Drop {
  threads: Threads<{ trace: Trace }>;
  chains: ResponseChains;
  remarks: Remarks;
}

async function readFile(
  { each }: Source,
  take: TakeTrace,
  { threads, chains, remarks }: Drop,
): Promise<void> {
  let loose: DialectTranscript | undefined;
  const closeLoose = async (): Promise<void> => {
    if (loose) await take(loose.trace({ usage: loose.usage }));
    loose = undefined;
  };

  async function visit(record: Json): Promise<void> {
    if (record === LIST_END) return closeLoose();
    if (!isObject(record)) return take(new Transcript().addAll(record).trace());
    const listed = listedIn(record);
    if (listed) {
      for (const inner of listed) await visit(inner);
    } else if (isLoose(record) || (loose && record.type !== undefined)) {
      (loose ??= new DialectTranscript(remarks)).add(record);
    } else if (isRequest(record)) {
      threads.add({ trace: traceOf(record, chains, remarks) });
      assertFewEnough(threads.all.length);
    } else {
      await closeLoose();
      await take(traceOf(record, chains, remarks));
    }
  }
  await each(visit);
  await closeLoose();
}

export const chat: TraceFormat = {
  title: 'Chat messages',
  together: true,
  recognises: (first) =>
    isLoggedMessage(first) ||
    isConversation(first) ||
    objectsIn(listedIn(first)).some(isConversation),
  whyEmpty: 'It holds no message from a user or an agent.',
  async read(sources, take, remarks) {
    const drop: Drop = { threads: new Threads(), chains: new ResponseChains(remarks), remarks };
    for (const source of sources) await readFile(source, take, drop);
    for (const { trace } of drop.threads.all) await take(trace);
  },
};
