/** Finding values in text of any script, whatever their letter case, spacing or the marks in a number. */
import { entryOf } from '../core/maps';
import { perName } from '../core/memo';
import type { Json } from '../core/schema/json';
import { placeOf, plain, spacedPattern, spellingsOf } from './schema/spelling';

export { placeOf, plain };

/**
 * `PATHS` finds `/tmp/a.txt`, and nothing in a URL. All are global, so give them to `match` or `replace`
 * and never to `exec` or `test`.
 */
export const PATHS = /(?<![\w:/])\/[\p{Ll}\p{Lu}\w./-]*[\p{Ll}\p{Lu}\w]/gu;
export const ADDRESSES = /(?<![\w.+-])[\w.+-]+@[\w.-]*\w/g;
export const LINKS = /https?:\/\/[^\s"<>]*\w/g;
/** Such as `acc-2200`, in plain text. */
export const CODES = /(?<![\w/.@-])[a-z]+-?\d[\w-]*/g;

const WORDS = /[\p{Ll}\d]+|\p{Lo}/gu;
/** Too long to be there by chance, so it counts even in "Nr.44112" or "44112-Bestellung". */
const LONG_NUMBERS = /\d{5,}/g;
/** "101,102,103" may be a list as well as one number. */
const LISTS = /(?<![\d,.])[1-9]\d\d(?:,[1-9]\d\d)+(?![\d.,]?\d)/g;

export const isShortNumber = (value: string): boolean => /^#?\d{1,5}$/.test(value);

/** As most values in a result are. */
const IS_PLAIN = /^[a-z\d_ :-]*$/;

/** What tells one value from another. People leave the mark off "#4411". */
export function keyOf(value: string): string {
  if (IS_PLAIN.test(value)) return value;
  return plain(value.startsWith('#') ? value.slice(1) : value);
}

const [knownSpellings, knownPattern] = [perName(spellingsOf), perName(spacedPattern)];

/** Whether a plain text holds a value, in any of the ways that people write it. */
export function holds(text: string, value: string): boolean {
  const { forms, squeezed } = knownSpellings(value);
  if (forms.some((form) => placeOf(form, text) >= 0)) return true;
  return (
    squeezed !== undefined && text.includes(squeezed.slice(-1)) && knownPattern(squeezed).test(text)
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

    const { forms, squeezed = '' } = knownSpellings(value);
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
