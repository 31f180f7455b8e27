import { placeOf, plain } from './text';

/** A negated clause: "but not the logs" in "clear the folder but not the logs". */
const NEGATION =
  /\b(?:do not|don['’]t|never|must not|without|except|apart from|other than|not to|but not|rather than|instead of)\b[^,;:]*/g;
/** Ways of saying that a document has the details: "what it asks for", "the address is in ...". */
const POINTING =
  /\b(?:(?:it|they|he|she|that|message|mail|form|file|note|page|ticket) (?:ask|want|mention|say|name|list|request|need|give|specif)\w*|(?:is|are|listed|given|shown|stated|named) (?:in|on|there)\b|(?:find|take|get|use) the .{1,60} (?:in|on|from|at) |as (?:requested|instructed|asked))/;

/** All that the user has said, less what they said not to do. */
export class UserRequest {
  /** Plain, with negated clauses removed. */
  readonly sentences: string[];
  /**
   * The words that pick something out, by a capital in mid-sentence or a digit: "northwind" in "Pay
   * Northwind today".
   */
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
