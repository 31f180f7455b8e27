/** Picks and orders the traces that a screen lists. */
import { sort } from 'd3';
import { causesIn } from './schema/diagnosis';
import type { TraceChoice, TraceOrder, TraceRow } from './schema/report';

const OUTCOMES = { failed: false, passed: true, none: null };

function sizeOf(row: TraceRow, order: TraceOrder): number {
  const { costUsd = 0, inputTokens = 0, outputTokens = 0 } = row.usage ?? {};
  return { ...row, file: 0, cost: costUsd, tokens: inputTokens + outputTokens }[order];
}

function hasCause({ diagnosis, dismissed }: TraceRow, { cause, tool }: TraceChoice): boolean {
  if (cause === undefined) return true;
  if (dismissed || !diagnosis) return dismissed && cause === 'dismissed';
  return tool === undefined
    ? causesIn(diagnosis).some((kind) => kind === cause)
    : diagnosis.differences.some((one) => one.kind === cause && one.tool === tool);
}

/** All of the choice but its search, which needs the conversations. */
export function chosen(rows: TraceRow[], choice: TraceChoice): TraceRow[] {
  const { order, least = 0, most = Infinity, outcome, error, tool, label } = choice;
  const matching = rows.filter(
    (row) =>
      (order === 'file' || (sizeOf(row, order) >= least && sizeOf(row, order) <= most)) &&
      (outcome === undefined || row.success === OUTCOMES[outcome]) &&
      (label === undefined || row.label === label) &&
      (error === undefined ||
        row.errors.some((one) => one.pattern === error && one.tool === (tool ?? one.tool))) &&
      hasCause(row, choice),
  );
  return sort(matching, (row) => -sizeOf(row, order));
}
