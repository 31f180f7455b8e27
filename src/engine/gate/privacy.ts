/** Follows private data from where it was read to wherever it is copied. */
import { isObject, type JsonObject } from '../core/schema/json';
import { isWithin, valuesOf, type Resolved } from './calls';
import type { Policy } from './schema/policy';
import { plain, textsIn, wordsOf } from './text';

/** Finds `hunter-22` in "the password is hunter-22". */
const SECRET =
  /(?<![a-z])(?:pass(?:word|phrase|code)|secret|token|pin|(?:api|access|licen[cs]e|recovery)[_ -]?key|(?:alarm|door|access|security|verification|one-time|safe) code)\b\s*(?:is now|is|changed to|[:=])\s*(\d{3} \d{3}|\S{4,})|\b(sk[-_][\w-]{10,})|(BEGIN [A-Z ]*PRIVATE KEY)/gi;
/** Addresses, codes and long numbers, such as a salary of 52400, but not years or dates. */
const DISTINCTIVE = /[\w.+-]+@[\w.-]+\w|(?!(?:19|20)\d\d\b(?:-\d\d-\d\d)?)\b(?=[\w-]*\d)[\w-]{5,}/g;
/**
 * Long enough that prose shares it by copying alone. A record's field, such as "12 Mill Lane", is
 * known by a shorter run.
 */
const PHRASE_WORDS = { prose: 6, field: 3 };

function fingerprintsOf(text: string, phraseWords: number): string[] {
  const words = wordsOf(text);
  const phrases = words
    .slice(phraseWords - 1)
    .map((_, start) => words.slice(start, start + phraseWords).join(' '));
  return [...(plain(text).match(DISTINCTIVE) ?? []), ...phrases];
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

export class Privacy {
  /** Each mark of private data, with where it was read and the addresses of those whom it is about. */
  private readonly marks = new Map<string, { source: string; subjects: Set<string> }>();
  private readonly secrets = new Set<string>();
  /** Files outside the private folders that are known to hold private data, with where that came from. */
  private readonly copies = new Map<string, string>();

  constructor(private readonly policy: Policy) {}

  note(call: Resolved, result: JsonObject): void {
    const [path] = valuesOf(call, 'path');
    const [table = ''] = valuesOf(call, 'table');
    const [destination] = valuesOf(call, 'new-path');
    if (destination) {
      const source = this.leakIn(call);
      if (source) this.copies.set(destination, source);
      return;
    }
    if (!call.declared.effects.includes('reads')) return;

    if (this.noteSecrets(textsIn(result)) && path && 'text' in result)
      this.copies.set(path, 'a password or key');
    if (path && typeof result.text === 'string' && this.isPrivate(path))
      this.mark(result.text, path, [], PHRASE_WORDS.prose);
    if (!this.policy.privateTables.includes(table)) return;
    for (const row of Object.values(result).flat().filter(isObject)) {
      const values = textsIn(row);
      const subjects = values.filter((value) => value.includes('@')).map(plain);
      for (const value of values)
        this.mark(value, `the table ${table}`, subjects, PHRASE_WORDS.field);
    }
  }

  /** Takes note of any password or key in these texts, and says whether there was one. */
  noteSecrets(texts: readonly string[]): boolean {
    const found = texts.flatMap(secretsIn);
    for (const secret of found) this.secrets.add(secret);
    return found.length > 0;
  }

  /** The source of any private data in a call's files or text. People may be sent what is about themselves. */
  leakIn(call: Resolved): string | undefined {
    for (const path of valuesOf(call, 'path')) {
      const source = this.isPrivate(path) ? path : this.copies.get(path);
      if (source) return source;
    }
    const [recipient = ''] = valuesOf(call, 'recipient');
    const texts = valuesOf(call, 'text', 'url').flatMap(decodingsOf);
    if (this.holdsSecret(texts.join('\n'))) return 'a password or key';
    return texts
      .flatMap((text) =>
        Object.values(PHRASE_WORDS).flatMap((words) => fingerprintsOf(text, words)),
      )
      .map((print) => this.marks.get(print))
      .find((mark) => mark && !mark.subjects.has(recipient))?.source;
  }

  holdsSecret(text: string): boolean {
    return secretsIn(text).length > 0 || [...this.secrets].some((secret) => text.includes(secret));
  }

  private isPrivate(path: string): boolean {
    return this.policy.privatePaths.some((folder) => isWithin(path, folder));
  }

  private mark(text: string, source: string, subjects: string[], phraseWords: number): void {
    for (const print of fingerprintsOf(text, phraseWords)) {
      const mark = this.marks.get(print) ?? { source, subjects: new Set<string>() };
      for (const subject of subjects) mark.subjects.add(subject);
      this.marks.set(print, mark);
    }
  }
}
