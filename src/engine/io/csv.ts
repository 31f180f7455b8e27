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

/** `columns` are the keys of every row, in order. With them, a table that has no rows still has its header. */
export async function* table(
  rows: AsyncIterable<Row> | Row[],
  columns?: string[],
): AsyncGenerator<string> {
  let hasHeader = false;
  for await (const row of rows) {
    if (!hasHeader) {
      const names = Object.keys(row);
      if (columns && columns.join() !== names.join())
        throw new Error(`A table's columns are not those of its rows: ${names.join()}.`);
      yield `${csvFormatRow(names)}\n`;
    }
    hasHeader = true;
    yield `${csvFormatRow(Object.values(row).map(cellText))}\n`;
  }
  if (!hasHeader && columns) yield `${csvFormatRow(columns)}\n`;
}

/** From names with white space between them. */
export const columnsOf = (names: string): string[] => names.trim().split(/\s+/);
