import { InputError } from '../core/schema/errors';
import { MAX_NESTING, type JsonObject } from '../core/schema/json';

const MAX_RECORD_CHARACTERS = 32_000_000;
const MAX_TITLE_LINES = 5;

const LONGEST_KEY = 200;
/** Most of a file is strings, which this passes over far faster than a loop. */
const PART_OF_STRING = /[^"\\\n]*(?:\\[^][^"\\\n]*){0,500}/y;

/** Stands for the end of a list of records, in files that are split with `longLists`. */
export const LIST_END: JsonObject = Object.freeze({});

export interface RawRecord {
  line: number;
  /** Empty for the end of a list. */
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
  private lists = 0;
  /** The long list that is being read, with the number of lists around it. */
  private opened: { key: string; lists: number } | undefined;
  private mode: 'between' | 'title' | 'comment' | 'record' | 'string' | 'escape' = 'between';

  /**
   * With `longLists`, lists may nest and each one's end is told. A record with a list under one of these
   * keys then comes in pieces of its own shape: what precedes the list, each item, and what follows.
   */
  constructor(private readonly longLists?: string[]) {}

  *feed(text: string): Generator<RawRecord> {
    let start = 0;
    for (let i = 0; i < text.length; i++) {
      if (this.mode === 'string') {
        PART_OF_STRING.lastIndex = i;
        PART_OF_STRING.test(text);
        if ((i = PART_OF_STRING.lastIndex) === text.length) break;
      }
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
        const endsList = this.stepBetween(text.charAt(i));
        if (endsList && this.longLists) yield { line: this.line, text: '' };
        start = i;
      } else if (this.mode === 'record' && this.closesRecord(character)) {
        const [record, key] = [this.pending + text.slice(start, i + 1), this.opened?.key];
        yield { line: this.recordLine, text: key ? `{"${key}":[${record}]}` : record };
        this.pending = '';
        this.sinceLastRecord = -i;
      } else if (character === OPEN_BRACKET && this.mode === 'record' && this.depth === 2) {
        const head = this.pending + text.slice(start, i);
        if (this.opensLongList(head)) yield { line: this.recordLine, text: `${head}[]}` };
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
    if (this.lists > 0) this.refuse('The list never closes. The file may be cut short.');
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

  private opensLongList(head: string): boolean {
    if (this.opened || !this.longLists?.length) return false;
    const [, key = ''] = /"(\w+)"\s*:\s*$/.exec(head.slice(-LONGEST_KEY)) ?? [];
    if (!this.longLists.includes(key)) return false;
    this.opened = { key, lists: this.lists++ };
    [this.mode, this.depth, this.pending] = ['between', 0, ''];
    return true;
  }

  /** Whether a list of records ended here. */
  private stepBetween(character: string): boolean {
    if (character === '{') {
      [this.mode, this.depth, this.recordLine] = ['record', 1, this.line];
    } else if (character === ']' && this.lists > 0) {
      if (--this.lists !== this.opened?.lists) return true;
      [this.mode, this.depth, this.recordLine] = ['record', 1, this.line];
      [this.pending, this.opened] = [`{"${this.opened.key}":[`, undefined];
    } else if (character === '[') {
      if (++this.lists > (this.longLists ? 2 : 1))
        this.refuse('Expected JSON objects, but found lists nested in a list.');
    } else if (!/[\s,]/.test(character)) {
      const isTitle =
        this.recordLine === 0 && this.lists === 0 && this.skipped.length < MAX_TITLE_LINES;
      // A backtick is the fence around code that was copied from a page.
      const isComment = character === '#' || character === '`';
      if (!isTitle && !isComment) this.refuse('Expected a JSON object.');
      this.skipped.push(this.line);
      this.mode = isComment ? 'comment' : 'title';
    }
    return false;
  }

  private refuse(message: string): never {
    throw new InputError(`Line ${this.depth > 0 ? this.recordLine : this.line}: ${message}`);
  }
}
