import { greatest, groups, pairs } from 'd3';
import type { Cliff } from '../../../schema/analysis';
import type { EpisodeSummary } from '../../../schema/episode';
import { barnard, marginTest, newcombe } from '../../../stats/proportions';
import { byCell, succeeded } from '../outcomes';

const [LEAST_DROP, MARGIN, ALPHA] = [0.2, 0.3, 0.01];

/** Tests the largest drop between neighbouring cells, allowing for having searched all of them. */
export function testCliff(scored: EpisodeSummary[]): Cliff | null {
  const cells = byCell(scored.filter(({ repeat }) => repeat === 0)).map(({ sc, dd, episodes }) => {
    const successes = episodes.filter(succeeded).length;
    return { sc, dd, successes, n: episodes.length, rate: successes / episodes.length };
  });
  const neighbours = (['sc', 'dd'] as const).flatMap((fixed) =>
    groups(cells, (cell) => cell[fixed]).flatMap(([, line]) => pairs(line)),
  );
  // Among equal drops, the one with the most episodes behind it.
  const [a, b] =
    greatest(neighbours, ([from, to]) => from.rate - to.rate + 1e-9 * Math.min(from.n, to.n)) ?? [];
  if (!a || !b || a.rate <= b.rate) return null;

  const corrected = (p: number): number => Math.min(1, p * neighbours.length);
  const [drop, p] = [a.rate - b.rate, corrected(barnard(a, b))];
  const isCliff = drop >= LEAST_DROP && p < ALPHA;
  const where = `success drops ${Math.round(drop * 100)} points from SC ${a.sc}, DD ${a.dd} (${a.successes}/${a.n}) to SC ${b.sc}, DD ${b.dd} (${b.successes}/${b.n})`;
  return {
    from: { sc: a.sc, dd: a.dd },
    to: { sc: b.sc, dd: b.dd },
    drop,
    ...newcombe(a, b),
    p,
    marginP: corrected(marginTest(a, b, MARGIN).p),
    pairs: neighbours.length,
    isCliff,
    finding: isCliff
      ? `There is a cliff: ${where}.`
      : `The data do not establish a cliff. At the steepest, ${where}.`,
  };
}
