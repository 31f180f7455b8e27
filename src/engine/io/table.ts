/** Delimited text as people save it: any of three separators, any letter case, titles and blank rows. */
import { dsvFormat } from 'd3';
import { InputError } from '../core/schema/errors';
import type { JsonObject } from '../core/schema/json';
import type { Source } from './reader';
import { atLine, FileError } from './source';
import { LINE_BREAK, textOf } from './text';

const DELIMITERS = [',', ';', '\t'];
const MAX_TITLE_LINES = 10;
const MAX_CHARACTERS = 32_000_000;

/** `Plan Length`, `plan-length` and `planLength` are all `planlength`. */
function columnKey(heading: string): string {
  return heading
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
}

/** Gives each row as text by column, or null unless one of the first lines is a header that `isHeader` knows. */
export async function openTable(
  file: File,
  isHeader: (columns: string[]) => boolean,
): Promise<Source | null> {
  const findHeader = (text: string): { index: number; delimiter: string } | undefined =>
    text
      .slice(0, 65_536)
      .split(LINE_BREAK, MAX_TITLE_LINES + 1)
      .flatMap((line, index) => DELIMITERS.map((delimiter) => ({ line, index, delimiter })))
      .find(
        ({ line, delimiter }) =>
          !line.includes('{') && isHeader(line.split(delimiter).map(columnKey)),
      );

  let text = '';
  for await (const chunk of textOf(file, () => undefined)) {
    text += chunk;
    if (text.length > 65_536 && !findHeader(text)) return null;
    if (text.length > MAX_CHARACTERS)
      throw new InputError('A table may have at most 32 million characters.');
  }
  const header = findHeader(text);
  if (!header) return null;

  const body = text.split(LINE_BREAK).slice(header.index).join('\n');
  const [headings = [], ...rows] = dsvFormat(header.delimiter).parseRows(body);
  const hasOddQuote = body.split('"').length % 2 === 0;
  const columns = headings.map(columnKey);
  const twice = columns.find((column, index) => column && columns.indexOf(column) < index);
  if (twice) throw new InputError(`Line ${header.index + 1}: The column "${twice}" appears twice.`);

  const each: Source['each'] = async (visit) => {
    let line = header.index + 2;
    for (const row of rows) {
      const cells = row.map((cell) => cell.trim());
      const isPassedOver =
        cells.every((cell) => cell === '') ||
        (cells[0]?.startsWith('#') &&
          (cells[0].startsWith('# ') || !cells.slice(1).some(Boolean))) ||
        cells.map(columnKey).join() === columns.join();
      await atLine(line, async () => {
        if (isPassedOver) return;
        if (cells.slice(columns.length).some(Boolean))
          throw new InputError('This row has more values than the header has columns.');
        if (hasOddQuote && row.some((cell) => cell.includes('\n')))
          throw new InputError('A quote here never closes.');
        await visit(
          Object.fromEntries(columns.map((column, index) => [column, cells[index] ?? ''])),
        );
      }).catch((error: unknown) => Promise.reject(FileError.from(file, error)));
      line += row.join('').split('\n').length;
    }
  };
  const first: JsonObject = Object.fromEntries(columns.map((column) => [column, '']));
  return { name: file.name, first, each };
}
