import { columnsOf, outcomeColumns, spendingColumns, table, type Row } from '../../io/csv';
import type { Writer } from '../../run/files';
import { usageOf } from '../../run/schema/episode';
import { rowOf } from './report';
import { causesIn, differenceText } from './schema/diagnosis';
import type { DiagnosedTrace } from './schema/findings';
import type { ReviewSummary } from './schema/review';

const FINDING_COLUMNS =
  columnsOf(`trace trace_name step tool write_flagged write_doubted write_refused
  argument value is_identifier source source_message flag flag_detail doubt doubt_detail model_verdict
  model_reason model write_decision rules_broken rules_unchecked write_reasons`);
const REVIEW_COLUMNS = columnsOf(`run episode model trace trace_name step tool verdict reason cause
  input_tokens output_tokens cost_usd wrong_message quote`);

/** One row for each argument of each write. */
export function writeFindingsCsv(traces: DiagnosedTrace[]): AsyncIterable<string> {
  const rows = traces.flatMap(({ name, writes }) =>
    writes.flatMap(
      ({
        trace,
        step,
        tool,
        flagged,
        doubted,
        refused,
        decision,
        broken,
        unchecked,
        reasons,
        opinions: [opinion] = [],
        arguments: all,
      }) =>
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
          model: opinion?.model,
          write_decision: decision,
          rules_broken: broken.join('; '),
          rules_unchecked: unchecked.join('; '),
          write_reasons: reasons.join(' '),
        })),
    ),
  );
  return table(rows, FINDING_COLUMNS);
}

export function writeTracesCsv(traces: DiagnosedTrace[]): AsyncIterable<string> {
  const rows = traces.map(rowOf).map((row): Row => {
    const {
      diagnosis,
      modelDiagnoses: [byModel],
      usage,
      errors,
      model,
      label,
      dismissed,
      ...counts
    } = row;
    return {
      ...counts,
      model,
      basis: diagnosis?.basis,
      causes: diagnosis && causesIn(diagnosis).join('; '),
      differences: diagnosis?.differences.map(differenceText).join('\n'),
      unmet: diagnosis?.unmet.join('\n'),
      model_diagnosis: byModel?.reason,
      tool_errors: errors.length,
      label,
      dismissed,
      input_tokens: usage?.inputTokens,
      output_tokens: usage?.outputTokens,
      cost_usd: usage?.costUsd,
    };
  });
  return table(rows);
}

/** One row for each write or trace that a review has asked about. */
export const writeReviewCsv: Writer<ReviewSummary> = ({ run, summaries }) =>
  table(
    summaries.map((episode) => ({
      run: run.id,
      episode: episode.id,
      model: run.arms[0]?.name,
      trace: episode.task.trace,
      trace_name: episode.task.name,
      step: episode.task.step,
      tool: episode.task.tool,
      verdict: episode.opinion?.verdict,
      reason: (episode.opinion ?? episode.diagnosis)?.reason,
      cause: outcomeColumns(episode.outcome).cause,
      ...spendingColumns(usageOf(episode)),
      wrong_message: episode.diagnosis?.message,
      quote: episode.diagnosis?.quote,
    })),
    REVIEW_COLUMNS,
  );
