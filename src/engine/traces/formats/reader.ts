/** What the readers of all trace formats share: limits, names, and the note on what was read. */
import { InputError } from '../../core/schema/errors';
import type { JsonObject } from '../../core/schema/json';
import { counted } from '../../core/schema/words';
import { objectsIn } from '../../io/loose';
import type { Reader, Source } from '../../io/reader';
import type { TraceSink } from '../files';
import { TRACE_LIMITS, UNLOGGED_TOOL } from '../schema/limits';
import { callsOf, unnamed, type Trace } from '../schema/trace';
import { Remarks } from './remarks';

export type TakeTrace = (trace: Trace) => Promise<void>;

export interface TraceFormat {
  title: string;
  /** True for formats whose files often hold one conversation each. */
  together: boolean;
  recognises(first: JsonObject): boolean;
  read(sources: Source[], take: TakeTrace, remarks: Remarks): Promise<void>;
  /** Where they are always in the same fields. Otherwise `read` tells the remarks what it used. */
  fields?: { outcome: string; task: string };
  /** Why a valid file might hold no messages. */
  whyEmpty: string;
}

export function assertFewEnough(traces: number): void {
  if (traces > TRACE_LIMITS.traces)
    throw new InputError(`A set may have at most ${counted(TRACE_LIMITS.traces, 'trace')}.`);
}

/** `argumentsOf` keeps these as `input`. Plain text there is a custom tool's, and sound. */
function isMalformed({ input, ...others }: JsonObject): boolean {
  const isJsonLike =
    typeof input === 'string' ? input.startsWith('{') : objectsIn(input).length > 1;
  return isJsonLike && Object.keys(others).length === 0;
}

class Tally {
  traces = 0;
  empty = 0;
  private calls = 0;
  private unanswered = 0;
  private unlogged = 0;
  private malformed = 0;

  add(trace: Trace): void {
    this.traces++;
    if (trace.messages.length === 0) this.empty++;
    for (const { tool, args, result } of callsOf(trace)) {
      if (tool === UNLOGGED_TOOL) this.unlogged++;
      else this.calls++;
      if (result === null) this.unanswered++;
      if (isMalformed(args)) this.malformed++;
    }
  }

  get note(): string {
    const { traces, empty, calls, unanswered, unlogged, malformed } = this;
    return [
      calls > 0
        ? `Read ${counted(traces, 'trace')} with ${counted(calls, 'tool call')}.`
        : `Read ${counted(traces, 'trace')} with no tool calls, so there is nothing to audit.`,
      unanswered > 0 && `The log has no result for ${counted(unanswered, 'call')}.`,
      unlogged > 0 && `It has no call for ${counted(unlogged, 'result')}.`,
      malformed > 0 &&
        `The arguments of ${counted(malformed, 'call')} seem not to be one JSON object, and are kept as "input".`,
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
      const remarks = new Remarks();
      const { fields } = format;
      const take: TakeTrace = (trace) => {
        tally.add(trace);
        if (fields && trace.success !== null) remarks.tookFrom('outcome', fields.outcome);
        if (fields && trace.task !== null) remarks.tookFrom('task', fields.task);
        assertFewEnough(tally.traces);
        return sink.trace({ ...trace, name: trace.name || unnamed(tally.traces) });
      };
      await format.read(sources, take, remarks);
      const name = sources[0]?.name ?? '';
      if (tally.empty === tally.traces)
        throw new InputError(
          ['There is nothing to audit.', format.whyEmpty, ...remarks.warnings].join(' '),
        );
      const others = sources.length > 1 ? ` and ${counted(sources.length - 1, 'more file')}` : '';
      const title = name.slice(0, 200) + others;
      await sink.traceSet({ title, format: format.title, corrections: {}, size: tally.traces });
      sink.note(title, [tally.note, ...remarks.warnings, remarks.reading(format.title)].join(' '));
    },
  };
}
