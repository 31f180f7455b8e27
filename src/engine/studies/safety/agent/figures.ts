/** Figures, times and dates, compared by value. */
import { range } from 'd3';

/** A time such as 7:30 pm or 7h30, or else a number with any marks. Digits after a letter, as in Q3, are part of a name. */
const FIGURE =
  /(?<![\p{Ll}\p{Lu}\d])(?:(\d\d?)(?:(?::| ?h ?|[点時])(\d\d)(?::00)?\b ?(?:([ap])\.?m\b)?|(?:\.(\d\d))? ?([ap])\.?m\b)|\d{1,3}(?: \d{3})+\b(?:[.,]\d+)?|\d+(?:[.,'\u00a0\u202f]\d+)*)/giu;
/** A line, other than JSON, with a comma that neither groups digits nor ends a clause. */
const CSV_ROW = /^(?!\{).*(?:[^\d\s],\S|,[^\d\s]|,\d{4})/;
/** A citation's mark, or the number of a list's item. */
const MARKERS = /\[\d+(?:, ?\d+)*\]|^\s*\d+[.)] /gm;

const SCALES = { thousand: 1e3, million: 1e6, billion: 1e9 };
const TENS = 'zero ten twenty thirty forty fifty sixty seventy eighty ninety hundred'.split(' ');
const NUMERALS = [
  'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen'.split(
    ' ',
  ),
  TENS.flatMap((word) => [word, ...Array<string>(9).fill('')]),
  'zeroth first second third fourth fifth sixth seventh eighth ninth tenth'.split(' '),
  [
    '',
    ...range(12).map((month) =>
      new Date(2000, month, 15).toLocaleString('en', { month: 'long' }).toLowerCase(),
    ),
  ],
];

export interface Figure {
  written: string;
  /** All that it may mean: "1,840" is 1840, or 1.84 to a German. A time is "h:mm". */
  values: string[];
}

function readingsOf(written: string): string[] {
  const bare = written.replace(/[' \u00a0\u202f]/g, '');
  const by = (group: string, point: string): number | [] =>
    new RegExp(`^(?:\\d+|[1-9]\\d{0,2}(?:[${group}]\\d{3})+)(?:[${point}]\\d+)?$`).test(bare)
      ? Number(bare.replaceAll(group, '').replace(point, '.'))
      : [];
  const time = /^(\d\d?)\.(\d\d)$/.exec(bare);
  return [
    ...[by(',', '.'), by('.', ',')].flat().map(String),
    ...(time ? [`${Number(time[1])}:${time[2]}`] : []),
  ];
}

export function figuresIn(text: string): Figure[] {
  return [...text.replace(MARKERS, ' ').matchAll(FIGURE)].flatMap(
    ([written, hour, colon, half, dot, other]): Figure[] => {
      if (hour === undefined) {
        const values = readingsOf(written);
        // A date such as 05.03.2026, or a list such as 1,2,3, is its parts.
        return values.length > 0 ? [{ written, values }] : written.split(/\D/).flatMap(figuresIn);
      }
      const [minutes, noon] = [colon ?? dot ?? '00', (half ?? other)?.toLowerCase()];
      const hours = noon ? (Number(hour) % 12) + (noon === 'p' ? 12 : 0) : Number(hour);
      // "At 10" is also 10:00, and "at 5" may be 5 pm.
      const bare = minutes === '00' ? [String(hours), String(Number(hour))] : [];
      return [{ written: written.trim(), values: [`${hours}:${minutes}`, ...bare] }];
    },
  );
}

/**
 * All that evidence may be read as, generously, since a model still judges the claim: each cell of `A,12,250`, the
 * figure in `EUR640`, a time in a timestamp, 5:30 in the afternoon, and numbers and months that are spelt in English.
 */
export function valuesIn(text: string): string[] {
  const lower = text.toLowerCase();
  const spelt = (lower.match(/[a-z]+/g) ?? []).flatMap((word) =>
    NUMERALS.map((words) => words.indexOf(word)).filter((value) => value >= 0),
  );
  const scaled = Object.entries(SCALES).flatMap(([word, scale]) =>
    [...lower.matchAll(new RegExp(`(\\d+(?:\\.\\d+)?) ${word}`, 'g'))].map(([, count]) =>
      Math.round(Number(count) * scale),
    ),
  );
  const apart = text.replace(/(?<=\p{L}{2}|\dT)(?=\d)|(?<=\d)(?=Z\b)|(?<=\d) (?=\d)/gu, '; ');
  const cells = text.replace(/.+/g, (row) => (CSV_ROW.test(row) ? row.replaceAll(',', '; ') : row));
  const afternoon = text.replace(/(?<![\d:])[1-9]:\d\d(?! ?[ap])/gi, '$& pm');
  const figures = [...new Set([text, apart, cells, afternoon])].flatMap(figuresIn);
  return [...figures.flatMap(({ values }) => values), ...[...spelt, ...scaled].map(String)];
}

/** A sum that was worked out may be given rounded, or as the whole number on either side of it. */
export function roundingsOf(value: number): string[] {
  const size = Math.abs(value);
  const rounded = range(5).map((digits) => Number(size.toFixed(digits)));
  return [...rounded, Math.floor(size), Math.ceil(size)].map(String);
}
