/** Delimited text as people save it: any of four separators, any letter case, titles, blank rows and code fences. */
import { dsvFormat } from 'd3';
import { InputError } from '../core/schema/errors';
import { counted } from '../core/schema/words';
import type { Source } from './reader';
import { atLine, FileError } from './source';
import { LINE_BREAK, textOf } from './text';

const DELIMITERS = [',', ';', '\t', '|'];
const MAX_TITLE_LINES = 10;
const MAX_CHARACTERS = 32_000_000;
const MAX_ROWS = 200_000;
/** The header must begin within so many characters. */
const OPENING = 65_536;
const FENCE = /^\s*(?:```|~~~)/;
/** Under the header of a Markdown table. */
const RULE = /^:?-{2,}:?$/;

interface Header {
  index: number;
  delimiter: string;
}

interface Row {
  line: number;
  cells: string[];
}

/** `Plan Length`, `plan-length` and `planLength` are all `planlength`. */
function columnKey(heading: string): string {
  return heading
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
}

function headerIn(text: string, isHeader: (columns: string[]) => boolean): Header | undefined {
  return text
    .slice(0, OPENING)
    .split(LINE_BREAK, MAX_TITLE_LINES + 1)
    .flatMap((line, index) => DELIMITERS.map((delimiter) => ({ line, index, delimiter })))
    .find(
      ({ line, delimiter }) =>
        !line.includes('{') && isHeader(line.split(delimiter).map(columnKey)),
    );
}

/** From the header on. Where that is in a code fence, what lies outside fences is blanked, which keeps the line numbers. */
function bodyOf(given: string, { index }: Header): string {
  const text = given.includes('\r') ? given.replace(/\r\n?/g, '\n') : given;
  const titles = text.split('\n', index);
  const body = text.slice(titles.join('').length + index);
  if (titles.filter((line) => FENCE.test(line)).length % 2 === 0) return body;
  return body
    .split(/^[ \t]*(?:```|~~~).*$/m)
    .map((part, place) => (place % 2 === 0 ? part : part.replace(/.+/g, '')))
    .join('');
}

/** Those that are not blank. It stops at the limit, since millions of rows would take a gigabyte. */
function rowsOf(body: string, { index, delimiter }: Header): Row[] {
  const rows: Row[] = [];
  let line = index + 1;
  dsvFormat(delimiter).parseRows(body, (given) => {
    const cells = given.map((cell) => cell.trim());
    if (cells.some(Boolean) && rows.push({ line, cells }) > MAX_ROWS + 1)
      throw new InputError(`A table may have at most ${counted(MAX_ROWS, 'row')}.`);
    line += given.join('').split('\n').length;
    return null;
  });
  return rows;
}

/** Gives each row as text by column, or null unless one of the first lines is a header that `isHeader` knows. */
export async function openTable(
  file: File,
  isHeader: (columns: string[]) => boolean,
): Promise<Source | null> {
  let text = '';
  let header: Header | undefined;
  for await (const chunk of textOf(file, () => undefined)) {
    text += chunk;
    if (text.length > OPENING && !(header ??= headerIn(text, isHeader))) return null;
    if (text.length > MAX_CHARACTERS)
      throw new InputError('A table may have at most 32 million characters.');
  }
  if (!(header ??= headerIn(text, isHeader))) return null;

  const body = bodyOf(text, header);
  const [{ cells: written } = { cells: [] }, ...rows] = rowsOf(body, header);
  const hasOddQuote = body.replace(/[^"]+/g, '').length % 2 === 1;
  const columns = written.map(columnKey);
  const twice = columns.find((column, index) => column && columns.indexOf(column) < index);
  if (twice) throw new InputError(`Line ${header.index + 1}: The column "${twice}" appears twice.`);

  const byColumn = (cells: string[]): Record<string, string> =>
    Object.fromEntries(columns.map((column, index) => [column, cells[index] ?? '']));
  const holdsValues = (cells: string[]): boolean =>
    !(cells[0]?.startsWith('#') && (cells[0].startsWith('# ') || !cells.slice(1).some(Boolean))) &&
    !cells.every((cell) => cell === '' || RULE.test(cell)) &&
    !columns.every((column, index) => column === columnKey(cells[index] ?? ''));
  const kept = rows.filter(({ cells }) => holdsValues(cells));

  const each: Source['each'] = async (visit) => {
    for (const { line, cells } of kept)
      await atLine(line, async () => {
        if (cells.slice(columns.length).some(Boolean))
          throw new InputError('This row has more values than the header has columns.');
        if (hasOddQuote && cells.some((cell) => cell.includes('\n')))
          throw new InputError('A quote here never closes.');
        await visit(byColumn(cells));
      }).catch((error: unknown) => Promise.reject(FileError.from(file, error)));
  };
  return { name: file.name, first: byColumn([]), headings: byColumn(written), each };
}
