/** "Always measure the pot before you wait" repeats "Measure the pot before you wait". */
const THRESHOLD = 0.8;

const plain = (text: string): string => text.toLowerCase().replace(/\s+/g, ' ').trim();

function pairsIn(text: string): Set<string> {
  const words = ['', ...text.split(' '), ''];
  return new Set([
    ...words.slice(1, -1),
    ...words.slice(1).map((word, index) => `${words[index]} ${word}`),
  ]);
}

/**
 * What changes a sentence's meaning while barely changing its look: "not 5 high" in "do not wait 5
 * s at high power".
 */
function keyTermsOf(text: string): string {
  return (text.match(/\d+(?:\.\d+)?|\b(?:not?|never|low|medium|high|on|off)\b|n['’]t/g) ?? []).join(
    ' ',
  );
}

/** Whether two entries say the same: near-equal wording (Dice, on words and word pairs), and the same numbers, levels and negations. */
export function isDuplicate(a: string, b: string): boolean {
  if (Math.min(a.length, b.length) < Math.max(a.length, b.length) / 2) return false;
  const [first, second] = [plain(a), plain(b)];
  if (keyTermsOf(first) !== keyTermsOf(second)) return false;
  const bare = (text: string): Set<string> => pairsIn(text.replace(/[.,;:!?](?= |$)/g, ''));
  const [ours, theirs] = [bare(first), bare(second)];
  const shared = [...ours].filter((pair) => theirs.has(pair)).length;
  return (2 * shared) / (ours.size + theirs.size) >= THRESHOLD;
}
