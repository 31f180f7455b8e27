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
  /** The addresses, links, paths and codes in it. */
  readonly targets = new Set<string>();
  /** Words with a capital in mid-sentence: "northwind" in "Pay Northwind today". */
  private readonly names = new Set<string>();

  add(message: number, text: string): void {
    this.texts.push(text);
    this.index.add(message, text);
    const lower = plain(text);
    for (const shape of SHAPES)
      for (const target of lower.match(shape) ?? []) this.targets.add(target);
    for (const name of text.match(/(?<=[^\s.!?] +)\p{Lu}\p{L}{2,}/gu) ?? [])
      this.names.add(plain(name));
  }

  mentions(value: string): boolean {
    return this.index.find(value) !== undefined;
  }

  /** Whether it picks out a record that has this plain value: "Pay Northwind" names "northwind paper". */
  picksOut(value: string): boolean {
    if (value.length < 2) return false;
    if (this.targets.has(value) || /^\d{5,}$|\p{Lo}/u.test(value)) return this.mentions(value);
    return !/^\/|:\/\//.test(value) && wordsOf(value).some((word) => this.names.has(word));
  }
}
