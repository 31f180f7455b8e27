import type { ConfirmationRecord } from './confirmations';

const failuresOf = ({ n, successes }: ConfirmationRecord): number => n - successes;

/**
 * One record for each test, in the order of their seeds. Two browsers may have played the same test, so of two
 * it keeps the one with more failures, then the one that got further, and then the later.
 */
export function mergeConfirmations(
  earlier: ConfirmationRecord[] = [],
  later: ConfirmationRecord[] = [],
): ConfirmationRecord[] {
  const byTest = new Map<string, ConfirmationRecord>();
  for (const record of [...earlier, ...later]) {
    const { arm, sc, dd, target, seed, episodes } = record;
    const test = [arm, sc, dd, target, seed, episodes].join();
    const known = byTest.get(test) ?? record;
    if ((failuresOf(record) - failuresOf(known) || record.n - known.n) >= 0)
      byTest.set(test, record);
  }
  return [...byTest.values()].sort((a, b) => Number(BigInt(a.seed) - BigInt(b.seed)));
}
