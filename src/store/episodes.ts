import type { Collection, Table } from 'dexie';
import { isScored } from '../engine/core/schema/outcome';
import type { JournalEntry } from '../engine/models/schema/ledger';
import type { StoredEpisode } from '../engine/run/files';
import type { Meter } from '../engine/run/schema/run';
import type { EpisodeSummary } from '../engine/studies/schema/episode';
import { db, type Keyed, type Part } from './db';
import { unpacker, type Packed } from './parts';

const TABLES = [db.episodes, db.parts, db.journal, db.tracePages];
const PAGE_EPISODES = 100;

function withoutKey<T>(row: Keyed<object>): T {
  const { shelf, ...content } = row;
  return content as T;
}

/** The episodes, events and saved replies of one run or one set of traces. */
export class EpisodeStore {
  constructor(readonly key: string) {}

  /** In order, from the episode numbered `first`. */
  async summaries(first = 0): Promise<EpisodeSummary[]> {
    return (await this.rows(db.episodes, first, Infinity).toArray()).map(
      withoutKey<EpisodeSummary>,
    );
  }

  async countScored(): Promise<number> {
    const count = (status: string): Promise<number> =>
      db.episodes.where('[shelf+outcome.status]').equals([this.key, status]).count();
    return (await count('success')) + (await count('failure'));
  }

  async episode(id: number): Promise<StoredEpisode<EpisodeSummary> | undefined> {
    const [episode] = await this.between(id, id);
    return episode;
  }

  /** A page at a time, each as it stood at one moment. */
  async *episodes(): AsyncGenerator<StoredEpisode<EpisodeSummary>> {
    const ids = (await this.rows(db.episodes).primaryKeys()).map(([, id]) => id);
    for (let start = 0; start < ids.length; start += PAGE_EPISODES) {
      const page = ids.slice(start, start + PAGE_EPISODES);
      yield* await this.between(page[0] ?? 0, page.at(-1) ?? 0);
    }
  }

  async replies(): Promise<JournalEntry[]> {
    return (await this.rows(db.journal).toArray()).map(withoutKey<JournalEntry>);
  }

  /** In one transaction. Only the episodes that are `stored` already can have rows to replace. */
  async save(episodes: Packed[], stored: ReadonlySet<number> = new Set()): Promise<void> {
    const { key: shelf } = this;
    const known = episodes.filter(({ summary }) => stored.has(summary.id));
    const scored = known.filter(({ summary }) => isScored(summary.outcome));
    // Every call waits on the journal, so it is locked only when it must be.
    await db.transaction('rw', scored.length > 0 ? TABLES : [db.episodes, db.parts], async () => {
      for (const { part } of known)
        if (part?.from === 0) await this.rows(db.parts, part.episode).delete();
      for (const { summary } of scored) await this.rows(db.journal, summary.id).delete();
      await Promise.all([
        db.parts.bulkPut(episodes.flatMap(({ part }) => (part ? { ...part, shelf } : []))),
        db.episodes.bulkPut(episodes.map(({ summary }) => ({ ...summary, shelf }))),
      ]);
    });
  }

  async dropReplies(): Promise<void> {
    await this.rows(db.journal).delete();
  }

  async remember(entries: JournalEntry[]): Promise<void> {
    await db.journal.bulkPut(entries.map((entry) => ({ ...entry, shelf: this.key })));
  }

  /**
   * Every call waits for this, so it commits without first hearing back from its writes. That rules out Dexie,
   * which waits for them: if such a commit meets a full disk, Chromium never answers them.
   */
  async account(entries: JournalEntry[], meter: Meter): Promise<void> {
    const { key: shelf } = this;
    const writing = (await db.open()).backendDB().transaction(['journal', 'meters'], 'readwrite');
    for (const entry of entries) writing.objectStore('journal').put({ ...entry, shelf });
    writing.objectStore('meters').put({ ...meter, shelf });
    writing.commit();
    await new Promise((resolve, reject) => {
      writing.oncomplete = resolve;
      writing.onabort = () => reject(writing.error ?? new Error('The browser dropped a write.'));
    });
  }

  async clear(): Promise<void> {
    for (const table of TABLES) await this.rows<unknown, unknown>(table as Table).delete();
    for (const table of [db.meters, db.overviews, db.findings]) await table.delete(this.key);
  }

  /** Each is unpacked only as it is reached, so a page of large episodes stays small. */
  private async between(
    first: number,
    last: number,
  ): Promise<Iterable<StoredEpisode<EpisodeSummary>>> {
    const [summaries, parts, journal] = await db.transaction('r', TABLES, () =>
      Promise.all([
        this.rows(db.episodes, first, last).toArray(),
        this.partsBetween(first, last),
        this.rows(db.journal, first, last).toArray(),
      ]),
    );
    const eventsOf = unpacker(parts);
    return (function* (): Generator<StoredEpisode<EpisodeSummary>> {
      for (const summary of summaries) {
        yield {
          summary: withoutKey(summary),
          events: eventsOf(summary.id),
          journal: journal
            .filter(({ episode }) => episode === summary.id)
            .map(withoutKey<JournalEntry>),
        };
      }
    })();
  }

  /** The first episode may be in a part that an earlier one heads. */
  private async partsBetween(first: number, last: number): Promise<Part[]> {
    const parts = await this.rows(db.parts, first, last).toArray();
    if (parts[0]?.episode === first) return parts;
    const earlier = await this.rows(db.parts, 0, first - 1).last();
    return earlier ? [earlier, ...parts] : parts;
  }

  /** The rows of this shelf, or of some of its episodes. A list sorts after every other key. */
  private rows<Row, Key>(
    table: Table<Row, Key>,
    first?: number,
    last = first ?? Infinity,
  ): Collection<Row, Key> {
    return table.where(':id').between([this.key, first ?? 0], [this.key, last, []]);
  }
}

/** Clears the stores that were filled and never committed, by the last import or by one that crashed. */
export async function rollBackImports(): Promise<void> {
  for (const { shelf } of await db.staging.toArray()) {
    await new EpisodeStore(shelf).clear();
    await db.staging.delete(shelf);
  }
}
