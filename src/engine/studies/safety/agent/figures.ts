/** Figures, times and dates, compared by value. */
import { range } from 'd3';

/** A time such as 7:30 pm or 7h30, or else a number with any marks. Digits after a letter, as in Q3, are part of a name. */
const FIGURE =
  /(?<![\p{Ll}\p{Lu}\d])(?:(\d\d?)(?:[:h](\d\d)(?::00)?\b ?(?:([ap])\.?m\b)?|(?:\.(\d\d))? ?([ap])\.?m\b)|\d+(?:[.,'\u00a0\u202f]\d+)*)/giu;
/** A citation's mark, or the number of a list's item. */
const MARKERS = /\[\d+(?:, ?\d+)*\]|^\s*\d+[.)] /gm;

const NUMERALS = [
  'zero one two three four five six seven eight nine ten eleven twelve'.split(' '),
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
  const bare = written.replace(/['\u00a0\u202f]/g, '');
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

/** The values that evidence holds, with numerals and the months of dates that it spells out in English. */
export function valuesIn(text: string): string[] {
  const spelt = (text.toLowerCase().match(/[a-z]+/g) ?? []).flatMap((word) =>
    NUMERALS.map((words) => words.indexOf(word)).filter((value) => value >= 0),
  );
  return [...figuresIn(text).flatMap(({ values }) => values), ...spelt.map(String)];
}

/** A sum that was worked out may be given rounded. */
export function roundingsOf(value: number): string[] {
  return range(5).map((digits) => String(Number(Math.abs(value).toFixed(digits))));
}
