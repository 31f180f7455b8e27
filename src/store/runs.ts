import type { RunSource } from '../engine/formats/format';
import type { Run, RunContent, RunOverview } from '../engine/schema/run';
import { InputError } from '../engine/schema/errors';
import { db } from './db';
import { Shelf } from './shelf';

export function shelfOf(run: Run): Shelf {
  return new Shelf(run.shelf);
}

export function shelved(content: RunContent, shelf: Shelf, imported: boolean): Run {
  return { ...content, shelf: shelf.key, addedAt: Date.now(), imported };
}

export async function getRun(id: string): Promise<Run> {
  const run = typeof id === 'string' ? await db.runs.get(id) : undefined;
  if (!run) throw new InputError(`There is no run "${id}" in this browser.`);
  return run;
}

/** Dexie's own `update` takes a third round trip and a deep copy, which a runner would pay at every call. */
export function updateRun(id: string, changes: Partial<Run>): Promise<void> {
  return db.transaction('rw', db.runs, async () => {
    const run = await db.runs.get(id);
    if (run) await db.runs.put({ ...run, ...changes });
  });
}

/** Newest first. */
export function allRuns(): Promise<Run[]> {
  return db.runs.orderBy('addedAt').reverse().toArray();
}

export async function withProgress(run: Run): Promise<RunOverview> {
  return { ...run, scored: await shelfOf(run).countScored() };
}

export async function sourceOf(run: Run): Promise<RunSource> {
  const shelf = shelfOf(run);
  return {
    run,
    summaries: await shelf.summaries(),
    episodes: () => shelf.episodes(),
    ledger: async () => (await getRun(run.id)).ledger,
  };
}

/** Runs the work in one transaction over all that an import can add. */
export function atomically<T>(work: () => Promise<T>): Promise<T> {
  return db.transaction(
    'rw',
    [
      db.runs,
      db.traces,
      db.tracePages,
      db.episodes,
      db.parts,
      db.journal,
      db.staging,
      db.items,
      db.contents,
      db.playbooks,
      db.revisions,
    ],
    work,
  );
}

export function deleteRun(run: Run): Promise<void> {
  return atomically(async () => {
    await shelfOf(run).clear();
    await db.runs.delete(run.id);
  });
}
