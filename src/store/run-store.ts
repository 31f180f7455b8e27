import type { EpisodeEvent } from '../engine/core/schema/events';
import type { JournalEntry } from '../engine/models/schema/ledger';
import type { Meter } from '../engine/run/schema/run';
import type { EpisodeUpdate, RunChanges, RunStore, SavedRun } from '../engine/run/store';
import type { EpisodeSummary } from '../engine/studies/schema/episode';
import type { Run } from '../engine/studies/schema/run';
import { inPlainWords } from './db';
import type { EpisodeStore } from './episodes';
import { keepNotes, notesSavedIn } from './notes';
import { pack } from './parts';
import { atomically, episodeStoreOf, getRun, updateRun } from './runs';

function reportingFullDisk(write: Promise<void>): Promise<void> {
  return write.catch((error: unknown) => Promise.reject(inPlainWords(error)));
}

/** A run in IndexedDB, as its runner sees it. */
export class DexieRunStore implements RunStore<Run, EpisodeSummary> {
  private readonly episodes: EpisodeStore;
  /** The episodes that have any row. Looking for the rows of others would slow a simulation. */
  private readonly stored = new Set<number>();

  constructor(private readonly run: Run) {
    this.episodes = episodeStoreOf(run);
  }

  async load(): Promise<SavedRun<Run, EpisodeSummary>> {
    const [summaries, journal] = [await this.episodes.summaries(), await this.episodes.replies()];
    for (const { id } of summaries) this.stored.add(id);
    for (const { episode } of journal) this.stored.add(episode);
    return { run: await getRun(this.run.id), summaries, journal };
  }

  async events(episode: number): Promise<EpisodeEvent[]> {
    return (await this.episodes.episode(episode))?.events ?? [];
  }

  saveReplies(entries: JournalEntry[], meter: Meter): Promise<void> {
    for (const { episode } of entries) this.stored.add(episode);
    return reportingFullDisk(this.episodes.account(entries, meter));
  }

  async saveEpisodes(updates: EpisodeUpdate<EpisodeSummary>[]): Promise<void> {
    await reportingFullDisk(this.episodes.save(await pack(updates, this.stored), this.stored));
    for (const { summary } of updates) this.stored.add(summary.id);
  }

  /** A run that is done leaves its agent's notes as documents, in the same transaction. */
  async update(changes: RunChanges): Promise<void> {
    const { id } = this.run;
    const notes = changes.status === 'done' ? await notesSavedIn(this.run) : [];
    await reportingFullDisk(
      atomically(async () => {
        await keepNotes(id, notes);
        await updateRun(id, changes);
      }),
    );
  }
}
