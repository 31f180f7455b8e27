/** Whether a table's rows are episodes or cells. One row cannot tell: beside n, 1 may be a count or a rate. */
import { InputError } from '../../../../core/schema/errors';
import type { Source } from '../../../../io/reader';
import { keyFor, type Column, type Layout } from './columns';
import { MISSING, Row } from './row';

const NUMBER = /^(?:\d+[.,]?\d*|[.,]\d+)(?:e[+-]?\d+)? ?%?$/i;

const valueOf = (text: string): number => parseFloat(text.replace(',', '.'));

interface Survey {
  /** The different values of the column of outcomes. */
  texts: string[];
  /** Whether some arm, SC and DD have several rows. */
  hasRepeats: boolean;
  /** Whether some n is other than 1. */
  hasSeveral: boolean;
}

async function surveyOf({ each }: Source, column: Column): Promise<Survey> {
  const [texts, places] = [new Set<string>(), new Set<string>()];
  let [rows, hasSeveral] = [0, false];
  await each((cells) => {
    const row = new Row(cells);
    texts.add(row.text(column));
    places.add([row.armKey, row.text('sc'), row.text('dd')].join('\n'));
    hasSeveral ||= valueOf(row.text('n')) !== 1;
    rows++;
  });
  const given = [...texts].filter((text) => !MISSING.test(text));
  return { texts: given, hasRepeats: places.size < rows, hasSeveral };
}

function ratesIn(column: Column, { texts }: Survey, heading = ''): Layout {
  const bare = texts.filter((text) => !text.endsWith('%')).map(valueOf);
  // One slip above 1 among fractions is refused on its own line, and does not change the scale of the rest.
  const isPercent =
    heading.includes('%') ||
    bare.length === 0 ||
    bare.filter((rate) => rate > 1).length > bare.filter((rate) => rate > 0 && rate < 1).length;
  return { kind: isPercent ? 'percentages' : 'rates', column };
}

export async function layoutOf(source: Source): Promise<Layout> {
  const { first, headings = {} } = source;
  const headingOf = (column: Column): string | undefined => headings[keyFor(column, first) ?? ''];
  const [size, hasSuccess] = [keyFor('n', first), keyFor('success', first)];
  if (size && keyFor('successes', first)) return { kind: 'counts', column: 'successes' };
  if (size && !hasSuccess && keyFor('rate', first))
    return ratesIn('rate', await surveyOf(source, 'rate'), headingOf('rate'));
  if (!hasSuccess)
    throw new InputError(
      'The table has no outcomes. Besides sc and dd, it needs either successes and n, or success. A success_rate needs n too.',
    );

  const column = 'success';
  if (!size) return { kind: 'episodes', column };
  const survey = await surveyOf(source, column);
  const { texts, hasRepeats, hasSeveral } = survey;
  const heading = headingOf(column) ?? column;
  if (!texts.some((text) => NUMBER.test(text))) return { kind: 'episodes', column };
  const isShare = (text: string): boolean => text.endsWith('%') || valueOf(text) % 1 > 0;
  if (heading.includes('%') || texts.some(isShare)) return ratesIn(column, survey, heading);
  if (texts.some((text) => valueOf(text) > 1)) return { kind: 'counts', column };

  // Only 0 and 1 are left. Beside single outcomes, a `total` or `episodes` may count anything.
  if (!hasSeveral || size === 'total' || (hasRepeats && size !== 'n'))
    return { kind: 'episodes', column };
  if (texts.every((text) => valueOf(text) === 0)) return { kind: 'counts', column };
  if (!hasRepeats && texts.some((text) => /[.,]/.test(text))) return { kind: 'rates', column };
  throw new InputError(
    `The column "${heading}" holds only 0 and 1 beside "${headingOf('n')}", so it could be a count, a rate or one episode's outcome. Call it successes or success_rate, or remove "${headingOf('n')}".`,
  );
}
