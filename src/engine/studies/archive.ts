/**
 * The lossless format, for one run or a whole backup: JSON Lines. After the header come items,
 * playbooks and runs. A playbook is followed by its history. A run is its manifest, then each episode
 * with its events and saved replies, and so is a set of traces. The last line counts the lines before it, so that a file with
 * any missing is refused.
 */
import { InputError } from '../core/schema/errors';
import { episodeEvent } from '../core/schema/events';
import { canonicalJson, type JsonObject } from '../core/schema/json';
import { counted } from '../core/schema/words';
import { check } from '../core/schema/zod';
import type { Reader } from '../io/reader';
import { FileError } from '../io/source';
import { journalEntry, ledger } from '../models/schema/ledger';
import {
  checkPlaybook,
  keptPlaybook,
  revision,
  type KeptPlaybook,
} from '../playbook/schema/library';
import type { StoredEpisode } from '../run/files';
import { INTERRUPTED, isActive } from '../run/schema/status';
import type { TraceSource } from '../traces/files';
import { assertFewEnough } from '../traces/formats/reader';
import { traceOf, traceSummary, type TraceSummary } from '../traces/schema/episode';
import { traceSetHeading, type TraceSetHeading } from '../traces/schema/trace';
import type { AnyRunSource, Sink } from './files';
import { ITEM_KINDS, verifiedItem } from './items';
import { SUMMARIES, type EpisodeSummary } from './schema/episode';
import type { WholeItem } from './schema/items';
import { anyRun, type AnyRun } from './schema/run';
import { plannedEpisodes } from './schema/spec';

const FORMAT = 'faultline';
const VERSION = 1;

/** A run's content alone. A copy is not running, whatever its original is doing. */
export function portable(run: AnyRun): AnyRun {
  const content = anyRun.parse(run);
  return isActive(run) ? { ...content, status: 'paused', halt: INTERRUPTED } : content;
}

async function* episodeRecords(source: AnyRunSource | TraceSource): AsyncGenerator<object> {
  for await (const { summary, events, journal } of source.episodes()) {
    yield { episode: summary };
    for (const event of events) yield { event };
    for (const saved of journal) yield { saved };
  }
}

async function* recordsOf(source: AnyRunSource | TraceSource): AsyncGenerator<object> {
  if ('heading' in source) {
    yield { traces: source.heading };
    return yield* episodeRecords(source);
  }
  const { run, summaries } = source;
  const seeds = [...new Set(summaries.flatMap(({ task }) => ('seed' in task ? [task.seed] : [])))];
  const servedBy = [...new Set(summaries.flatMap((summary) => summary.servedBy))];
  yield { manifest: { ...portable(run), seeds, servedBy } };
  yield* episodeRecords(source);
  // It comes last, so that it has paid for every reply above.
  if (isActive(run)) yield { ledger: await source.ledger() };
}

export async function* writeArchive(
  runs: AsyncIterable<AnyRunSource | TraceSource> | (AnyRunSource | TraceSource)[],
  items: AsyncIterable<WholeItem> | WholeItem[] = [],
  playbooks: AsyncIterable<KeptPlaybook> | KeptPlaybook[] = [],
): AsyncGenerator<string> {
  let lines = 0;
  const line = (record: object): string => {
    lines++;
    return `${canonicalJson(record)}\n`;
  };
  yield line({ format: FORMAT, version: VERSION });
  for await (const { kind, content } of items) yield line({ [kind]: content });
  for await (const { history, ...playbook } of playbooks) {
    yield line({ playbook });
    for (const past of history) yield line({ revision: past });
  }
  for await (const run of runs) for await (const record of recordsOf(run)) yield line(record);
  yield line({ end: { lines } });
}

class ArchiveParser {
  isComplete = false;
  episodes = 0;
  readonly playbooks: KeptPlaybook[] = [];
  private lines = 0;
  private run: AnyRun | undefined;
  private episode: StoredEpisode<EpisodeSummary> | undefined;
  private traceSet: TraceSetHeading | undefined;
  private trace: StoredEpisode<TraceSummary> | undefined;
  private readonly seen = new Set<number>();

  constructor(private readonly sink: Sink) {}

