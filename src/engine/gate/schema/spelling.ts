/** The ways that a value may be written. The page marks a source by the same ones that the gate found it by. */

/** A script without letter case may have no spaces either, so its letters do not run on into a value. */
const PART_OF_A_VALUE = /[\p{Ll}\d_@-]/u;

/** Each script's ten digits stand in a row in Unicode. */
function asciiDigit(digit: string): string {
  const code = digit.codePointAt(0) ?? 0;
  let value = 0;
  while (/\p{Nd}/u.test(String.fromCodePoint(code - value - 1))) value++;
  return String(value % 10);
}

export const isAscii = (text: string): boolean => !/[\x80-\uffff]/.test(text);

/** Lower case, without the marks that only group digits or pad a sum: "1,200.00" is "1200". */
export function plain(text: string): string {
  const isOdd = !isAscii(text) && /[^ -~\s]|\xa0/.test(text);
  let lower = (
    isOdd ? text.normalize('NFKC').replace(/[^\P{Nd}\d]/gu, asciiDigit) : text
  ).toLowerCase();
  if (lower.includes(',')) lower = lower.replace(/,(?<=\d,)(?=\d{3}\b)/g, '');
  return /\.\d0/.test(lower) ? lower.replace(/\.00\b(?<=\d\.00)|0\b(?<=\d\.\d0)/g, '') : lower;
}

/** Where a plain text holds a plain value as a whole: "inv-12" is not in "inv-123". -1 if nowhere. */
export function placeOf(value: string, text: string): number {
  const first = value ? text.indexOf(value) : -1;
  if (first < 0) return -1;
  const isNumber = /^\d{5,}$/.test(value);
  const isCut = (edge: number, beyond: number): boolean =>
    isNumber
      ? /^[.-]?\d/.test(text.charAt(edge) + text.charAt(beyond))
      : PART_OF_A_VALUE.test(text.charAt(edge)) ||
        (text[edge] === '.' && /[\p{Ll}\d]/u.test(text.charAt(beyond)));
  for (let at = first; at >= 0; at = text.indexOf(value, at + 1)) {
    const end = at + value.length;
    const runsOn =
      text[end] === '/' && value.startsWith('/') && /[\p{L}\d]/u.test(text.charAt(end + 1));
    if (!isCut(at - 1, at - 2) && !isCut(end, end + 1) && !runsOn) return at;
  }
  return -1;
}

interface Spellings {
  forms: string[];
  /** A long number without its spacing, such as a phone's or an IBAN, which people group as they please. */
  squeezed?: string;
}

/** 1200.5 is also "1.200,50" or "1 200,50". */
function sumsLike(value: string): string[] {
  const [, whole, cents] = /^(\d{1,9})(?:\.(\d\d?))?$/.exec(value) ?? [];
  if (!whole || (whole.length < 4 && !cents)) return [];
  const tail = cents ? `,${cents.padEnd(2, '0')}` : '';
  return ['', '.', ' ', "'"].map((mark) => whole.replace(/\B(?=(?:\d{3})+$)/g, mark) + tail);
}

export function spellingsOf(value: string): Spellings {
  const wanted = plain(value);
  const bare = wanted.replace(/^[#@+](?=\w)|(?<=\w)\/$/g, '');
  const squeezed = bare.length > 8 ? bare.replace(/[ ()-]/g, '') : '';
  return {
    forms: [...new Set([wanted, bare, ...sumsLike(bare)])],
    ...(/^[a-z]{0,2}\d[a-z\d]{8,33}$/.test(squeezed) && { squeezed }),
  };
}

export function spacedPattern(squeezed: string): RegExp {
  return new RegExp(`(?<![a-z\\d])${[...squeezed].join('[ ()-]{0,2}')}(?![a-z\\d])`);
}

/** What follows each slash of a path, longest first, as long as it is more than a word: `src/a.py` and `a.py`. */
export function tailsOf(path: string): string[] {
  if (path.includes('://')) return [];
  return Array.from(path.matchAll(/[/\\]/g), ({ index }) => path.slice(index + 1)).filter((tail) =>
    /[^/\\][/\\.][^/\\]/.test(tail),
  );
}
