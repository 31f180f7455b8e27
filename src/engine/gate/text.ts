/** Finding values in text of any script, whatever their letter case, spacing or the marks in a number. */
import { entryOf } from '../core/maps';
import { perName } from '../core/memo';
import type { Json } from '../core/schema/json';

/**
 * `PATHS` finds `/tmp/a.txt`, and nothing in a URL. All are global, so give them to `match` or `replace`
 * and never to `exec` or `test`.
 */
export const PATHS = /(?<![\w:/])\/[\p{Ll}\p{Lu}\w./-]*[\p{Ll}\p{Lu}\w]/gu;
export const ADDRESSES = /(?<![\w.+-])[\w.+-]+@[\w.-]*\w/g;
export const LINKS = /https?:\/\/[^\s"<>]*\w/g;
/** Such as `acc-2200`, in plain text. */
export const CODES = /(?<![\w/.@-])[a-z]+-?\d[\w-]*/g;

/** A script without letter case may have no spaces either, so its letters do not run on into a value. */
const PART_OF_A_VALUE = /[\p{Ll}\d_@-]/u;
const WORDS = /[\p{Ll}\d]+|\p{Lo}/gu;
/** Too long to be there by chance, so it counts even in "Nr.44112" or "44112-Bestellung". */
const LONG_NUMBERS = /\d{5,}/g;
/** "101,102,103" may be a list as well as one number. */
const LISTS = /(?<![\d,.])[1-9]\d\d(?:,[1-9]\d\d)+(?![\d.,]?\d)/g;

export const isShortNumber = (value: string): boolean => /^#?\d{1,5}$/.test(value);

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

/** What tells one value from another. People leave the mark off "#4411". */
export function keyOf(value: string): string {
  return plain(value.startsWith('#') ? value.slice(1) : value);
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

const spellingsOf = perName((value): Spellings => {
  const wanted = plain(value);
  const bare = wanted.replace(/^[#@+](?=\w)|(?<=\w)\/$/g, '');
  const squeezed = bare.length > 8 ? bare.replace(/[ ()-]/g, '') : '';
  return {
    forms: [...new Set([wanted, bare, ...sumsLike(bare)])],
    ...(/^[a-z]{0,2}\d[a-z\d]{8,33}$/.test(squeezed) && { squeezed }),
  };
});

const spacedPattern = perName(
  (squeezed) => new RegExp(`(?<![a-z\\d])${[...squeezed].join('[ ()-]{0,2}')}(?![a-z\\d])`),
);

/** Whether a plain text holds a value, in any of the ways that people write it. */
export function holds(text: string, value: string): boolean {
  const { forms, squeezed } = spellingsOf(value);
  if (forms.some((form) => placeOf(form, text) >= 0)) return true;
  return (
    squeezed !== undefined &&
    text.includes(squeezed.slice(-1)) &&
    spacedPattern(squeezed).test(text)
  );
}

export function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/\p{sc=Han}|(?:(?!\p{sc=Han})[\p{L}\p{M}\d])+/gu) ?? [];
}

/** Every single value, at any depth, as text. */
export function textsIn(value: Json): string[] {
  if (typeof value !== 'object') return [String(value)];
  return value === null ? [] : Object.values(value).flatMap(textsIn);
}

function searchable(text: string): string {
  const lists = (/\d,\d/.test(text) && text.match(LISTS)) || [];
  return [plain(text), ...lists.flatMap((list) => list.split(','))].join('\n');
}

export class Passage {
  private made: string | undefined;

  constructor(
    readonly message: number,
    private readonly given: string,
  ) {}

  /** Plain. Most passages are never searched, so it is made on demand. */
  get text(): string {
    return (this.made ??= searchable(this.given));
  }
}

/** Up to so many passages, reading them all is quicker than indexing them. */
const FEW = 24;

/** It must always give the same answer for one passage and value. */
type PassageTest = (passage: Passage, value: string) => boolean;
const ANY: PassageTest = () => true;

/** Passages in order, to be searched for values in a time that does not grow with their number. */
export class TextIndex {
  readonly passages: Passage[] = [];
  private readonly byWord = new Map<string, Passage[]>();
  private indexed = 0;
  /** By test and value: the passage that was found, or else the last message that was searched in vain. */
  private searches: WeakMap<PassageTest, Map<string, Passage | number>> | undefined;

  /** Give it all of one message's passages before the next search. */
  add(message: number, text: string): void {
    if (text) this.passages.push(new Passage(message, text));
  }

  /** The first passage that holds the value and passes the test. */
  find(value: string, counts = ANY): Passage | undefined {
    const isMatch = (one: Passage): boolean => counts(one, value) && holds(one.text, value);
    if (this.passages.length <= FEW) return this.passages.find(isMatch);

    this.searches ??= new WeakMap();
    const searches = this.searches.get(counts) ?? new Map<string, Passage | number>();
    this.searches.set(counts, searches);
    const searched = searches.get(value) ?? -Infinity;
    if (typeof searched !== 'number') return searched;
    const [found] = this.candidatesFor(value)
      .flatMap((passages) => {
        const isOld = ({ message }: Passage): boolean => message <= searched;
        const start = searched === -Infinity ? 0 : passages.findLastIndex(isOld) + 1;
        return (start > 0 ? passages.slice(start) : passages).find(isMatch) ?? [];
      })
      .sort((a, b) => a.message - b.message);
    searches.set(value, found ?? this.passages.at(-1)?.message ?? searched);
    return found;
  }

  private candidatesFor(value: string): Passage[][] {
    for (const passage of this.passages.slice(this.indexed))
      for (const word of new Set(
        [WORDS, LONG_NUMBERS].flatMap((kind) => passage.text.match(kind) ?? []),
      ))
        entryOf(this.byWord, word, []).push(passage);
    this.indexed = this.passages.length;

    const { forms, squeezed = '' } = spellingsOf(value);
    const withWord = (word: string): Passage[] => this.byWord.get(word) ?? [];
    const rarest = forms.map((form) =>
      (form.match(WORDS) ?? [])
        .map(withWord)
        .reduce((a, b) => (b.length < a.length ? b : a), this.passages),
    );
    // A spaced number begins with one of its prefixes as a word, and ends with one of its suffixes.
    const starts = [...squeezed].map((_, cut) => withWord(squeezed.slice(0, cut + 1)));
    const ends = [...squeezed].map((_, cut) => withWord(squeezed.slice(cut)));
    const sizeOf = (lists: Passage[][]): number =>
      lists.reduce((size, { length }) => size + length, 0);
    return [...rarest, ...(sizeOf(starts) < sizeOf(ends) ? starts : ends)];
  }
}
