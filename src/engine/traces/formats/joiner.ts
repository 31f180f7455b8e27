/** Joins the exchanges and the tools' runs of one conversation into its threads, so that each call counts once. */
import { entryOf } from '../../core/maps';
import type { CallMessage, Message } from '../../core/schema/conversation';
import { sameJson, type Json } from '../../core/schema/json';
import { counted } from '../../core/schema/words';
import { objectOf } from '../../io/loose';
import { UNLOGGED_TOOL } from '../schema/limits';
import { callsOf, type Trace } from '../schema/trace';
import { DialectTranscript } from './dialects';
import type { Exchange, Execution, Step } from './exchange';
import { unpacked } from './langchain';
import type { Remarks } from './remarks';
import { gistOf, openingsOf, Threads } from './threads';
import { Transcript } from './transcript';
import { totalOf, type Usage } from './usage';

interface Thread {
  trace: Trace;
  transcript: Transcript;
  /** Whether it holds more than its last exchange showed, and so must not be replaced by a later one. */
  isPieced?: boolean;
}

const doubled = (spans: number): string =>
  `${counted(spans, 'span')} recorded a model call a second time. Each call counts once.`;

/** Whether the agent has already said or done something in it. */
export function showsHistory({ messages }: Transcript): boolean {
  return messages.some((one) =>
    one.role === 'call' ? one.tool !== UNLOGGED_TOOL : one.role === 'assistant',
  );
}

function isSystem(message: Json): boolean {
  const { role, type } = unpacked(objectOf(message));
  return (role ?? type) === 'system';
}

/** Each call of `later` that `earlier` also has, by id, tool and arguments, with that earlier one. */
function sharedCalls(earlier: Thread, later: Thread): Map<Message, CallMessage> {
  const shared = new Map<Message, CallMessage>();
  for (const [id, calls] of later.transcript.callsById)
    for (const call of id ? calls : []) {
      const same = earlier.transcript.callsById
        .get(id)
        ?.findLast((other) => sameJson(gistOf(other), gistOf(call)));
      if (same) shared.set(call, same);
    }
  return shared;
}

function complete(call: CallMessage, { result, failed }: CallMessage): void {
  call.result ??= result;
  call.failed ||= failed;
}

function charge({ trace }: Thread, more: Usage): void {
  const usage = totalOf([trace.usage, more]);
  if (usage) trace.usage = usage;
}

/** Adds what follows the part that both have. It serves where a history was trimmed, compacted or cut off. */
function piece(earlier: Thread, later: Thread): void {
  const [known, given] = [earlier.trace.messages, later.trace.messages];
  const shared = sharedCalls(earlier, later);
  let from = given.findLastIndex((message) => shared.has(message)) + 1;
  for (const [call, same] of shared) if (call.role === 'call') complete(same, call);
  const anchor = shared.get(given[from - 1] as Message);
  for (const message of known.slice(anchor ? known.indexOf(anchor) + 1 : 0)) {
    const next = given[from];
    if (!next || !sameJson(gistOf(message), gistOf(next))) break;
    if (message.role === 'call' && next.role === 'call') complete(message, next);
    from++;
  }
  const added = new Set(given.slice(from));
  for (const message of added) known.push(message);
  for (const [id, calls] of later.transcript.callsById)
    for (const call of calls)
      if (added.has(call)) entryOf(earlier.transcript.callsById, id, []).push(call);
  if (added.size > 0) earlier.isPieced = true;
  charge(earlier, later.trace.usage);
}

export class Joiner {
  private readonly threads = new Threads<Thread>();
  private last: Thread | undefined;
  /** By trace, content and call ids, the name of the span that had them first. */
  private readonly recorded = new Map<string, { name: string; usage: Usage }>();
  /** The openings of every exchange so far. */
  private readonly known = new Set<string>();

  constructor(private readonly remarks: Remarks) {}

