import type { TraceSet } from '../engine/traces/schema/trace';
import { db } from './db';
import { EpisodeStore } from './episodes';
import { atomically } from './runs';

export function setsToMigrate(): Promise<TraceSet[]> {
  return db.traces.filter(({ review }) => review !== undefined).toArray();
}

/**
 * Turns the reviews that database version 3 kept with their traces into runs. That needs the engine, and so
 * cannot be part of an upgrade's transaction. If it is cut short it can be repeated, since an import never
 * adds the same run twice. The caller must see to it that no import runs meanwhile.
 */
export async function migrateReviews(): Promise<void> {
  for (const set of await setsToMigrate()) {
    const { ImportTransaction } = await import('./import-transaction');
    const store = new EpisodeStore(set.shelf);
    const transaction = new ImportTransaction();
    await transaction.legacyReviews(set, await store.replies());
    await transaction.commit();
    await atomically(async () => {
      await store.dropReplies();
      await db.traces.update(set.id, { review: undefined });
    });
  }
}
