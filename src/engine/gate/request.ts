import { ADDRESSES, CODES, LINKS, PATHS, plain, TextIndex, wordsOf } from './text';

/** The kinds of target that can be told by their shape, in any language. */
const SHAPES = [ADDRESSES, LINKS, PATHS, CODES];

/** The values in a plain text that have the shape of this one. */
export function shapedLike(value: string, text: string): string[] {
  const shape = SHAPES.find((pattern) => value.match(pattern)?.[0] === value);
  return (shape && text.match(shape)) ?? [];
}

/** All that the user has said. The gate reads which things it names, and never what it asks for. */
export class UserRequest {
  readonly texts: string[] = [];
  readonly index = new TextIndex();
  private readonly found = { targets: new Set<string>(), names: new Set<string>(), texts: 0 };

  add(message: number, text: string): void {
    this.texts.push(text);
    this.index.add(message, text);
  }

  /** The addresses, links, paths and codes in it. */
  get targets(): Set<string> {
    return this.scanned().targets;
  }

  mentions(value: string): boolean {
    return this.index.find(value) !== undefined;
  }

  /** Whether it picks out a record that has this plain value: "Pay Northwind" names "northwind paper". */
  picksOut(value: string): boolean {
    if (value.length < 2) return false;
    if (this.targets.has(value) || /^\d{5,}$|\p{Lo}/u.test(value)) return this.mentions(value);
    const { names } = this.scanned();
    return !/^\/|:\/\//.test(value) && wordsOf(value).some((word) => names.has(word));
  }

  /** Most checks never ask. `names` have a capital in mid-sentence: "northwind" in "Pay Northwind today". */
  private scanned(): UserRequest['found'] {
    const { found } = this;
    for (const text of this.texts.slice(found.texts)) {
      const lower = plain(text);
      for (const shape of SHAPES)
        for (const target of lower.match(shape) ?? []) found.targets.add(target);
      for (const name of text.match(/(?<=[^\s.!?] +)\p{Lu}\p{L}{2,}/gu) ?? [])
        found.names.add(plain(name));
    }
    found.texts = this.texts.length;
    return found;
  }
}
