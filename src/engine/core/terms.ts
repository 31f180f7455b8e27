import { stemmer } from 'stemmer';

const STOP_WORDS = new Set(
  `a about all also am an and any are as at be been by can check could did do does find for from get give got had has have how i
  if in into is it its know let long look many me much my need of on or our out please s should so somebody someone tell than that the their
  them then there these they this those to up us was we were what when where which who whom whose why will with would you your`.split(
    /\s+/,
  ),
);

/** Past forms that no stemmer brings back to their verb. */
const IRREGULAR = new Map(
  Object.entries({
    bought: 'buy',
    built: 'build',
    held: 'hold',
    kept: 'keep',
    made: 'make',
    paid: 'pay',
    sent: 'send',
    sold: 'sell',
    spent: 'spend',
    won: 'win',
  }),
);

const UNSPACED = /([\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}ー]+)/u;

/** A script without spaces is indexed by pairs of letters. */
export function wordsIn(text: string): string[] {
  const pairsIn = (run: string): string[] =>
    [...run].map((letter, place, all) => letter + (all[place + 1] ?? ''));
  return text
    .split(/[\t\n\r|\p{Z}\p{P}]+/u)
    .flatMap((word) =>
      word.split(UNSPACED).flatMap((run, place) => (place % 2 ? pairsIn(run) : run)),
    );
}

/** A word as it is indexed and compared. Null for one that carries no content. */
export function termOf(word: string): string | null {
  const lower = word
    .normalize('NFD')
    .replace(/(?<=[a-z])\p{M}+/giu, '')
    .toLowerCase();
  return STOP_WORDS.has(lower) ? null : stemmer(IRREGULAR.get(lower) ?? lower);
}

/** Pieces of about this many characters, cut between sentences. */
export function chunksOf(text: string, size = 1000): string[] {
  if (text.length <= size) return [text];
  const chunks: string[] = [];
  for (const [piece] of text.matchAll(
    new RegExp(`[^]{1,${size}}(?:(?<=[.!?\\n])(?=\\s)|$)|[^]{1,${size}}`, 'g'),
  ))
    if (piece.trim()) chunks.push(piece.trim());
  return chunks;
}

/** Whole paragraphs, each with any heading above it. A long one comes in overlapping pieces, so that some piece holds each sentence whole. */
export function passagesOf(text: string, size = 1000): string[] {
  return text.split(/(?<=[.?!。]\s?|[^\n]{60})\n\s*\n/).flatMap((paragraph) => {
    const pieces: string[] = [];
    for (let start = 0; ;) {
      const end = paragraph.indexOf(' ', start + size);
      pieces.push(
        paragraph.slice(start, end < 0 || end > start + 2 * size ? start + 2 * size : end).trim(),
      );
      if (paragraph.length <= start + (end < 0 ? 2 * size : size)) return pieces.filter(Boolean);
      const space = paragraph.indexOf(' ', start + size / 2);
      start = space < 0 || space > start + size ? start + size : space;
    }
  });
}
