/** What the readers of all trace formats share: limits, names, and the note on what was read. */
import { InputError } from '../../core/schema/errors';
import type { JsonObject } from '../../core/schema/json';
import { counted } from '../../core/schema/words';
import type { Reader, Source } from '../../io/reader';
import type { TraceSink } from '../files';
import { TRACE_LIMITS, UNLOGGED_TOOL } from '../schema/limits';
import { callsOf, type Trace } from '../schema/trace';

export type TakeTrace = (trace: Trace) => Promise<void>;

export interface TraceFormat {
  title: string;
  /** True for formats whose files often hold one conversation each. */
  together: boolean;
  recognises(first: JsonObject): boolean;
  read(sources: Source[], take: TakeTrace): Promise<void>;
  /** Why a valid file might hold no messages. */
  whyEmpty: string;
}

export function assertFewEnough(traces: number): void {
  if (traces > TRACE_LIMITS.traces)
    throw new InputError(`A set may have at most ${counted(TRACE_LIMITS.traces, 'trace')}.`);
}

class Tally {
  traces = 0;
  empty = 0;
  private calls = 0;
  private unanswered = 0;
  private unlogged = 0;

  add(trace: Trace): void {
    this.traces++;
    if (trace.messages.length === 0) this.empty++;
    for (const { tool, result } of callsOf(trace)) {
      if (tool === UNLOGGED_TOOL) this.unlogged++;
      else this.calls++;
      if (result === null) this.unanswered++;
    }
  }

  get note(): string {
    const { traces, empty, calls, unanswered, unlogged } = this;
    return [
      calls > 0
        ? `Read ${counted(traces, 'trace')} with ${counted(calls, 'tool call')}.`
        : `Read ${counted(traces, 'trace')} with no tool calls, so there is nothing to audit.`,
      unanswered > 0 && `The log has no result for ${counted(unanswered, 'call')}.`,
      unlogged > 0 && `It has no call for ${counted(unlogged, 'result')}.`,
      empty > 0 && `It has no messages for ${counted(empty, 'trace')}.`,
    ]
      .filter(Boolean)
      .join(' ');
  }
}

export function readerOf(format: TraceFormat): Reader<TraceSink> {
  return {
    recognises: format.recognises,
    together: format.together,
    async read(given, sink) {
      // The same files make the same set, in whatever order they were dropped.
      const sources = given.toSorted((a, b) =>
        a.name.localeCompare(b.name, 'en', { numeric: true }),
      );
      const tally = new Tally();
      await format.read(sources, (trace) => {
        tally.add(trace);
        assertFewEnough(tally.traces);
        return sink.trace({ ...trace, name: trace.name || `Trace ${tally.traces}` });
      });
      const name = sources[0]?.name ?? '';
      if (tally.empty === tally.traces)
        throw new InputError(`There is nothing to audit. ${format.whyEmpty}`);
      const others = sources.length > 1 ? ` and ${counted(sources.length - 1, 'more file')}` : '';
      const title = name.slice(0, 200) + others;
      await sink.traceSet({ title, format: format.title, corrections: {}, size: tally.traces });
      sink.note(title, tally.note);
    },
  };
}
