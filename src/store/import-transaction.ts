import { canonicalJson, sameJson } from '../engine/core/schema/json';
import type { JournalEntry } from '../engine/models/schema/ledger';
import type { KeptPlaybook } from '../engine/playbook/schema/library';
import type { Playbook } from '../engine/playbook/schema/playbook';
import type { StoredEpisode } from '../engine/run/files';
import { mergeConfirmations } from '../engine/run/schema/merge-confirmations';
import { portable } from '../engine/studies/archive';
import type { Sink } from '../engine/studies/files';
import type { EpisodeSummary } from '../engine/studies/schema/episode';
import type { FileMessage, ImportedItem } from '../engine/studies/schema/files';
import type { WholeItem } from '../engine/studies/schema/items';
import type { AnyRun, Run } from '../engine/studies/schema/run';
import { TraceIntake } from '../engine/traces/intake';
import { contentIdOf } from '../engine/traces/schema/ids';
import type { Trace, TraceSet, TraceSetHeading } from '../engine/traces/schema/trace';
import { db } from './db';
import { EpisodeStore } from './episodes';
import { placeItems } from './items';
import { pack, type Packed } from './parts';
import { placePlaybook } from './playbooks';
import { atomically, episodeStoreOf, findRun, rowOf, updateRun } from './runs';
import { hasTraceSet, traceIn } from './traces';

const BATCH_EPISODES = 200;

async function holdSame(a: Run, b: Run): Promise<boolean> {
  const same = (x: unknown, y: unknown): boolean => canonicalJson(x) === canonicalJson(y);
  const [ours, theirs] = [episodeStoreOf(a), episodeStoreOf(b)];
  const own = (run: Run): object => ({ ...portable(run), id: '', title: '', confirmations: [] });
  if (!same(own(a), own(b))) return false;
  if (!same(await ours.summaries(), await theirs.summaries())) return false;
  for await (const episode of ours.episodes()) {
    if (!same(episode, await theirs.episode(episode.summary.id))) return false;
  }
  return true;
}

const ADDITIONS = ['corrections', 'expectations', 'marks', 'rules', 'extras'] as const;

const bringsNothingTo = (holder: TraceSet, set: TraceSet): boolean =>
  ADDITIONS.every((name) =>
    [holder[name], undefined, {}].some((same) => sameJson(same, set[name])),
  );

/** A set that brings keys, marks, corrections or rules of its own stands beside one with the same traces. */
async function placeTraceSet(set: TraceSet): Promise<ImportedItem> {
  for (let copy = 1; ; copy++) {
    const id = copy === 1 ? set.id : `${set.id}-${copy}`;
    const holder = await db.traces.get(id);
    if (!holder) {
      await db.traces.add({ ...set, id });
      await db.staging.delete(set.shelf);
    }
    if (!holder || bringsNothingTo(holder, set))
      return { id, kind: 'traces', title: (holder ?? set).title, isNew: !holder };
  }
}

/**
 * Makes an import whole or nothing, at any size. Episodes go to stores that no run names, and one
 * last transaction names them. The caller must see to it that only one import runs at a time.
 */
export class ImportTransaction implements Sink {
  readonly notes: FileMessage[] = [];
  private readonly runs: Run[] = [];
  private readonly traceSets: TraceSet[] = [];
  private intake = new TraceIntake();
  private readonly items: WholeItem[] = [];
  private readonly playbooks: (Playbook | KeptPlaybook)[] = [];
  private store = new EpisodeStore(crypto.randomUUID());
  private batch: Packed[] = [];
  private replies: JournalEntry[] = [];
  private legacyReplies: JournalEntry[] = [];

  async episode({ summary, events, journal }: StoredEpisode<EpisodeSummary>): Promise<void> {
    this.batch.push(...(await pack([{ summary, part: { from: 0, events } }])));
    for (const entry of journal) this.replies.push({ ...entry, episode: summary.id });
    if (this.batch.length >= BATCH_EPISODES) await this.flush();
  }

  async run(content: AnyRun): Promise<void> {
    await this.flush();
    this.runs.push(rowOf(content, this.store, true));
    this.store = new EpisodeStore(crypto.randomUUID());
  }

