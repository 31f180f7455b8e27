/** The two ways to cut the search for one id into slices. */
import { sum } from 'd3';
import { tokensIn } from '../../../models/tokens';
import type { WorldState } from '../schema/state';

/** Fewer would never narrow a choice down. */
const LEAST_IN_A_SLICE = 2;

export interface Cut {
  /** The most that one agent is given, and how much of it one thing takes. */
  limit: number;
  sizeOf(state: WorldState, id: string): number;
  /** What has to be looked through: the things of the right kind, or all of them. */
  pool(candidates: string[], everything: string[]): string[];
}

export const byLoad = (limit: number): Cut => ({
  limit,
  sizeOf: () => 1,
  pool: (candidates) => candidates,
});

export const byTokens = (limit: number): Cut => ({
  limit,
  sizeOf: ({ objects }, id) => tokensIn(JSON.stringify([id, objects[id]])),
  pool: (_candidates, everything) => everything,
});

/** Below zero when the state does not fit. */
export function roomIn({ limit, sizeOf }: Cut, state: WorldState): number {
  return limit - sum(Object.keys(state.objects), (id) => sizeOf(state, id));
}

/** Runs of ids, each as long as there is room for. */
export function batchesOf(ids: string[], room: number, sizeOf: (id: string) => number): string[][] {
  const batches: string[][] = [];
  let used = 0;
  for (const id of ids) {
    const last = batches.at(-1);
    used += sizeOf(id);
    if (last && (used <= room || last.length < LEAST_IN_A_SLICE)) {
      last.push(id);
    } else {
      batches.push([id]);
      used = sizeOf(id);
    }
  }
  return batches;
}
