/**
 * A run's summaries, without reading them all at each refresh of a live screen. A scored episode is never
 * written again and a shelf's key is never reused, so no tab can make what is kept here stale.
 */
import { isScored } from '../../engine/core/schema/outcome';
import type { EpisodeSummary } from '../../engine/studies/schema/episode';
import type { Run } from '../../engine/studies/schema/run';
import { episodeStoreOf } from '../../store/runs';

/** Of the run last read: episodes 0, 1, 2 and so on, up to the first that is missing or not scored. */
let kept = { shelf: '', settled: [] as EpisodeSummary[] };

let reading: Promise<unknown> = Promise.resolve();

/** The list is the caller's own, but the summaries in it are shared and must not be changed. */
export function summariesOf(run: Run): Promise<EpisodeSummary[]> {
  // One at a time, so that a screen's several queries read the bulk only once.
  const summaries = reading.then(() => read(run));
  reading = summaries.catch(() => undefined);
  return summaries;
}

async function read(run: Run): Promise<EpisodeSummary[]> {
  const known = kept.shelf === run.shelf ? kept.settled : [];
  const all = known.concat(await episodeStoreOf(run).summaries(known.length));
  const open = all.findIndex(({ id, outcome }, place) => id !== place || !isScored(outcome));
  kept = { shelf: run.shelf, settled: all.slice(0, open < 0 ? all.length : open) };
  return all;
}
