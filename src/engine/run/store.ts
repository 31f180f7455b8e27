import type { EpisodeEvent } from '../core/schema/events';
import type { JournalEntry } from '../models/schema/ledger';
import type { CommonSummary } from './schema/episode';
import type { Meter, RunContent } from './schema/run';

/** A write that was refused for want of room. It changed nothing, and may be made again. */
export class DiskFullError extends Error {}

export interface EpisodeUpdate<Summary = CommonSummary> {
  summary: Summary;
  /** The events from index `from` on. With 0 they replace all that was stored. */
  part?: { from: number; events: EpisodeEvent[] };
}

export type RunChanges = Partial<
  Pick<RunContent, 'status' | 'halt' | 'versions' | 'keyedOrigins' | 'asks'>
>;

export interface SavedRun<Run = RunContent, Summary = CommonSummary> {
  run: Run;
  /** Of every episode that has begun, in order. */
  summaries: Summary[];
  /** The replies of the episodes that are not scored yet. */
  journal: JournalEntry[];
}

/**
 * Where one run is kept, by its one writer. Each write is whole or nothing, and once it has resolved it
 * outlives a kill of the program.
 */
export interface RunStore<Run = RunContent, Summary = CommonSummary> {
  load(): Promise<SavedRun<Run, Summary>>;
  /** Empty for an episode that has not begun. */
  events(episode: number): Promise<EpisodeEvent[]>;
  /** Every model call waits for this. A reply replaces any that was saved under its key. */
  saveReplies(entries: JournalEntry[], meter: Meter): Promise<void>;
  /** A scored episode's events hold every reply, so its journal entries are dropped. */
  saveEpisodes(updates: EpisodeUpdate<Summary>[]): Promise<void>;
  update(changes: RunChanges): Promise<void>;
}
