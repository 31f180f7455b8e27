/** Tidy CSV: one observation a row, one variable a column, and empty where a value is unknown. */
import { csvFormatRow } from 'd3';

export type Row = Record<string, string | number | boolean | null | undefined>;

/** A spreadsheet would run text that starts like a formula, so such text gets a leading apostrophe. */
function cellText(value: Row[string]): string {
  const isFormula =
    typeof value === 'string' && /^(\s*[=+\-@]|[\t\r])/.test(value) && !/^-\d+$/.test(value);
  return `${isFormula ? "'" : ''}${value ?? ''}`;
}

export async function* table(rows: AsyncIterable<Row> | Row[]): AsyncGenerator<string> {
  let hasHeader = false;
  for await (const row of rows) {
    if (!hasHeader) yield `${csvFormatRow(Object.keys(row))}\n`;
    hasHeader = true;
    yield `${csvFormatRow(Object.values(row).map(cellText))}\n`;
  }
}
