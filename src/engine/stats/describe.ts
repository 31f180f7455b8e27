/** The mean of the values that are present, with true counted as 1. */
export function meanOf(values: (number | boolean | null | undefined)[]): number | null {
  const present = values.filter((value) => value !== undefined && value !== null).map(Number);
  return present.length === 0 ? null : present.reduce((a, b) => a + b) / present.length;
}

export function tally(names: string[]): Record<string, number> {
  const counts = new Map<string, number>();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  return Object.fromEntries(counts);
}

/** Records keep few digits, so that they stay small and are the same in every browser. */
export function rounded(value: number, digits = 3): number {
  return Math.round(value * 10 ** digits) / 10 ** digits + 0;
}