  /** In order of time. */
  add(exchange: Exchange, step: Pick<Step, 'trace' | 'name'>): void {
    const { system, input, output, model, tools, usage, isPartial } = exchange;
    const transcript = new DialectTranscript(this.remarks, system).addAll(input);
    const hasHistory = showsHistory(transcript);
    const thread = { transcript, trace: transcript.addAll(output).trace({ model, tools, usage }) };
    const openings = openingsOf(thread.trace);
    const ending = openings.at(-1) ?? '';
    if (output.length > 0 && this.isDouble(thread, ending, step)) return;

    const { last, threads } = this;
    const continued = threads.continuedBy(openings);
    const isSameAgent = !thread.trace.system || thread.trace.system === last?.trace.system;
    const isRetry = continued !== undefined && continued.trace.messages.at(-1)?.role === 'user';
    // A request that failed, or whose reply was dropped, may show only what is known.
    const addsNothing = output.length === 0 && this.known.has(ending);
    // Most spans repeat the history. One that brings only what is new goes on from the span before.
    if (last && isSameAgent && !hasHistory && !addsNothing && !isRetry) {
      last.transcript.addAll(input.filter((one) => !isSystem(one))).addAll(output);
      return charge(last, usage);
    }
    const overlapped =
      hasHistory && (!continued || continued.isPieced)
        ? threads.all.findLast((other) => sharedCalls(other, thread).size > 0)
        : undefined;
    const earlier = overlapped ?? (addsNothing || (isPartial && !continued) ? last : undefined);
    if (earlier) piece(earlier, thread);
    else threads.add(thread, openings);
    this.last = earlier ?? thread;
    for (const opening of openings) this.known.add(opening);
  }

  /** A tool's run completes the call that a model made, or stands in for one that no exchange shows. */
  tracesWith(executions: Execution[]): Trace[] {
    const threads = this.threads.all;
    const unclaimed = new Set(threads.flatMap(({ trace }) => callsOf(trace)));
    const unmatched: Execution[] = [];
    for (const execution of executions) {
      const { id, call } = execution;
      const sameId = threads.flatMap(
        ({ transcript }) => (id && transcript.callsById.get(id)) || [],
      );
      const isSame = (other: CallMessage): boolean => sameJson(gistOf(other), gistOf(call));
      const isRepeat =
        sameId.length > 0 || unmatched.some((other) => id && other.id === id && isSame(other.call));
      const sameTool = isRepeat ? [] : [...unclaimed].filter(({ tool }) => tool === call.tool);
      const made =
        sameId.find((other) => unclaimed.has(other)) ?? sameTool.find(isSame) ?? sameTool[0];
      if (made) {
        unclaimed.delete(made);
        complete(made, call);
      } else if (!isRepeat) unmatched.push(execution);
    }
    const traces = threads.map(({ trace }) => trace);
    const { messages } = (traces[0] ??= new Transcript().trace());
    const beforeAnswer = messages.length - Number(messages.at(-1)?.role === 'assistant');
    messages.splice(beforeAnswer, 0, ...unmatched.map(({ call }) => call));
    return traces;
  }

  /** A framework and the SDK under it may each record a call. Without ids, only their names tell that from a repeat. */
  private isDouble(
    { trace, transcript }: Thread,
    ending: string,
    step: Pick<Step, 'trace' | 'name'>,
  ): boolean {
    const ids = [...transcript.callsById.keys()].filter(Boolean);
    const key = JSON.stringify([step.trace, ending, ids]);
    const first = this.recorded.get(key);
    if (!first) {
      this.recorded.set(key, { name: step.name, usage: trace.usage });
      return false;
    }
    const isWhole = ids.length > 0 && trace.messages.some(({ role }) => role === 'user');
    if (first.name === step.name && !isWhole) return false;
    if (!first.usage && this.last) charge(this.last, (first.usage = trace.usage));
    this.remarks.count(doubled);
    return true;
  }
}
