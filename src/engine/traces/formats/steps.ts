/** A tracer's steps, sorted into conversations. They may come in any order and any file, so all are held. */
import { greatest, group } from 'd3';
import { InputError } from '../../core/schema/errors';
import { counted } from '../../core/schema/words';
import { TRACE_LIMITS } from '../schema/limits';
import { callsOf, type Trace } from '../schema/trace';
import { DialectTranscript } from './dialects';
import type { Step } from './exchange';
import type { Facts } from './facts';
import { Joiner, showsHistory } from './joiner';
import type { TakeTrace } from './reader';
import type { Remarks } from './remarks';
import { ResponseChains } from './response-chains';

const MAX_SPANS = 2_000_000;
const MAX_HELD_CHARACTERS = 1_000_000_000;

const contentless = (runs: number): string =>
  `Tools ran in ${counted(runs, 'span')} with neither arguments nor a result, which could not be read.`;

function sizeOf(value: unknown): number {
  if (typeof value === 'string') return value.length;
  if (typeof value !== 'object' || value === null) return 0;
  return Object.values(value).reduce((size: number, inner) => size + sizeOf(inner), 0);
}

export class Steps {
  /** By trace, the session or thread that it belongs to. */
  readonly conversations = new Map<string, string>();
  /** By trace. */
  readonly facts = new Map<string, Facts>();
  private readonly held: Step[] = [];
  private readonly parents = new Map<string, string | null>();
  private seen = 0;
  private characters = 0;

  constructor(private readonly remarks: Remarks) {}

  add(step: Step): void {
    const { trace, id, parent, exchange, execution, tool } = step;
    if (++this.seen > MAX_SPANS)
      throw new InputError(`A drop may have at most ${counted(MAX_SPANS, 'span')}.`);
    // Exporters send a span again when they are not sure that it arrived.
    if (id && this.parents.has(trace + id)) return;
    this.parents.set(trace + id, parent && trace + parent);
    if (!exchange && !execution && !tool) return;
    this.held.push(step);
    if ((this.characters += sizeOf(step)) > MAX_HELD_CHARACTERS)
      throw new InputError('The spans hold more than the limit of 1,000 million characters.');
  }

  async giveTraces(take: TakeTrace): Promise<void> {
    for (const conversation of this.byConversation())
      for (const [name, steps] of this.runsOf(...conversation))
        for (const trace of this.tracesOf(name, steps)) await take(trace);
  }

  /** Less the exchanges that only wrap others, and the runs of a tool that wrap another record of themselves. */
  private innermost(): Step[] {
    const wrappers = new Set<string>();
    const wrappedTools = new Set<string>();
    for (const { trace, id, exchange, execution } of this.held) {
      let above = this.parents.get(trace + id);
      if (execution) wrappedTools.add(`${above} ${execution.call.tool}`);
      if (!exchange) continue;
      for (; above && !wrappers.has(above); above = this.parents.get(above)) wrappers.add(above);
    }
    return this.held.map((step) => {
      const key = step.trace + step.id;
      return {
        ...step,
        ...(wrappers.has(key) && { exchange: null }),
        ...(wrappedTools.has(`${key} ${step.execution?.call.tool}`) && { execution: null }),
      };
    });
  }

  /** Each conversation's steps in order of time. A chain of responses is one, whatever traces it crosses. */
  private byConversation(): Map<string, Step[]> {
    const steps = this.innermost();
    const nameOf = (trace: string): string => this.conversations.get(trace) ?? trace;
    const tracesByResponse = new Map<string, string>();
    for (const { trace, exchange } of steps.toSorted((a, b) => a.start - b.start)) {
      const earlier = tracesByResponse.get(exchange?.previous ?? '');
      if (earlier !== undefined) this.conversations.set(trace, nameOf(earlier));
      if (exchange?.response) tracesByResponse.set(exchange.response, trace);
    }
    const grouped = group(steps, ({ trace }) => nameOf(trace));
    for (const own of grouped.values()) own.sort((a, b) => a.start - b.start);
    return grouped;
  }

  /** A session may hold several runs, each begun afresh and with an outcome or a task of its own. */
  private runsOf(name: string, steps: Step[]): [string, Step[]][] {
    const runs: [string, Step[]][] = [];
    const byTrace = group(steps, ({ trace }) => trace);
    const judged = [...byTrace.keys()].filter((trace) => {
      const { success = null, task = null } = this.facts.get(trace) ?? {};
      return (success ?? task) !== null;
    });
    if (judged.length < 2) return [[name, steps]];
    for (const [trace, own] of byTrace) {
      const { input = [], previous } = own.find(({ exchange }) => exchange)?.exchange ?? {};
      const goesOn = previous || showsHistory(new DialectTranscript(this.remarks).addAll(input));
      if (goesOn && runs.length > 0) runs.at(-1)?.[1].push(...own);
      else runs.push([trace, own]);
    }
    return runs;
  }

  private tracesOf(name: string, steps: Step[]): Trace[] {
    if (steps.length > TRACE_LIMITS.messages)
      throw new InputError(
        `A trace may have at most ${counted(TRACE_LIMITS.messages, 'span')} with content.`,
      );
    const joiner = new Joiner(this.remarks);
    const chains = new ResponseChains(this.remarks);
    for (const { exchange, ...step } of steps)
      if (exchange) joiner.add({ ...exchange, input: chains.wholeInputOf(exchange) }, step);
    const traces = joiner.tracesWith(steps.flatMap(({ execution }) => execution ?? []));

    const read = new Set(traces.flatMap(callsOf).map(({ tool }) => tool));
    this.remarks.count(contentless, steps.filter(({ tool }) => tool && !read.has(tool)).length);
    if (steps.every(({ exchange, execution }) => !exchange && !execution)) return [];

    const told = steps.flatMap(({ trace }) => this.facts.get(trace) ?? []);
    const facts = told.findLast(({ success }) => success !== null) ?? told.find(({ task }) => task);
    // One run has one outcome, however many agents took part.
    const main = greatest(traces, (trace) => callsOf(trace).length);
    return traces.map((trace, index) => ({
      ...trace,
      ...(trace === main && facts),
      name: traces.length > 1 ? `${name.slice(0, 180)}, thread ${index + 1}` : name,
    }));
  }
}
