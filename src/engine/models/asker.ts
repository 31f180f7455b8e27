import type { Emit, Model } from '../core/contracts';
import { requestOf, type Reply, type SingleRequest } from '../core/schema/messages';
import type { NotScored } from '../core/schema/outcome';
import { readReply, type ParsedReply, type ReplyShape } from './parsing';
import type { ModelSpec } from './schema/model';

/** For a reply alone. The caller adds room for reasoning, which counts against the cap. */
export const BASE_OUTPUT_CAP = 4096;

/** The value is absent when no reply could be read. */
export type Answer<T> = { value?: T } | { stop: NotScored };

export interface Prompt {
  system: string;
  user: string;
  /** Whether the spec's cut removed anything. */
  cut: boolean;
}

/** The blocks of a prompt by their titles. The empty ones are left out. */
export type Parts = Record<string, string | false | undefined>;

export function promptOf(system: string, parts: Parts): Prompt {
  const blocks = Object.entries(parts).flatMap(([title, body]) =>
    body ? `# ${title}\n${body}` : [],
  );
  return { system, user: blocks.join('\n\n'), cut: false };
}

export interface Question {
  step: number;
  call: string;
  prompt: Prompt;
  /** The user's cap for this call, in place of the agent's. */
  maxOutputTokens?: number;
  /** The cap where the user has set none. */
  defaultCap?: number;
}

/** Puts an agent's questions to its model, and records each exchange. */
export class Asker {
  constructor(
    private readonly spec: { model: Pick<ModelSpec, 'structuredOutput'>; maxOutputTokens?: number },
    private readonly model: Model,
    private readonly emit: Emit,
  ) {}

  forJson<T>(question: Question, shape: ReplyShape<T>): Promise<Answer<T>> {
    const format = this.spec.model.structuredOutput ? { replySchema: shape.jsonSchema } : {};
    return this.ask(question, format, (reply) => readReply(reply, shape));
  }

  /** An unreadable reply gets one more try, unless the output cap ended it and would again. */
  async ask<T>(
    question: Question,
    extras: Partial<SingleRequest>,
    read: (reply: Reply) => ParsedReply<T>,
  ): Promise<Answer<T>> {
    const {
      step,
      call,
      maxOutputTokens: chosen = this.spec.maxOutputTokens,
      defaultCap = BASE_OUTPUT_CAP,
    } = question;
    let { prompt } = question;
    for (const name of [call, `${call}/again`]) {
      const { system, user, cut } = prompt;
      const request = { system, user, maxOutputTokens: chosen ?? defaultCap, ...extras };
      const reply = await this.model.ask(step, name, {
        ...requestOf(request),
        isCapOurs: chosen === undefined,
      });
      const event = { type: 'call', name, request, cut } as const;
      if ('stop' in reply) {
        this.emit({ ...event, reply: null, reading: null, problem: reply.stop.detail });
        return reply;
      }
      const result = read(reply);
      if (result.reading !== 'unreadable') {
        this.emit({ ...event, reply, reading: result.reading });
        return result;
      }
      this.emit({ ...event, reply, ...result });
      if (reply.capped) break;
      const complaint = `Your last reply could not be used. ${result.problem} Reply just as your job says.`;
      prompt = { ...prompt, user: `${user}\n\n${complaint}` };
    }
    return {};
  }
}
