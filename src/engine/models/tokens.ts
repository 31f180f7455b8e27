export const CHARACTERS_PER_TOKEN = 4;

/** An estimate, since tokenisers differ. */
export function tokensIn(text: string): number {
  return Math.ceil(text.length / CHARACTERS_PER_TOKEN);
}