  async trace(trace: Trace, journal: JournalEntry[] = []): Promise<void> {
    for (const entry of journal) this.legacyReplies.push({ ...entry, episode: this.intake.size });
    this.intake.add(trace);
    if (this.intake.isPageFull) await this.flush();
  }

  async traceSet(heading: TraceSetHeading): Promise<void> {
    await this.flush();
    const content = await this.intake.close(heading);
    const set = { ...content, shelf: this.store.key, addedAt: Date.now() };
    const { review, ...current } = set;
    this.traceSets.push(current);
    [this.store, this.intake] = [new EpisodeStore(crypto.randomUUID()), new TraceIntake()];
    await this.legacyReviews(set, this.legacyReplies.splice(0));
  }

  /** Adds as runs the reviews that an earlier release kept with a set. */
  async legacyReviews(set: TraceSet, journal: JournalEntry[]): Promise<void> {
    if (!set.review) return;
    const { convertReviews } = await import('../engine/studies/audit/review/legacy');
    await convertReviews({ set, journal, loadTrace: (number) => traceIn(set, number) }, this);
  }

  item(item: WholeItem): void {
    this.items.push(item);
  }

  playbook(found: Playbook | KeptPlaybook): void {
    this.playbooks.push(found);
  }

  note(file: string, message: string): void {
    this.notes.push({ file, message });
  }

  async commit(): Promise<ImportedItem[]> {
    const items: ImportedItem[] = [];
    const added = new Map<string, Run>();
    const sets = new Set(this.traceSets.map(({ id }) => id));
    const verdicts: Pick<Run, 'id' | 'confirmations'>[] = [];
    for (const run of this.runs) {
      const item = await this.place(await this.relinked(run), added);
      if (!item.isNew && run.confirmations) verdicts.push({ ...run, id: item.id });
      // A review that comes with its traces is told of as a part of them.
      if (!sets.has(run.review?.traces ?? '')) items.push(item);
    }
    const newlyReviewed = new Set([...added.values()].map(({ review }) => review?.traces));
    await atomically(async () => {
      await db.runs.bulkAdd([...added.values()]);
      await db.staging.bulkDelete([...added.values()].map(({ shelf }) => shelf));
      // A run that is here already may have been tested elsewhere since.
      for (const { id, confirmations } of verdicts) {
        const known = (await findRun(id))?.confirmations;
        await updateRun(id, { confirmations: mergeConfirmations(known, confirmations) });
      }
      for (const set of this.traceSets) {
        const item = await placeTraceSet(set);
        items.push({ ...item, isNew: item.isNew || newlyReviewed.has(set.id) });
      }
      for (const found of this.playbooks) items.push(await placePlaybook(found));
      for (const placed of await placeItems(this.items)) items.push(placed);
    });
    return items;
  }

  /** A test of a copy, such as `traces-…-2`, follows that set where it arrives alone, and so is no copy. */
  private async relinked(run: Run): Promise<Run> {
    const { spec } = run;
    if (spec?.study !== 'decisions' || (await hasTraceSet(spec.traces))) return run;
    const traces = contentIdOf(spec.traces);
    const copies = this.traceSets.filter(({ id }) => id === traces);
    return copies.length === 1 ? { ...run, spec: { ...spec, traces } } : run;
  }

  /** A run keeps its id. If another run has it, the newcomer stands beside that one, never over it. */
  private async place(run: Run, added: Map<string, Run>): Promise<ImportedItem> {
    for (let copy = 1; ; copy++) {
      const id = copy === 1 ? run.id : `${run.id.slice(0, 90)}-${copy}`;
      const holder = added.get(id) ?? (await findRun(id));
      if (!holder) added.set(id, { ...run, id });
      if (!holder || (await holdSame(run, holder)))
        return { id, kind: 'run', title: run.title, isNew: !holder };
    }
  }

  private async flush(): Promise<void> {
    await db.staging.put({ shelf: this.store.key });
    const page = this.intake.takePage();
    if (page) await db.tracePages.put({ ...page, shelf: this.store.key });
    await this.store.save(this.batch);
    await this.store.remember(this.replies);
    [this.batch, this.replies] = [[], []];
  }
}
