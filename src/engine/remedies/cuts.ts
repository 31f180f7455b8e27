/** The two ways to cut the search for one id into slices. */
import { bisector, range } from 'd3';
import { stateForPrompt } from '../agents/llm/notes';
import { tokensIn } from '../memory/recital';
import type { WorldState } from '../schema/state';

/** Fewer would never narrow a choice down. */
const LEAST_IN_A_SLICE = 2;

export interface Cut {
  /** Whether one agent can be given all of this. */
  fits(state: WorldState): boolean;
  /** What has to be looked through: the things of the right kind, or all of them. */
  pool(candidates: string[], everything: string[]): string[];
}

export const byLoad = (safeLoad: number): Cut => ({
  fits: ({ objects }) => Object.keys(objects).length <= safeLoad,
  pool: (candidates) => candidates,
});

export const byTokens = (cap: number): Cut => ({
  fits: (state) => tokensIn(stateForPrompt(state)) <= cap,
  pool: (_candidates, everything) => everything,
});

/** Runs of ids, each as long as its slice still fits. */
export function batchesOf(ids: string[], fits: (batch: string[]) => boolean): string[][] {
  const batches: string[][] = [];
  for (let start = 0; start < ids.length;) {
    const sizes = range(LEAST_IN_A_SLICE + 1, ids.length - start + 1);
    const overflows = bisector((size: number) => Number(!fits(ids.slice(start, start + size))));
    const tooMany = sizes[overflows.left(sizes, 1)];
    const end = tooMany === undefined ? ids.length : start + tooMany - 1;
    batches.push(ids.slice(start, end));
    start = end;
  }
  return batches;
}
