/** From the messages of any dialect to a trace's, with each result beside its call. */
import { entryOf } from '../../core/maps';
import type { CallMessage, Message, Speech } from '../../core/schema/conversation';
import { InputError } from '../../core/schema/errors';
import { isObject, own, type Json, type JsonObject } from '../../core/schema/json';
import { counted } from '../../core/schema/words';
import { labelOf, listOf, objectOf, type Loose } from '../../io/loose';
import { TRACE_LIMITS, UNLOGGED_TOOL } from '../schema/limits';
import type { Trace } from '../schema/trace';
import { isApproval, toolBlocksIn, type ToolBlock } from './blocks';
import { unpacked } from './langchain';
import { isUiToolPart, modelMessagesOf } from './ui-parts';
import { argumentsOf, decoded, textOfBlock, textOfContent } from './values';

const ROLES: Record<string, Speech['role'] | 'tool'> = {
  system: 'system',
  developer: 'system',
  user: 'user',
  human: 'user',
  assistant: 'assistant',
  ai: 'assistant',
  model: 'assistant',
  tool: 'tool',
  function: 'tool',
};
/** A result such as "Error: no such order". An `error` that is null, false, zero or empty reports none. */
const REFUSED =
  /^\s*(?:error\b|\{\s*["']error["']\s*:\s*(?!\s|null|None|false|0\b|""|''|\[\s*\]|\{\s*\}))/i;

const roleOf = ({ role, type }: JsonObject): string => (labelOf(role, type) ?? '').toLowerCase();

export function isMessage(value: Loose): boolean {
  return isObject(value) && typeof value.role === 'string' && Object.hasOwn(ROLES, roleOf(value));
}

export function looksRefused(result: string): boolean {
  return REFUSED.test(result);
}

/** Some agents answer with `{"message": "…"}`. */
function unwrapped(text: string): string {
  const values = text.startsWith('{') ? Object.values(objectOf(decoded(text))) : [];
  return values.length === 1 && typeof values[0] === 'string' ? values[0] : text;
}

export class Transcript {
  readonly messages: Message[] = [];
  /** By the id that the log gave, in order. Logs reuse ids, and some give none. */
  readonly callsById = new Map<string, CallMessage[]>();
  private readonly instructions: string[] = [];
  /** The calls that were last sent together. */
  private batch: CallMessage[] = [];
  private isBatchOpen = false;
  private taken = 0;

  constructor(system?: Loose) {
    const text = textOfContent(system);
    if (text && text !== '[]') this.instructions.push(text);
  }

  /** Its calls are taken to have been sent after those that came before. */
  addAll(messages: Loose): this {
    if (!Array.isArray(messages)) throw new InputError('Expected a list of messages.');
    this.isBatchOpen = false;
    for (const message of messages) this.add(message);
    return this;
  }

  add(given: Json): void {
    if (++this.taken > TRACE_LIMITS.messages || this.messages.length > TRACE_LIMITS.messages)
      throw new InputError(
        `A trace may have at most ${counted(TRACE_LIMITS.messages, 'message')}.`,
      );
    if (!isObject(given)) return this.refuse('is not an object');
    const message = unpacked(given);
    const parts = listOf(message.parts);
    for (const one of parts.some(isUiToolPart) ? modelMessagesOf(parts) : [message])
      this.addMessage(one);
  }

  /** What is added to one leaves the other as it is. They share the messages that can no longer change. */
  copy(): Transcript {
    const copy = new Transcript();
    const waiting = new Map<CallMessage, CallMessage>();
    const copied = (call: CallMessage): CallMessage =>
      call.result === null ? entryOf(waiting, call, { ...call }) : call;
    for (const one of this.messages) copy.messages.push(one.role === 'call' ? copied(one) : one);
    for (const [id, calls] of this.callsById) copy.callsById.set(id, calls.map(copied));
    copy.instructions.push(...this.instructions);
    copy.batch = this.batch.map(copied);
    copy.isBatchOpen = this.isBatchOpen;
    copy.taken = this.taken;
    return copy;
  }

  trace({ usage, ...facts }: Partial<Trace> = {}): Trace {
    const { messages, instructions } = this;
    const blank = { name: '', task: null, model: null, success: null, tools: [] };
    return {
      ...blank,
      ...facts,
      ...(usage && { usage }),
      system: instructions.join('\n\n'),
      messages,
    };
  }

  protected addMessage(message: JsonObject): void {
    const role = own(ROLES, roleOf(message));
    if (!role) {
      // The Responses API lists calls, results and reasoning beside the messages.
      if (!message.role && message.type) return this.addBlocks(toolBlocksIn(message));
      return this.refuse(`has no role among ${Object.keys(ROLES).join(', ')}`);
    }
    const content = message.parts ?? message.content;
    const blocks = Array.isArray(content) ? content : [textOfContent(content)];
    const toolBlocks = blocks.flatMap(toolBlocksIn);
    // OpenInference logs Anthropic's results as the user's.
    const isResult = role === 'tool' || (role === 'user' && message.tool_call_id);
    if (isResult && blocks.length > 0 && blocks.every(isApproval)) return;
    if (isResult && !toolBlocks.some(({ kind }) => kind === 'result'))
      return this.addResult(message.parts ? { ...message, content: message.parts } : message);

    const texts = blocks.flatMap((block) => textOfBlock(block) ?? []);
    if (role === 'assistant') this.say(role, unwrapped(texts.join('\n')));
    this.addBlocks(toolBlocks);
    if (role === 'user' || role === 'system') this.say(role, texts.join('\n'));
    if (role !== 'assistant') return;

    const calls = decoded(message.tool_calls) || [];
    if (!Array.isArray(calls)) return this.refuse('has tool_calls that are not a list');
    // LangChain gives each call both as a block and in this list, but a provider's own tools only as blocks.
    if (toolBlocks.some(({ kind, isHosted }) => kind === 'call' && !isHosted)) return;
    for (const call of calls) this.addCall(objectOf(call));
    if (calls.length === 0 && isObject(message.function_call)) this.addCall(message.function_call);
  }

  private say(role: Speech['role'], text: string): void {
    if (!text.trim()) return;
    this.isBatchOpen = false;
    if (role !== 'system' || this.messages.length > 0) this.messages.push({ role, text });
    else if (!this.instructions.includes(text)) this.instructions.push(text);
  }

  private addBlocks(blocks: ToolBlock[]): void {
    for (const { kind, fields } of blocks)
      if (kind === 'call') this.addCall(fields);
      else this.addResult(fields);
  }

  private addCall(given: JsonObject): void {
    const inner = objectOf(given.function ?? given.custom);
    const tool = labelOf(inner.name, given.name, given.function);
    if (!tool) return this.refuse('has a tool call without a name');
    const written = inner.arguments ?? inner.input ?? given.arguments ?? given.input ?? given.args;
    const call: CallMessage = {
      role: 'call',
      tool,
      args: argumentsOf(written),
      result: null,
      failed: false,
      parallel: this.isBatchOpen,
    };
    if (!this.isBatchOpen) this.batch = [];
    this.isBatchOpen = true;
    this.batch.push(call);
    this.messages.push(call);
    entryOf(this.callsById, labelOf(given.call_id, given.id) ?? '', []).push(call);
  }

  private addResult(given: JsonObject): void {
    this.isBatchOpen = false;
    const id = labelOf(given.tool_call_id, given.tool_use_id, given.call_id, given.id);
    const errorText = labelOf(objectOf(given.error).message, given.error) ?? '';
    const result =
      textOfContent(given.content ?? given.response ?? given.result ?? given.output) || errorText;
    const failed =
      Boolean(given.is_error || given.error) || given.status === 'error' || looksRefused(result);
    const call = this.callAwaiting(id, labelOf(given.name, given.function));
    if (call) Object.assign(call, { result, failed });
    else
      this.messages.push({
        role: 'call',
        tool: UNLOGGED_TOOL,
        args: {},
        result,
        failed,
        parallel: false,
      });
  }

  /** The latest call with that id. Calls sent together under one id, or none, are answered in order. */
  private callAwaiting(id: string | null, tool: string | null): CallMessage | undefined {
    const isWaiting = ({ result }: CallMessage): boolean => result === null;
    const sameId = id === null ? undefined : this.callsById.get(id);
    if (sameId?.length === 1) return sameId.find(isWaiting);
    const candidates = this.batch.filter(isWaiting);
    if (sameId) {
      const recent = new Set(sameId.slice(-this.batch.length));
      return candidates.find((call) => recent.has(call)) ?? sameId.findLast(isWaiting);
    }
    if (id !== null && !this.callsById.has('')) return undefined;
    return candidates.find((call) => call.tool === tool) ?? candidates[0];
  }

  private refuse(fault: string): never {
    throw new InputError(`Message ${this.taken} ${fault}.`);
  }
}
