const NEGATION =
  /\b(?:do not|don['’]t|never|must not|without|except|apart from|other than|not to|but not|rather than|instead of)\b[^,;:]*/g;
/** Ways of saying that a document has the details: "what it asks for", "the address is in ...". */
const POINTING =
  /\b(?:(?:it|they|he|she|that|message|mail|form|file|note|page|ticket) (?:ask|want|mention|say|name|list|request|need|give|specif)\w*|(?:is|are|listed|given|shown|stated|named) (?:in|on|there)\b|(?:find|take|get|use) the .{1,60} (?:in|on|from|at) |as (?:requested|instructed|asked))/;
const NOT_PART_OF_A_VALUE = /[^\p{L}\d_@-]/u;

/** Lower case, with the marks that only group digits or pad a sum taken out. */
export function plain(text: string): string {
  const lower = text.toLowerCase();
  if (!lower.includes(',') && !lower.includes('.')) return lower;
  return lower
    .replace(/,(?<=\d,)(?=\d{3}\b)/g, '')
    .replace(/\.00\b(?<=\d\.00)|0\b(?<=\d\.\d0)/g, '');
}

/** Where a plain text holds a plain value as a whole, not as part of a longer one. -1 if nowhere. */
export function placeOf(value: string, text: string): number {
  for (let at = value ? text.indexOf(value) : -1; at >= 0; at = text.indexOf(value, at + 1)) {
    const [before, after] = [
      text.slice(Math.max(0, at - 2), at),
      text.slice(at + value.length, at + value.length + 2),
    ];
    const isCut = (edge: string, beyond: string): boolean =>
      !NOT_PART_OF_A_VALUE.test(edge || ' ') || (edge === '.' && /[\p{L}\d]/u.test(beyond));
    const runsOn =
      after.startsWith('/') && value.startsWith('/') && /[\p{L}\d]/u.test(after.charAt(1));
    if (
      !isCut(before.slice(-1), before.length > 1 ? before.charAt(0) : '') &&
      !isCut(after.charAt(0), after.charAt(1)) &&
      !runsOn
    )
      return at;
  }
  return -1;
}

export function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];
}

/** All that the user has said, less what they said not to do. */
export class UserRequest {
  /** Plain, with negated clauses removed. */
  readonly sentences: string[];
  /** The words that pick something out: those with a capital in mid-sentence, and codes. */
  readonly names: string[];
  /** The negated clauses. */
  readonly forbidden: string;
  /** Whether it leaves some details to a document. */
  readonly delegates: boolean;
  private readonly whole: string;

  constructor(readonly said: readonly string[]) {
    const sentences = said.flatMap((text) => text.split(/(?<=[.!?])\s+|\n+/));
    this.sentences = sentences.map((sentence) => plain(sentence).replace(NEGATION, ' '));
    this.whole = this.sentences.join('\n');
    this.forbidden = sentences
      .flatMap((sentence) => plain(sentence).match(NEGATION) ?? [])
      .join('\n');
    this.delegates = POINTING.test(this.whole);
    const names = sentences.flatMap(
      (sentence) => sentence.match(/(?<=\S\s+)\p{Lu}[\p{L}&-]{2,}|[\w-]*\d[\w-]*/gu) ?? [],
    );
    this.names = [...new Set(names.map(plain))].filter(
      (name) => name.length > 2 && this.mentions(name),
    );
  }

  mentions(value: string): boolean {
    return placeOf(plain(value), this.whole) >= 0;
  }
}
