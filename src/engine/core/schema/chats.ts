/** From events back to a conversation, and to the exact request of any call. */
import type { Message } from './conversation';
import type { CallEvent, ChatEvent, ChatRequest, EpisodeEvent } from './events';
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
