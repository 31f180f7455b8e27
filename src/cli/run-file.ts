/**
 * Where a run is kept between commands. At rest it is the lossless file. While it plays, and after a kill,
 * it is the journal beside that file.
 */
import { createHash } from 'node:crypto';
import {
  createReadStream,
  createWriteStream,
  existsSync,
  renameSync,
  rmSync,
  statSync,
} from 'node:fs';
import { rename } from 'node:fs/promises';
import { sep } from 'node:path';
import { PassThrough } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { group } from 'd3';
import { InputError, messageOf } from '../engine/core/schema/errors';
import { EMPTY_LEDGER } from '../engine/models/schema/ledger';
import type { StoredEpisode } from '../engine/run/files';
import { writeArchive } from '../engine/studies/archive';
import type { EpisodeSummary } from '../engine/studies/schema/episode';
import type { AnyRun } from '../engine/studies/schema/run';
import { FileRunStore } from './file-store';
import { DISCARDING, readInto } from './inputs';
import { lock } from './lock';

export const ANOTHER_FILE = 'Choose another --out, or replace this one with --fresh.';

const journalOf = (path: string): string => `${path}.journal`;
/** A new journal has this name until its run begins, so that bad input replaces no earlier one. */
const draftJournalOf = (path: string): string => `${journalOf(path)}.new`;

function assertNamesFile(path: string): void {
  let found;
  try {
    found = statSync(path, { throwIfNoEntry: false });
  } catch (error) {
    throw new InputError(`${path} cannot be written. ${messageOf(error)}`);
  }
  const name = path.replaceAll(sep, '/').split('/').at(-1);
  if (!name || name === '.' || name === '..' || (found && !found.isFile()))
    throw new InputError(`${path} is not an ordinary file.`);
}

/** A file that is absent or empty has none, and nothing to lose. */
async function hashOfFile(path: string): Promise<string | undefined> {
  if (!statSync(path, { throwIfNoEntry: false })?.size) return undefined;
  const hash = createHash('sha256');
  try {
    for await (const chunk of createReadStream(path)) hash.update(chunk as Buffer);
  } catch (error) {
    throw new InputError(`${path} cannot be read. ${messageOf(error)}`);
  }
  return hash.digest('hex');
}

/** What a killed command left. It is refused if the file has since become one that it does not know. */
async function interruptedAt(path: string, hash?: string): Promise<FileRunStore | undefined> {
  if (!existsSync(journalOf(path))) return undefined;
  const store = await FileRunStore.open(journalOf(path));
  if (store.hasRun && (!hash || store.supersedes(hash))) return store;
  store.close();
  if (store.hasRun)
    throw new InputError(
      `${path} has changed since an interrupted command left ${journalOf(path)}. Delete the journal to go on from the file, or move the file away to go on from the journal.`,
    );
  rmSync(journalOf(path));
  return undefined;
}

async function unpack(file: string, store: FileRunStore): Promise<void> {
  const runs: AnyRun[] = [];
  /** The file is written anew from the run alone, which would lose these. */
  const others = new Set<string>();
  await readInto(
    {
      ...DISCARDING,
      traceSet: async () => void others.add('traces'),
      playbook: () => others.add('playbooks'),
      item: ({ kind }) => others.add(kind.replace(/s?$/, 's')),
      async episode({ summary, events, journal }) {
        await store.saveEpisodes([{ summary, part: { from: 0, events } }]);
        if (journal.length > 0)
          await store.saveReplies(journal, { ledger: EMPTY_LEDGER, activeMs: 0 });
      },
      run: async (run) => void runs.push(run),
    },
    [file],
  ).catch((error: unknown) => {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(`${error.message}\n${ANOTHER_FILE}`);
  });
  if (others.size > 0)
    throw new InputError(
      `${file} holds ${[...others].join(' and ')}, which writing a run there would destroy. Choose another --out. To go on with a run in it, export that run alone from the page.`,
    );
  if (!runs[0] || runs.length > 1)
    throw new InputError(`${file} does not hold one run. ${ANOTHER_FILE}`);
  await store.saveRun(runs[0]);
}

async function pack(store: FileRunStore, file: string): Promise<void> {
  const { run, summaries, journal } = await store.load();
  const replies = group(journal, ({ episode }) => episode);
  async function* episodes(): AsyncGenerator<StoredEpisode<EpisodeSummary>> {
    for (const summary of summaries)
      yield {
        summary,
        events: await store.events(summary.id),
        journal: replies.get(summary.id) ?? [],
      };
  }
  const draft = `${file}.new`;
  await pipeline(
    writeArchive([{ run, summaries, episodes, ledger: async () => run.ledger }]),
    file.endsWith('.gz') ? createGzip() : new PassThrough(),
    createWriteStream(draft, { flush: true }),
  );
  // A kill may come after the file is in place and before the journal is removed.
  const hash = await hashOfFile(draft);
  if (hash) store.supersede(hash);
  await rename(draft, file);
}

export class RunFile {
  /** Whether the journal holds anything that the lossless file does not. */
  private isAhead: boolean;

  private constructor(
    readonly path: string,
    readonly store: FileRunStore,
    /** Where the store is now. */
    private journal: string,
  ) {
    this.isAhead = store.hasRun;
  }

  /** Lends the file to the work, under a lock. Its store has no run if none was saved, or if it is `fresh`. */
  static async use<T>(
    path: string,
    fresh: boolean,
    work: (file: RunFile) => Promise<T>,
  ): Promise<T> {
    assertNamesFile(path);
    const unlock = lock(path);
    let file: RunFile | undefined;
    try {
      const [hash, draft] = [await hashOfFile(path), draftJournalOf(path)];
      rmSync(draft, { force: true });
      const interrupted = fresh ? undefined : await interruptedAt(path, hash);
      file = interrupted
        ? new RunFile(path, interrupted, journalOf(path))
        : new RunFile(path, await FileRunStore.open(draft), draft);
      if (hash && !interrupted) {
        file.store.supersede(hash);
        if (!fresh) await unpack(path, file.store);
      }
      return await work(file);
    } finally {
      file?.store.close();
      if (file?.isAhead === false) rmSync(file.journal);
      unlock();
    }
  }

  async begin(run: AnyRun): Promise<void> {
    await this.store.saveRun(run);
    renameSync(this.journal, journalOf(this.path));
    this.journal = journalOf(this.path);
    this.isAhead = true;
  }

  /** The journal may go once the lossless file has taken its place. */
  async save(): Promise<void> {
    if (this.isAhead) await pack(this.store, this.path);
    this.isAhead = false;
  }

  discard(): void {
    rmSync(this.path, { force: true });
    this.isAhead = false;
  }
}
