import { greatest, groups, pairs } from 'd3';
import { barnard, marginTest, newcombe, scoreOfDrop } from '../../../stats/proportions';
import { byCell, firstPlays, succeeded } from '../outcomes';
import type { Cliff } from '../schema/analysis';
import type { CollapseSummary } from '../schema/episode';

const [LEAST_DROP, MARGIN, ALPHA] = [0.2, 0.3, 0.01];

/** Tests the clearest drop between neighbouring cells, allowing for having searched all of them. */
export function testCliff(scored: CollapseSummary[]): Cliff | null {
  const cells = byCell(firstPlays(scored)).map(({ sc, dd, episodes }) => {
    const successes = episodes.filter(succeeded).length;
    return { sc, dd, successes, n: episodes.length, rate: successes / episodes.length };
  });
  const neighbours = (['sc', 'dd'] as const).flatMap((fixed) =>
    groups(cells, (cell) => cell[fixed]).flatMap(([, line]) => pairs(line)),
  );
  // The best-evidenced drop is taken and not the largest, which a cell of one episode would often be.
  const large = neighbours.filter(([from, to]) => from.rate - to.rate >= LEAST_DROP);
  const [a, b] =
    greatest(large.length > 0 ? large : neighbours, ([from, to]) => scoreOfDrop(from, to)) ?? [];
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
      : `The data do not establish a cliff. At the clearest, ${where}.`,
  };
}
