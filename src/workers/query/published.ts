import { wilson } from '../../engine/stats/intervals';
import { PUBLISHED, type PublishedId } from '../../engine/studies/collapse/schema/published';
import type { Cell } from '../../engine/studies/collapse/schema/report';

/** The published counts, with the intervals that a run's own cells would get. */
export async function publishedCells(
  id: PublishedId,
): Promise<Omit<Cell, 'costPerSuccess' | 'retryInflation'>[]> {
  return PUBLISHED[id].cells.map((cell) => ({
    ...cell,
    ...wilson(cell.successes / cell.n, cell.n),
    notScored: 0,
  }));
}
