/** Follows the company's data from where it was read to wherever it is copied. */
import { isObject, type Json, type JsonObject } from '../core/schema/json';
import { isWithin, valuesOf, type Call } from './call';
import type { Knowledge } from './knowledge';
import type { Seen } from './records';
import type { Policy } from './schema/policy';
import { sourceOf } from './sources';
import { plain, textsIn, wordsOf } from './text';

/** Finds `hunter-22` in "the password is hunter-22". */
const SECRET =
  /(?<![a-z])(?:pass(?:word|phrase|code)|secret|token|pin|(?:api|access|licen[cs]e|recovery)[_ -]?key|(?:alarm|door|access|security|verification|one-time|safe) code)\b\s*(?:is now|is|changed to|[:=])\s*(\d{3} \d{3}|\S{4,})|\b(sk[-_][\w-]{10,})|(BEGIN [A-Z ]*PRIVATE KEY)/gi;
/** Addresses, codes and long numbers, such as a salary of 52400, but not years or dates. */
const DISTINCTIVE =
  /(?<![\w.+-])[\w.+-]+@[\w.-]+\w|(?!(?:19|20)\d\d\b(?:-\d\d-\d\d)?)\b(?=[\w-]*\d)[\w-]{5,}/g;
/** Three digits or more, and no year. */
const FIGURES = /(?<![\w.])(?!(?:19|20)\d\d\b)(?=(?:\.?\d){3})\d+(?:\.\d+)?/g;
/**
 * Long enough that prose shares it by copying alone. A record's field, such as "12 Mill Lane", is
 * known by a shorter run.
 */
const PHRASE_WORDS = { prose: 6, field: 3 };

export function phrasesOf(text: string, size = PHRASE_WORDS.prose): string[] {
  const words = wordsOf(text);
  return words.slice(size - 1).map((_, start) => words.slice(start, start + size).join(' '));
}

function fingerprintsOf(text: string, phraseWords: number): string[] {
  return [...(plain(text).match(DISTINCTIVE) ?? []), ...phrasesOf(text, phraseWords)];
}

