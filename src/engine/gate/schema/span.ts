/** Where a value stands in a message as it was written, for a screen to mark. */
import { placeOf, plain, spacedPattern, spellingsOf, tailsOf } from './spelling';

type Span = [start: number, end: number];

/** What `plain` must see whole: a number with its marks, or a letter with its accents. */
const PIECES = /\p{Nd}+(?:[.,]\p{Nd}+)*|\P{M}\p{M}*|\p{M}+/gu;

/** A text rewritten piece by piece, with the way back from a span of it to one of the original. */
function rewritten(
  body: string,
  rewrite: (piece: string) => string,
): { text: string; spanAt(at: number, length: number): Span } {
  const [starts, ends]: [number[], number[]] = [[], []];
  const text = body.replace(PIECES, (piece, index: number) => {
    const written = rewrite(piece);
    const isAligned = written.length === piece.length;
    for (let unit = 0; unit < written.length; unit++) {
      starts.push(index + (isAligned ? unit : 0));
      ends.push(index + (isAligned ? unit + 1 : piece.length));
    }
    return written;
  });
  return { text, spanAt: (at, length) => [starts[at] ?? 0, ends[at + length - 1] ?? 0] };
}

/** The first place that holds the value as a whole, so never `123` in `1234`. Undefined if there is none. */
export function spanOf(value: string, body: string): Span | undefined {
  const views = [
    rewritten(body, plain),
    // "101,102,103" may be a list as well as one number.
    rewritten(body, (piece) => piece.toLowerCase()),
  ];
  const escaped = JSON.stringify(value).slice(1, -1);
  for (const { forms, squeezed } of [value, escaped, ...tailsOf(value)].map(spellingsOf))
    for (const { text, spanAt } of views) {
      for (const form of forms) {
        const at = placeOf(form, text);
        if (at >= 0) return spanAt(at, form.length);
      }
      const spaced = squeezed && spacedPattern(squeezed).exec(text);
      if (spaced) return spanAt(spaced.index, spaced[0].length);
    }
  // A link carries only the start of a long text, which may end in mid-word.
  const start = /\s/.test(value) ? body.indexOf(value) : -1;
  return start < 0 ? undefined : [start, start + value.length];
}
