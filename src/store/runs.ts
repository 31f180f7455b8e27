import { InputError } from '../engine/core/schema/errors';
import { sameJson } from '../engine/core/schema/json';
import type { Meter } from '../engine/run/schema/run';
import { isActive } from '../engine/run/schema/status';
import type { AnyRunSource } from '../engine/studies/files';
import type { AnyRun, Run, RunOverview } from '../engine/studies/schema/run';
import { db } from './db';
import { EpisodeStore } from './episodes';

export function episodeStoreOf(run: Run): EpisodeStore {
  return new EpisodeStore(run.shelf);
}

export function rowOf(content: AnyRun, store: EpisodeStore, imported: boolean): Run {
  return { ...content, shelf: store.key, addedAt: Date.now(), imported };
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

/** The runs that test the operating points of any of these. */
export function confirmationsOf(ids: string[]): Promise<Run[]> {
  return db.runs.filter(({ confirms }) => ids.includes(confirms?.run ?? '')).toArray();
}

const uncapped = (spec: Run['spec']): object => ({ ...spec, budgetUsd: 0, budgetTokens: 0 });

/** The same run as it was exported at other moments, each imported beside it. */
export async function copiesOf({ id, createdAt, spec }: Run): Promise<Run[]> {
  if (!createdAt || !spec) return [];
  const twins = await db.runs.filter((run) => run.createdAt === createdAt).toArray();
  return twins.filter((run) => run.id !== id && sameJson(uncapped(run.spec), uncapped(spec)));
}

export async function withProgress(run: Run): Promise<RunOverview> {
  return { ...run, scored: await episodeStoreOf(run).countScored() };
}

/** Reading a run takes many transactions, and a deletion between them would look like fewer episodes. */
async function assertStillStored({ id, shelf, title }: Run): Promise<Run> {
  const now = await findRun(id);
  if (now?.shelf !== shelf) throw new InputError(`"${title}" was deleted while it was being read.`);
  return now;
}

/** Gives what the work makes of a run, unless that is deleted meanwhile. */
export async function readRun<T>(id: string, work: (run: Run) => Promise<T>): Promise<T> {
  const run = await getRun(id);
  const result = await work(run);
  await assertStillStored(run);
  return result;
}

/**
 * Ends the export of a run. One that was active is exported as paused, with a ledger that is read last. One
 * that was at rest is exported as it stood, so it must not have gone on.
 */
export async function assertExportedWhole(run: Run): Promise<void> {
  const now = await assertStillStored(run);
  if (!isActive(run) && !sameJson(now, run))
    throw new InputError(`"${run.title}" changed while it was being exported. Export it again.`);
}

export async function sourceOf(run: Run): Promise<AnyRunSource> {
  const store = episodeStoreOf(run);
  return {
    run,
    summaries: await store.summaries(),
    episodes: () => store.episodes(),
    ledger: async () => (await assertStillStored(run)).ledger,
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
      db.findings,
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
