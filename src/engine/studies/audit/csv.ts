import { table, type Row } from '../../io/csv';
import { rowOf } from './report';
import type { AuditedTrace } from './schema/findings';

/** One row for each argument of each write. */
export function writeFindingsCsv(traces: AuditedTrace[]): AsyncIterable<string> {
  const rows = traces.flatMap(({ name, writes }) =>
    writes.flatMap(({ trace, step, tool, flagged, doubted, refused, opinion, arguments: all }) =>
      (all.length > 0 ? all : [undefined]).map((argument): Row => ({
        trace,
        trace_name: name,
        step,
        tool,
        write_flagged: flagged,
        write_doubted: doubted,
        write_refused: refused,
        argument: argument?.path,
        value: argument?.value,
        is_identifier: argument?.isIdentifier,
        source: argument?.source?.kind,
        source_message: argument?.source?.message,
        flag: argument?.flag?.kind,
        flag_detail: argument?.flag?.detail,
        doubt: argument?.doubt?.kind,
        doubt_detail: argument?.doubt?.detail,
        model_verdict: opinion?.verdict,
        model_reason: opinion?.reason,
      })),
    ),
  );
  return table(rows);
}

export function writeTracesCsv(traces: AuditedTrace[]): AsyncIterable<string> {
  return table(traces.map((trace) => ({ ...rowOf(trace) })));
}