  async take(record: JsonObject): Promise<void> {
    const before = this.lines++;
    if (before === 0) return this.checkHeader(record);
    if (this.isComplete) throw new InputError('Something follows the end of the export.');

    const itemKind = ITEM_KINDS.find((kind) => kind in record);
    if ('event' in record) {
      this.current().events.push(check(episodeEvent, record.event));
    } else if ('saved' in record) {
      this.current().journal.push(check(journalEntry, record.saved));
    } else if ('episode' in record) {
      await this.beginEpisode(record.episode);
    } else if ('manifest' in record) {
      await this.beginRun(record.manifest);
    } else if ('traces' in record) {
      await this.closeRun();
      this.traceSet = check(traceSetHeading, record.traces);
      assertFewEnough(this.traceSet.size);
    } else if ('ledger' in record && this.run) {
      this.run.ledger = check(ledger, record.ledger);
    } else if (itemKind) {
      this.sink.item(await verifiedItem(itemKind, record[itemKind]));
    } else if ('playbook' in record) {
      const { id, content } = check(keptPlaybook, record.playbook);
      this.playbooks.push({ id, content: checkPlaybook(content), history: [] });
    } else if ('revision' in record) {
      this.addRevision(record.revision);
    } else if (canonicalJson(record.end) === canonicalJson({ lines: before })) {
      await this.closeRun();
      this.isComplete = true;
    } else {
      throw new InputError(
        'end' in record
          ? 'Lines have been lost or added since the export.'
          : 'This record is not part of the format.',
      );
    }
  }

  private checkHeader({ version }: JsonObject): void {
    if (version === VERSION) return;
    if (typeof version !== 'number') throw new InputError('version: Expected a number.');
    throw new InputError(
      `The file has format version ${canonicalJson(version)}, and this Faultline reads version ${VERSION}. A newer Faultline may open it.`,
    );
  }

  private addRevision(record: unknown): void {
    const past = check(revision, record);
    const history = this.playbooks.at(-1)?.history;
    if (history?.length !== past.version - 1)
      throw new InputError('This version does not follow the one before it.');
    history.push(past);
  }

  private current(): StoredEpisode<EpisodeSummary | TraceSummary> {
    const current = this.episode ?? this.trace;
    if (!current) throw new InputError('This record belongs to no episode.');
    return current;
  }

  private async beginRun(manifest: unknown): Promise<void> {
    await this.closeRun();
    const run = portable(check(anyRun, manifest));
    if (
      run.spec &&
      (run.spec.study !== run.study ||
        run.spec.arms.length !== run.arms.length ||
        (plannedEpisodes(run.spec) ?? run.planned) !== run.planned)
    ) {
      throw new InputError("The manifest's study, arms or episode count disagree with its spec.");
    }
    this.run = run;
  }

  private async beginEpisode(record: unknown): Promise<void> {
    await this.closeEpisode();
    if (this.traceSet) return this.beginTrace(check(traceSummary, record), this.traceSet);
    const summary = check(SUMMARIES[this.run?.study ?? 'collapse'], record);
    const { id, arm } = summary;
    if (!this.run || arm >= this.run.arms.length || id >= this.run.planned) {
      throw new InputError(`Episode ${id} is not among those that the file's first line plans.`);
    }
    if (this.seen.has(id)) throw new InputError(`Episode ${id} appears twice.`);
    this.seen.add(id);
    this.episodes++;
    this.episode = { summary, events: [], journal: [] };
  }

  private beginTrace(summary: TraceSummary, { size }: TraceSetHeading): void {
    if (summary.id !== this.seen.size || summary.id >= size)
      throw new InputError(`Trace ${summary.id} is out of its place.`);
    this.seen.add(summary.id);
    this.episodes++;
    this.trace = { summary, events: [], journal: [] };
  }

  private async closeEpisode(): Promise<void> {
    if (this.episode) await this.sink.episode(this.episode);
    if (this.trace) await this.sink.trace(traceOf(this.trace), this.trace.journal);
    this.episode = this.trace = undefined;
  }

  private async closeRun(): Promise<void> {
    await this.closeEpisode();
    if (this.run) await this.sink.run(this.run);
    if (this.traceSet && this.seen.size < this.traceSet.size)
      throw new InputError('The set before this line lacks some of its traces.');
    if (this.traceSet) await this.sink.traceSet(this.traceSet);
    this.run = this.traceSet = undefined;
    this.seen.clear();
  }
}

export const archiveReader: Reader<Sink> = {
  recognises: (first) => first.format === FORMAT,
  together: false,
  async read(sources, sink) {
    for (const { name, each } of sources) {
      const parser = new ArchiveParser(sink);
      await each((record) => parser.take(record));
      if (!parser.isComplete)
        throw new FileError(name, 'The file is cut short: its closing line is missing.');
      for (const kept of parser.playbooks) sink.playbook(kept);
      sink.note(name, `Read ${counted(parser.episodes, 'episode')}.`);
    }
  },
};
