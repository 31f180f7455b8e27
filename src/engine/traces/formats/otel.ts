/** OpenTelemetry spans, joined into conversations. They may come in any order and any file, so all are held. */
import { group, sum } from 'd3';
import type { CallMessage } from '../../core/schema/conversation';
import { InputError } from '../../core/schema/errors';
import { sameJson, type Json } from '../../core/schema/json';
import { counted } from '../../core/schema/words';
import { labelOf, objectOf } from '../../io/loose';
import { TRACE_LIMITS } from '../schema/limits';
import { callsOf, type Trace } from '../schema/trace';
import { exchangeOf, executionOf, type Exchange, type Execution } from './genai';
import type { TraceFormat } from './reader';
import { holdsSpans, spansIn, type Span } from './spans';
import { Threads } from './threads';
import { Transcript } from './transcript';

const MAX_SPANS = 2_000_000;
const MAX_HELD_CHARACTERS = 1_000_000_000;

interface Thread {
  trace: Trace;
  transcript: Transcript;
}

/** A span that has something of a conversation. */
interface Turn extends Pick<Span, 'trace' | 'id' | 'start'> {
  exchange: Exchange | null;
  execution: Execution | null;
}

class Spans {
  readonly turns: Turn[] = [];
  private readonly parents = new Map<string, string | null>();
  private readonly conversations = new Map<string, string>();
  private seen = 0;
  private characters = 0;

  add(span: Span): void {
    const { trace, id, parent, start, attributes } = span;
    if (++this.seen > MAX_SPANS)
      throw new InputError(`A drop may have at most ${counted(MAX_SPANS, 'span')}.`);
    // Exporters send a span again when they are not sure that it arrived.
    if (id && this.parents.has(trace + id)) return;
    this.parents.set(trace + id, parent && trace + parent);
    const conversation = labelOf(
      attributes.get('gen_ai.conversation.id'),
      attributes.get('session.id'),
    );
    if (conversation) this.conversations.set(trace, conversation);

    const [exchange, execution] = [exchangeOf(span), executionOf(span)];
    if (!exchange && !execution) return;
    this.turns.push({ trace, id, start, exchange, execution });
    this.characters += sum(attributes.values(), (value) =>
      typeof value === 'string' ? value.length : 0,
    );
    if (this.characters > MAX_HELD_CHARACTERS)
      throw new InputError('The spans hold more than the limit of 1,000 million characters.');
  }

  /** Each conversation's turns in order of time, less the exchanges that only wrap others. */
  byConversation(): Map<string, Turn[]> {
    const wrappers = new Set<string>();
    for (const { trace, id } of this.turns.filter(({ exchange }) => exchange)) {
      let above = this.parents.get(trace + id);
      for (; above && !wrappers.has(above); above = this.parents.get(above)) wrappers.add(above);
    }
    const turns = this.turns.map((turn) =>
      wrappers.has(turn.trace + turn.id) ? { ...turn, exchange: null } : turn,
    );
    const grouped = group(turns, ({ trace }) => this.conversations.get(trace) ?? trace);
    for (const own of grouped.values()) own.sort((a, b) => a.start - b.start);
    return grouped;
  }
}

const hasRole = (messages: Json[], ...roles: string[]): boolean =>
  messages.some((message) => roles.some((role) => objectOf(message).role === role));

/** Most spans repeat the history. One that brings only what is new goes on from the span before. */
function threadsOf(name: string, exchanges: Exchange[]): Thread[] {
  const threads = new Threads<Thread>();
  let last: (Thread & { prompt: string }) | undefined;
  for (const { system, input, output, model, tools } of exchanges) {
    const transcript = new Transcript(system).addAll(input).addAll(output);
    const trace = transcript.trace({ name, model, tools });
    const isSameAgent = !trace.system || trace.system === last?.prompt;
    if (last && isSameAgent && !hasRole(input, 'assistant', 'model', 'ai')) {
      last.transcript.addAll(input.filter((one) => !hasRole([one], 'system'))).addAll(output);
    } else {
      last = { trace, transcript, prompt: trace.system };
      threads.add(last);
    }
  }
  return threads.all;
}

/** A tool's span completes the call that a model made, or stands in for one that no span shows. */
function merge(threads: Thread[], executions: Execution[]): CallMessage[] {
  const unclaimed = new Set(threads.flatMap(({ trace }) => callsOf(trace)));
  return executions.flatMap(({ id, call }) => {
    const sameId = threads.flatMap(({ transcript }) => (id && transcript.callsById.get(id)) || []);
    const sameTool = [...unclaimed].filter(({ tool }) => tool === call.tool);
    const made =
      sameId.find((other) => unclaimed.has(other)) ??
      sameTool.find(({ args }) => sameJson(args, call.args)) ??
      sameTool[0];
    if (!made) return sameId.length > 0 ? [] : call;
    unclaimed.delete(made);
    made.result ??= call.result;
    made.failed ||= call.failed;
    return [];
  });
}

function tracesOf(name: string, turns: Turn[]): Trace[] {
  const executions = turns.flatMap(({ execution }) => execution ?? []);
  if (turns.length > TRACE_LIMITS.messages)
    throw new InputError(
      `A trace may have at most ${counted(TRACE_LIMITS.messages, 'span')} with content.`,
    );
  const threads = threadsOf(
    name,
    turns.flatMap(({ exchange }) => exchange ?? []),
  );
  const unmatched = merge(threads, executions);
  const traces = threads.map(({ trace }) => trace);
  const { messages } = (traces[0] ??= new Transcript().trace({ name }));
  const beforeAnswer = messages.length - Number(messages.at(-1)?.role === 'assistant');
  messages.splice(beforeAnswer, 0, ...unmatched);
  return traces.map((trace, index) =>
    traces.length > 1 ? { ...trace, name: `${name.slice(0, 180)}, thread ${index + 1}` } : trace,
  );
}

export const otel: TraceFormat = {
  title: 'OpenTelemetry spans',
  together: true,
  recognises: holdsSpans,
  whyEmpty:
    'No span holds messages or tool arguments. Recording them is opt-in: set OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT, and have them put on spans rather than in logs.',
  async read(sources, take) {
    const spans = new Spans();
    for (const { each } of sources)
      await each((record) => spansIn(record).forEach((span) => spans.add(span)));
    for (const [name, turns] of spans.byConversation())
      for (const trace of tracesOf(name, turns)) await take(trace);
  },
};
