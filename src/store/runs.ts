import { InputError } from '../engine/core/schema/errors';
import type { AnyRunSource } from '../engine/studies/files';
import type { AnyRun, Run, RunOverview } from '../engine/studies/schema/run';
import { db, type Meter } from './db';
import { EpisodeStore } from './episodes';

export function episodeStoreOf(run: Run): EpisodeStore {
  return new EpisodeStore(run.shelf);
}

export function rowOf(content: AnyRun, shelf: EpisodeStore, imported: boolean): Run {
  return { ...content, shelf: shelf.key, addedAt: Date.now(), imported };
}

async function metered(row: Run): Promise<Run> {
  return { ...row, ...(await db.meters.get(row.shelf)) };
}

export async function findRun(id: string): Promise<Run | undefined> {
  const row = typeof id === 'string' ? await db.runs.get(id) : undefined;
  return row && metered(row);
}

export async function getRun(id: string): Promise<Run> {
  const run = await findRun(id);
  if (!run) throw new InputError(`There is no run "${id}" in this browser.`);
  return run;
}

export async function updateRun(
  id: string,
  changes: Partial<Omit<Run, keyof Meter>>,
): Promise<void> {
  await db.runs.where({ id }).modify((run) => void Object.assign(run, changes));
}

/** Newest first. */
export async function allRuns(): Promise<Run[]> {
  return Promise.all((await db.runs.orderBy('addedAt').reverse().toArray()).map(metered));
}

export async function withProgress(run: Run): Promise<RunOverview> {
  return { ...run, scored: await episodeStoreOf(run).countScored() };
}

export async function sourceOf(run: Run): Promise<AnyRunSource> {
  const shelf = episodeStoreOf(run);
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
      db.meters,
      db.overviews,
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
    await episodeStoreOf(run).clear();
    await db.runs.delete(run.id);
  });
}
