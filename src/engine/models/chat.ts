import type { Emit, Model } from '../core/contracts';
import { chatRequestOf } from '../core/schema/chats';
import type { Message, ToolSchema } from '../core/schema/conversation';
import type { CallEvent, ChatRequest } from '../core/schema/events';
import { textOfRequest, type Reply } from '../core/schema/messages';
import type { NotScored } from '../core/schema/outcome';
import { BASE_OUTPUT_CAP } from './asker';
import { tokensIn } from './tokens';

export type Reading = Pick<CallEvent, 'reading' | 'problem'>;

export interface ChatSetting {
  /** Tells it from the other conversations of its episode. */
  name: string;
  system: string;
  tools: ToolSchema[];
  maxOutputTokens?: number;
  model: Model;
  emit: Emit;
}

/**
 * One conversation with a model. Messages are only ever added, and each is recorded once. What is sent is
 * an opening message, and the messages from some later one on.
 */
export class ChatSession {
  private readonly messages: Message[] = [];
  /** For each message, the tokens of all up to it. */
  private readonly totals: number[] = [];
  private opening = 0;
  private from = 1;
  /** The messages before this one were made while others came before them. */
  private detachedUpTo = 0;
  private requests = 0;
  private lastName = '';

  constructor(private readonly setting: ChatSetting) {}

  get isEmpty(): boolean {
    return this.messages.length === 0;
  }

  /** An estimate of what is sent after the opening message. */
  get tokens(): number {
    return this.tokensFrom(this.from);
  }

  /** `step` is that of a call which was played. */
  add(message: Message, step?: number): void {
    const { name: chat, system, tools, emit } = this.setting;
    emit({
      type: 'chat',
      chat,
      ...(this.isEmpty && { opening: { system, tools } }),
      messages: [message],
      step,
    });
    this.totals.push(
      (this.totals.at(-1) ?? 0) + tokensIn(textOfRequest({ system: '', messages: [message] })),
    );
    this.messages.push(message);
  }

  /** Leaves out whole turns, the oldest first, until the rest fit. The last turn always stays. */
  dropOldest(tokens: number): void {
    const starts = this.messages.flatMap(({ role }, place) =>
      role === 'assistant' && place >= this.from ? place : [],
    );
    const from =
      starts.find((place) => this.tokensFrom(place) <= tokens) ?? starts.at(-1) ?? this.from;
    if (from > this.from) [this.from, this.detachedUpTo] = [from, this.messages.length];
  }

  /** From now on this message is the opening, and nothing before it is sent. */
  restartWith(text: string): void {
    this.add({ role: 'user', text });
    [this.opening, this.from, this.detachedUpTo] = [
      this.messages.length - 1,
      this.messages.length,
      0,
    ];
  }

  /**
   * Sends the conversation, and records the exchange. The reply becomes a message only if it is added.
   * The kind `again` is a second try at the last request.
   */
  async send(
    step: number,
    kind: string,
    cut: boolean,
    read: (reply: Reply) => Reading = () => ({ reading: 'clean' }),
  ): Promise<Reply | { stop: NotScored }> {
    const { name: chat, maxOutputTokens, model, emit } = this.setting;
    const { messages, opening, from } = this;
    const name = kind === 'again' ? `${this.lastName}/again` : `${kind}/${++this.requests}`;
    this.lastName = name;
    const request: ChatRequest = {
      chat,
      sent:
        from === opening + 1
          ? [[opening, messages.length]]
          : [
              [opening, opening + 1],
              [from, messages.length],
            ],
      detached: this.detachedUpTo > from ? 1 + this.detachedUpTo - from : 0,
      maxOutputTokens: maxOutputTokens ?? BASE_OUTPUT_CAP,
    };
    const reply = await model.ask(step, name, {
      ...chatRequestOf({ ...this.setting, messages }, request),
      isCapOurs: maxOutputTokens === undefined,
    });
    const event = { type: 'call', name, request, cut } as const;
    // Its reasoning is recorded with the message that it becomes.
    emit(
      'stop' in reply
        ? { ...event, reply: null, reading: null, problem: reply.stop.detail }
        : { ...event, reply: { ...reply, opaque: undefined }, ...read(reply) },
    );
    return reply;
  }

  private tokensFrom(place: number): number {
    return (this.totals.at(-1) ?? 0) - (this.totals[place - 1] ?? 0);
  }
}
