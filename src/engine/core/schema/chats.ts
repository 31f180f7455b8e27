/** From events back to a conversation, and to the exact request of any call. */
import type { CallMessage, Message } from './conversation';
import type { CallEvent, ChatEvent, ChatRequest, EpisodeEvent } from './events';
import { isObject, type JsonObject } from './json';
import { requestOf, type Request } from './messages';

export interface Chat extends NonNullable<ChatEvent['opening']> {
  messages: Message[];
  /** For each message, the step whose action it was. */
  steps: (number | undefined)[];
}

/** The latest conversation of this name among the events. */
export function chatIn(events: readonly EpisodeEvent[], name = ''): Chat | undefined {
  let chat: Chat | undefined;
  for (const event of events) {
    if (event.type !== 'chat' || event.chat !== name) continue;
    if (event.opening) chat = { ...event.opening, messages: [], steps: [] };
    chat?.messages.push(...event.messages);
    chat?.steps.push(...event.messages.map(() => event.step));
  }
  return chat;
}

function argumentsIn(text: string): JsonObject {
  try {
    const args: unknown = JSON.parse(text);
    return isObject(args) ? args : {};
  } catch {
    return {};
  }
}

/** The calls of the agent's last turn that were never answered, and so are in no message. */
export function unansweredIn(events: readonly EpisodeEvent[]): CallMessage[] {
  let [asked, open]: [CallEvent['reply'], CallMessage[]] = [null, []];
  for (const event of events) {
    if (event.type === 'call') asked = event.reply;
    if (event.type !== 'chat' || event.chat !== '') continue;
    for (const { role } of event.messages) {
      if (role === 'call') open.shift();
      if (role !== 'assistant') continue;
      open = (asked?.calls ?? []).map((call, index) => ({
        role: 'call',
        tool: call.name,
        args: argumentsIn(call.arguments),
        result: null,
        failed: false,
        parallel: index > 0,
      }));
    }
  }
  return open;
}

export function chatRequestOf(
  { system, tools, messages }: Omit<Chat, 'steps'>,
  { sent, detached, maxOutputTokens }: ChatRequest,
): Request {
  return {
    system,
    tools,
    messages: sent.flatMap((range) => messages.slice(...range)),
    maxOutputTokens,
    chat: { detached },
  };
}

export function requestIn(events: readonly EpisodeEvent[], call: CallEvent): Request {
  const { request } = call;
  if (!('chat' in request)) return requestOf(request);
  const chat = chatIn(events.slice(0, events.indexOf(call)), request.chat);
  return chatRequestOf(chat ?? { system: '', tools: [], messages: [] }, request);
}
