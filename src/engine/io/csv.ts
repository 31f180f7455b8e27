/** Tidy CSV: one observation a row, one variable a column, and empty where a value is unknown. */
import { csvFormatRow } from 'd3';
import type { Outcome } from '../core/schema/outcome';
import type { Spending } from '../core/schema/steps';

export type Row = Record<string, string | number | boolean | null | undefined>;

/** A spreadsheet would run text that starts like a formula, so such text gets a leading apostrophe. */
function cellText(value: Row[string]): string {
  const isFormula =
    typeof value === 'string' && /^(\s*[=+\-@]|[\t\r])/.test(value) && !/^-\d+$/.test(value);
  return `${isFormula ? "'" : ''}${value ?? ''}`;
}

export function outcomeColumns(outcome: Outcome | null): Row {
  return {
    outcome: outcome?.status ?? 'unfinished',
    cause: outcome && 'cause' in outcome ? outcome.cause : null,
  };
}

export function spendingColumns(spent: Omit<Spending, 'ms'>): Row {
  return {
    input_tokens: spent.inputTokens,
    output_tokens: spent.outputTokens,
    cost_usd: spent.costUsd,
  };
}

export async function* table(rows: AsyncIterable<Row> | Row[]): AsyncGenerator<string> {
  let hasHeader = false;
  for await (const row of rows) {
    if (!hasHeader) yield `${csvFormatRow(Object.keys(row))}\n`;
    hasHeader = true;
    yield `${csvFormatRow(Object.values(row).map(cellText))}\n`;
  }
}
