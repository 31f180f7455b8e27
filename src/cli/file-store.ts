/**
 * A run in one file that only ever grows, a line of JSON for each write. A kill can tear only the last
 * line, which is dropped when the file is next opened.
 */
import {
  closeSync,
  constants,
  createReadStream,
  fstatSync,
  ftruncateSync,
  openSync,
  readSync,
  writeSync,
} from 'node:fs';
import { createInterface } from 'node:readline';
import { promisify } from 'node:util';
import { deflateRaw, inflateRawSync } from 'node:zlib';
import { entryOf } from '../engine/core/maps';
import { InputError, messageOf } from '../engine/core/schema/errors';
import type { EpisodeEvent } from '../engine/core/schema/events';
import { sameJson } from '../engine/core/schema/json';
import { isScored } from '../engine/core/schema/outcome';
import { keyText, type JournalEntry } from '../engine/models/schema/ledger';
import type { Meter } from '../engine/run/schema/run';
import {
  DiskFullError,
  type EpisodeUpdate,
  type RunChanges,
  type RunStore,
  type SavedRun,
} from '../engine/run/store';
import type { EpisodeSummary } from '../engine/studies/schema/episode';
import type { AnyRun } from '../engine/studies/schema/run';

const HEADER = { format: 'faultline-journal', version: 1 };

/** `events` are deflated JSON, in base64. */
type Entry =
  | typeof HEADER
  | { supersedes: string }
  | { run: AnyRun }
  | { changes: RunChanges }
  | { replies: JournalEntry[]; meter: Meter }
  | { episodes: { summary: EpisodeSummary; part?: { from: number; events: string } }[] };

interface Span {
  offset: number;
  length: number;
}

const deflate = promisify(deflateRaw);

export class FileRunStore implements RunStore<AnyRun, EpisodeSummary> {
  private run: AnyRun | undefined;
  private readonly summaries = new Map<number, EpisodeSummary>();
  /** By episode, and then by key. */
  private readonly replies = new Map<number, Map<string, JournalEntry>>();
  /** Events stay on disk. This has the lines that hold each episode's parts. */
  private readonly parts = new Map<number, Span[]>();
  private readonly superseded = new Set<string>();
  private lastRead: { offset: number; entry: Entry } | undefined;
  private size = 0;

  private constructor(private readonly file: number) {}

  /** Makes the file if there is none. The caller sees to it that nobody else has it open. */
  static async open(path: string): Promise<FileRunStore> {
    const store = new FileRunStore(openSync(path, constants.O_RDWR | constants.O_CREAT));
    const { size } = fstatSync(store.file);
    try {
      for await (const line of createInterface({ input: createReadStream(path) })) {
        const length = Buffer.byteLength(line) + 1;
        if (store.size + length > size) break;
        store.apply(JSON.parse(line) as Entry, length);
      }
    } catch (error) {
      store.close();
      throw new InputError(`${path} cannot be read past byte ${store.size}. ${messageOf(error)}`);
    }
    ftruncateSync(store.file, store.size);
    if (store.size === 0) store.append(HEADER);
    return store;
  }

  /** False until a run has been saved, which an import does last. */
  get hasRun(): boolean {
    return this.run !== undefined;
  }

  /** Records that the lossless file with this hash may be replaced by what is saved here. */
  supersede(hash: string): void {
    this.append({ supersedes: hash });
  }

  supersedes(hash: string): boolean {
    return this.superseded.has(hash);
  }

  async load(): Promise<SavedRun<AnyRun, EpisodeSummary>> {
    if (!this.run) throw new Error('No run has been saved here.');
    return {
      run: this.run,
      summaries: [...this.summaries.values()].sort((a, b) => a.id - b.id),
      journal: [...this.replies.values()].flatMap((own) => [...own.values()]),
    };
  }

  async events(episode: number): Promise<EpisodeEvent[]> {
    return (this.parts.get(episode) ?? []).flatMap((span) => {
      const entry = this.read(span);
      const { part } =
        ('episodes' in entry && entry.episodes.find(({ summary }) => summary.id === episode)) || {};
      return part
        ? (JSON.parse(String(inflateRawSync(Buffer.from(part.events, 'base64')))) as EpisodeEvent[])
        : [];
    });
  }

  async saveRun(run: AnyRun): Promise<void> {
    this.append({ run });
  }

  async saveReplies(replies: JournalEntry[], meter: Meter): Promise<void> {
    this.append({ replies, meter });
  }

  async saveEpisodes(updates: EpisodeUpdate<EpisodeSummary>[]): Promise<void> {
    const episodes = updates.map(async ({ summary, part }) => ({
      summary,
      part: part && {
        ...part,
        events: (await deflate(JSON.stringify(part.events))).toString('base64'),
      },
    }));
    this.append({ episodes: await Promise.all(episodes) });
  }

  async update(changes: RunChanges): Promise<void> {
    this.append({ changes });
  }

  close(): void {
    closeSync(this.file);
  }

  /** Synchronous, since every model call waits for one and no two may interleave. */
  private append(entry: Entry): void {
    const line = Buffer.from(`${JSON.stringify(entry)}\n`);
    try {
      for (let done = 0; done < line.length;)
        done += writeSync(this.file, line, done, line.length - done, this.size + done);
    } catch (error) {
      ftruncateSync(this.file, this.size);
      const { code, message } = error as NodeJS.ErrnoException;
      throw code === 'ENOSPC' || code === 'EDQUOT' ? new DiskFullError(message) : error;
    }
    this.apply(entry, line.length);
  }

  private apply(entry: Entry, length: number): void {
    const span = { offset: this.size, length };
    if (span.offset === 0 && !sameJson(entry, HEADER))
      throw new Error('It is not a journal that this version of Faultline can read.');
    this.size += length;
    if ('supersedes' in entry) this.superseded.add(entry.supersedes);
    if ('run' in entry) this.run = entry.run;
    if ('changes' in entry) this.run &&= { ...this.run, ...entry.changes };
    if ('replies' in entry) {
      this.run &&= { ...this.run, ...entry.meter };
      for (const reply of entry.replies)
        entryOf(this.replies, reply.episode, new Map()).set(keyText(reply), reply);
    }
    if (!('episodes' in entry)) return;
    for (const { summary, part } of entry.episodes) {
      this.summaries.set(summary.id, summary);
      if (part?.from === 0) this.parts.delete(summary.id);
      if (part) entryOf(this.parts, summary.id, []).push(span);
      if (isScored(summary.outcome)) this.replies.delete(summary.id);
    }
  }

  /** Many episodes may share a line, and they are mostly read in order. */
  private read({ offset, length }: Span): Entry {
    if (this.lastRead?.offset !== offset) {
      const line = Buffer.alloc(length);
      readSync(this.file, line, 0, length, offset);
      this.lastRead = { offset, entry: JSON.parse(String(line)) as Entry };
    }
    return this.lastRead.entry;
  }
}
