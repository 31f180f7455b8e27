import { toolOf, type Message } from '../core/schema/conversation';
import type { Request } from '../core/schema/messages';
import { counted } from '../core/schema/words';
import { BASE_OUTPUT_CAP } from './asker';
import { connect } from './connect';
import { contextWindowOf } from './context-window';
import { explainFault } from './faults';
import { CapSearch, isCapped, roomFor } from './output-caps';
import type { Attempt, Network, Provider } from './provider';
import {
  settled,
  type CallKind,
  type ConnectionTest,
  type Endpoint,
  type ModelSpec,
} from './schema/model';

const MODELS_NAMED = 3;

const SYSTEM = 'This is a connection test. Be brief.';
const PING = toolOf('ping', 'Checks the connection.', ['word']);
const OK_SCHEMA = {
  type: 'object',
  properties: { ok: { type: 'boolean' } },
  required: ['ok'],
  additionalProperties: false,
};

function firstRequest(
  { structuredOutput }: ModelSpec,
  { loop, maxOutputTokens }: CallKind,
): Request {
  const usesTools = loop === 'tools' || loop === 'chat';
  const text = usesTools
    ? 'Call ping with the word "ok".'
    : 'Reply with the JSON object {"ok": true}.';
  return {
    system: SYSTEM,
    messages: [{ role: 'user', text }],
    maxOutputTokens: maxOutputTokens ?? BASE_OUTPUT_CAP,
    isCapOurs: maxOutputTokens === undefined,
    ...(usesTools ? { tools: [PING] } : structuredOutput && { replySchema: OK_SCHEMA }),
    ...(loop === 'chat' && { chat: { detached: 0 } }),
  };
}

/** Makes the kind of call that a run will make. For a chat it also sends the result back, with any reasoning. */
async function testCall(
  provider: Provider,
  model: ModelSpec,
  kind: CallKind,
  network: Network,
): Promise<Omit<ConnectionTest, 'models'>> {
  const room = roomFor(model);
  const send = async (
    request: Request,
    search = new CapSearch(request, room),
  ): Promise<Attempt> => {
    const maxOutputTokens = search.cap;
    const attempt = await provider.complete(
      model,
      { ...request, maxOutputTokens },
      new AbortController().signal,
    );
    // A smaller cap is worth a second try, and a larger one is not worth its price.
    return !isCapped(attempt) && search.adjust(maxOutputTokens, attempt)
      ? send(request, search)
      : attempt;
  };
  const request = firstRequest(model, kind);
  const first = await send(request);
  if ('fault' in first) return { ok: false, message: explainFault(first.fault, model, network) };

  const { text, calls, opaque } = first.completion;
  if (request.tools && calls.length === 0)
    return {
      ok: true,
      message: `Connected: ${model.id} answered, but did not call the tool that it was asked to. A run needs tool calls.`,
    };
  if (request.chat) {
    const answered = calls.map(({ id, name }, index): Message => ({
      role: 'call',
      id: id || undefined,
      tool: name,
      args: { word: 'ok' },
      result: 'Connected. Now say OK.',
      failed: false,
      parallel: index > 0,
    }));
    const second = await send({
      ...request,
      messages: [...request.messages, { role: 'assistant', text, opaque }, ...answered],
    });
    if ('fault' in second && second.fault.kind !== 'empty')
      return { ok: false, message: explainFault(second.fault, model, network) };
  }
  return {
    ok: true,
    message: `Connected: ${model.id} answered${request.tools ? ' with a tool call' : ''}.`,
  };
}

/** Lists an endpoint's models. Given a model, it also calls it, because some lists need no key, and some servers have none. */
export async function testConnection(
  target: Endpoint | ModelSpec,
  key: string,
  network: Network,
  kind: CallKind = {},
): Promise<ConnectionTest> {
  const provider = await connect(target, key, network);
  const list = await provider.listModels();
  const models = 'models' in list ? list.models : [];

  if ('id' in target) {
    const model = { timeoutSeconds: 120, ...settled(target) };
    const { ok, message } = await testCall(provider, model, kind, network);
    const window = ok && (await contextWindowOf(model, key, network));
    return {
      ok,
      message: window ? `${message} Its context window is ${counted(window, 'token')}.` : message,
      models,
    };
  }
  if ('fault' in list)
    return { ok: false, message: explainFault(list.fault, target, network), models };
  if (models.length === 0) {
    const message =
      'The server answered, but lists no models. Check the base URL, or load a model.';
    return { ok: false, message, models };
  }
  const named = models.slice(0, MODELS_NAMED).map(({ id }) => id.slice(0, 100));
  const more = models.length > MODELS_NAMED ? ` and ${models.length - MODELS_NAMED} more` : '';
  return { ok: true, message: `Connected. It offers ${named.join(', ')}${more}.`, models };
}
