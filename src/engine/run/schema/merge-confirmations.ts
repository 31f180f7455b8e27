import type { ConfirmationRecord } from './confirmations';

/** One record for each test, in the order of their seeds. Of two, it keeps the one that got further, or else the later. */
export function mergeConfirmations(
  earlier: ConfirmationRecord[] = [],
  later: ConfirmationRecord[] = [],
): ConfirmationRecord[] {
  const byTest = new Map<string, ConfirmationRecord>();
  for (const record of [...earlier, ...later]) {
    const { arm, sc, dd, target, seed, episodes, n } = record;
    const test = [arm, sc, dd, target, seed, episodes].join();
    if (n >= (byTest.get(test)?.n ?? 0)) byTest.set(test, record);
  }
  return [...byTest.values()].sort((a, b) => Number(BigInt(a.seed) - BigInt(b.seed)));
}
