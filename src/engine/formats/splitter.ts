import { MAX_NESTING } from '../schema/json';
import { InputError } from '../schema/zod';

const MAX_RECORD_CHARACTERS = 32_000_000;
const MAX_TITLE_LINES = 5;

export interface RawRecord {
  line: number;
  text: string;
}

const code = (character: string): number => character.charCodeAt(0);
const [QUOTE, BACKSLASH, NEWLINE, RETURN, COLON] = [
  code('"'),
  code('\\'),
  code('\n'),
  code('\r'),
  code(':'),
];
const [OPEN_BRACE, CLOSE_BRACE, OPEN_BRACKET, CLOSE_BRACKET] = [
  code('{'),
  code('}'),
  code('['),
  code(']'),
];

/**
 * Cuts a stream of text into its outermost JSON objects, whether they stand one to a line, are
 * indented or sit in a list. Size and nesting are refused here, before anything is parsed.
 */
export class Splitter {
  /** The lines that were passed over as a title or a comment. */
  readonly skipped: number[] = [];
  private line = 1;
  private recordLine = 0;
  private pending = '';
  private sinceLastRecord = 0;
  private depth = 0;
  private previous = 0;
  private inList = false;
  private mode: 'between' | 'title' | 'comment' | 'record' | 'string' | 'escape' = 'between';

  *feed(text: string): Generator<RawRecord> {
    let start = 0;
    for (let i = 0; i < text.length; i++) {
      const character = text.charCodeAt(i);
      if (this.mode === 'string') {
        if (character === QUOTE) this.mode = 'record';
        else if (character === BACKSLASH) this.mode = 'escape';
        else if (character === NEWLINE) this.refuse('The line ends in the middle of a string.');
      } else if (this.mode === 'escape') {
        this.mode = 'string';
      } else if (character === NEWLINE || character === RETURN) {
        if (character === RETURN || this.previous !== RETURN) this.line++;
        if (this.mode === 'title' || this.mode === 'comment') this.mode = 'between';
      } else if (this.mode === 'title') {
        if (character === COLON && this.previous === QUOTE)
          this.refuse('This record has lost its start.');
      } else if (this.mode === 'between') {
        this.stepBetween(text.charAt(i));
        start = i;
      } else if (this.mode === 'record' && this.closesRecord(character)) {
        yield { line: this.recordLine, text: this.pending + text.slice(start, i + 1) };
        this.pending = '';
        this.sinceLastRecord = -i;
      }
      this.previous = character;
    }
    if (this.depth > 0) this.pending += text.slice(start);
    if ((this.sinceLastRecord += text.length) > MAX_RECORD_CHARACTERS) {
      this.refuse('A record never closes, or is longer than the limit of 32 million characters.');
    }
  }

  end(): void {
    if (this.depth > 0) this.refuse('This record never closes. The file may be cut short.');
    if (this.inList) this.refuse('The list never closes. The file may be cut short.');
  }

  private closesRecord(character: number): boolean {
    if (character === QUOTE) this.mode = 'string';
    else if (character === OPEN_BRACE || character === OPEN_BRACKET) {
      if (++this.depth > MAX_NESTING)
        this.refuse(`JSON may nest at most ${MAX_NESTING} levels deep.`);
    } else if (character === CLOSE_BRACE || character === CLOSE_BRACKET) {
      if (--this.depth === 0) this.mode = 'between';
    }
    return this.depth === 0;
  }

  private stepBetween(character: string): void {
    if (character === '{') {
      [this.mode, this.depth, this.recordLine] = ['record', 1, this.line];
    } else if (character === (this.inList ? ']' : '[')) {
      this.inList = !this.inList;
    } else if (character === '[') {
      this.refuse('Expected JSON objects, but found lists nested in a list.');
    } else if (!/[\s,]/.test(character)) {
      const isTitle =
        this.recordLine === 0 && !this.inList && this.skipped.length < MAX_TITLE_LINES;
      // A backtick is the fence around code that was copied from a page.
      const isComment = character === '#' || character === '`';
      if (!isTitle && !isComment) this.refuse('Expected a JSON object.');
      this.skipped.push(this.line);
      this.mode = isComment ? 'comment' : 'title';
    }
  }

  private refuse(message: string): never {
    throw new InputError(`Line ${this.depth > 0 ? this.recordLine : this.line}: ${message}`);
  }
}