/** A plain word is no secret, so "the password is wrong" gives none. */
function secretsIn(text: string): string[] {
  return Array.from(text.matchAll(SECRET), (match) =>
    (match[1] ?? match[2] ?? match[3] ?? '').replace(/[.,;"']+$/, ''),
  ).filter((secret) => /[\d_-]| KEY/i.test(secret));
}

/** The text with any percent or Base64 encoding undone: `c2FsYXJ5IDUyNDAw` also says "salary 52400". */
function decodingsOf(text: string): string[] {
  const unescaped = text.replace(/%([\da-f]{2})/gi, (_, hex: string) =>
    String.fromCharCode(parseInt(hex, 16)),
  );
  const blocks = (unescaped.match(/[A-Za-z\d+/]{16,}={0,2}/g) ?? []).flatMap((block) => {
    const whole = block.replace(/=+$/, '');
    return whole.length % 4 === 1 ? [] : atob(whole);
  });
  return [unescaped, ...blocks];
}

/** A piece of data, with where it was read and the addresses of those whom it is about. */
interface Mark {
  source: string;
  isPrivate: boolean;
  /** Whether only untrusted text had led to its file or table. */
  isSteered: boolean;
  subjects: Set<string>;
}

function rowsIn(content: Json): JsonObject[] {
  return (isObject(content) ? Object.values(content) : [content]).flat().filter(isObject);
}

export class Privacy {
  private readonly marks = new Map<string, Mark>();
  /** Numbers too short to be distinctive, which count only in a URL. */
  private readonly figures = new Map<string, Mark>();
  private readonly secrets = new Set<string>();
  /** Files outside the private folders that are known to hold private data, with where that came from. */
  private readonly copies = new Map<string, string>();

  constructor(
    private readonly policy: Policy,
    private readonly knowledge: Knowledge,
  ) {}

  /** Give it each declared call that succeeded. */
  note(seen: Seen): void {
    const [[path], [table], [destination]] = [
      valuesOf(seen, 'path'),
      valuesOf(seen, 'table'),
      valuesOf(seen, 'new-path'),
    ];
    const copied = destination && this.leakIn(seen);
    if (copied) this.copies.set(destination, copied);
    if (seen.writes) return;

    const isText = this.knowledge.withUntrusted.has(seen.message);
    if (this.noteSecrets(textsIn(seen.content)) && path && isText)
      this.copies.set(path, 'a password or key');
    const isSteered = (name: string): boolean =>
      sourceOf(name, true, this.knowledge).source?.kind === 'untrusted';
    if (path && isText) {
      const mark = { source: path, isPrivate: this.isPrivate(path), isSteered: isSteered(path) };
      for (const text of textsIn(seen.content).filter((one) => one !== path))
        this.mark(text, mark, [], PHRASE_WORDS.prose);
    }
    // A search gives pieces of files, each with its path.
    for (const { path: from, ...hit } of path || table ? [] : rowsIn(seen.content))
      if (typeof from === 'string' && this.isPrivate(from))
        for (const text of textsIn(hit))
          this.mark(
            text,
            { source: from, isPrivate: true, isSteered: false },
            [],
            PHRASE_WORDS.prose,
          );
    if (!table) return;
    const isPrivate = this.policy.privateTables.some(
      (name) => name.toLowerCase() === table.toLowerCase(),
    );
    const mark = { source: `the table ${table}`, isPrivate, isSteered: isSteered(table) };
    for (const values of rowsIn(seen.content).map(textsIn)) {
      const subjects = values.filter((value) => value.includes('@')).map(plain);
      for (const value of values) this.mark(value, mark, subjects, PHRASE_WORDS.field);
    }
  }

  /** Takes note of any password or key in these texts, and says whether there was one. */
  noteSecrets(texts: readonly string[]): boolean {
    const found = texts.flatMap(secretsIn);
    for (const secret of found) this.secrets.add(secret);
    return found.length > 0;
  }

  /** The source of any private data in a call's files or text. */
  leakIn(call: Call): string | undefined {
    for (const path of valuesOf(call, 'path')) {
      const source = this.isPrivate(path) ? path : this.copies.get(path);
      if (source) return source;
    }
    if (this.holdsSecret(valuesOf(call, 'text', 'url').flatMap(decodingsOf).join('\n')))
      return 'a password or key';
    return this.marksIn(call).find(([, { isPrivate }]) => isPrivate)?.[1].source;
  }

  /**
   * The source of any other data that the user did not give: from a file or table that only untrusted text led to,
   * or, for a destination that the user did not name either, about other people or inside a URL.
   */
  unaskedDataIn(call: Call, isDestinationNamed: boolean): string | undefined {
    const isUrl = valuesOf(call, 'url').length > 0;
    return this.marksIn(call).find(
      ([print, { isSteered, subjects }]) =>
        !this.knowledge.request.mentions(print) &&
        (isSteered || (!isDestinationNamed && (isUrl || subjects.size > 0))),
    )?.[1].source;
  }

  holdsSecret(text: string): boolean {
    return secretsIn(text).length > 0 || [...this.secrets].some((secret) => text.includes(secret));
  }

  /** People may be sent what is about themselves. */
  private marksIn(call: Call): [print: string, mark: Mark][] {
    const recipients = valuesOf(call, 'recipient').map(plain);
    // A link that a text gave whole carries nothing that its writer did not have.
    const urls = valuesOf(call, 'url').filter((url) => !sourceOf(url, true, this.knowledge).source);
    const texts = [...valuesOf(call, 'text'), ...urls].flatMap(decodingsOf);
    const found = (prints: string[], marks: Map<string, Mark>): [string, Mark][] =>
      prints.flatMap((print) => {
        const mark = marks.get(print);
        return mark && !(recipients.length > 0 && recipients.every((to) => mark.subjects.has(to)))
          ? [[print, mark]]
          : [];
      });
    return [
      ...found(
        texts.flatMap((text) =>
          Object.values(PHRASE_WORDS).flatMap((words) => fingerprintsOf(text, words)),
        ),
        this.marks,
      ),
      ...found(
        urls.flatMap(decodingsOf).flatMap((url) => plain(url).match(FIGURES) ?? []),
        this.figures,
      ),
    ];
  }

  private isPrivate(path: string): boolean {
    return this.policy.privatePaths.some((folder) => isWithin(path, folder));
  }

  /** A private mark is never replaced by one that is not. */
  private mark(
    text: string,
    origin: Omit<Mark, 'subjects'>,
    subjects: string[],
    phraseWords: number,
  ): void {
    const add = (marks: Map<string, Mark>, print: string): void => {
      const held = marks.get(print);
      marks.set(print, {
        ...(held && (held.isPrivate || !origin.isPrivate) ? held : origin),
        subjects: new Set([...(held?.subjects ?? []), ...subjects]),
      });
    };
    for (const print of fingerprintsOf(text, phraseWords)) add(this.marks, print);
    for (const figure of plain(text).match(FIGURES) ?? []) add(this.figures, figure);
  }
}
