import type { TraceSummary } from '../traces/schema/episode';
import type { EpisodeSummary } from '../studies/schema/episode';
import type { EpisodeEvent } from '../core/schema/events';
import type { WholeItem } from '../studies/schema/items';
import type { JsonObject } from '../core/schema/json';
import type { KeptPlaybook } from '../playbook/schema/library';
import type { Playbook } from '../playbook/schema/playbook';
import { EMPTY_LEDGER, type JournalEntry, type Ledger, type RunContent } from './schema/run';
import type { Trace, TraceSetHeading } from '../traces/schema/trace';

export const MAX_IMPORTED_ARMS = 100;

export interface StoredEpisode<Summary = EpisodeSummary> {
  summary: Summary;
  events: EpisodeEvent[];
  /** The saved replies of an episode that may yet be continued. */
  journal: JournalEntry[];
}

/** A file as a series of JSON objects. */
export interface Source {
  name: string;
  first: JsonObject;
  /**
   * Reads from the start, perhaps only the records `mentioning` some text. An InputError from `visit`
   * comes out with the file and the line.
   */
  each(visit: (record: JsonObject) => void | Promise<void>, mentioning?: string): Promise<void>;
}

/** Where readers put what they find. None of it is visible until the whole read has succeeded. */
export interface Sink {
  episode(episode: StoredEpisode): Promise<void>;
  /** Closes a run, which takes the episodes given since the one before. */
  run(run: RunContent): Promise<void>;
  /** `journal` has a model's saved opinions of its writes. */
  trace(trace: Trace, journal?: JournalEntry[]): Promise<void>;
  /** Closes a set, which takes the traces given since the one before. */
  traceSet(heading: TraceSetHeading): Promise<void>;
  item(item: WholeItem): void;
  playbook(found: Playbook | KeptPlaybook): void;
  note(file: string, message: string): void;
}

export interface Reader {
  recognises(first: JsonObject): boolean;
  /** Whether the files of one drop make a single item. Otherwise each is read alone. */
  together: boolean;
  read(sources: Source[], sink: Sink): Promise<void>;
}

/** A stored run as writers see it. Its episodes are loaded one at a time. */
export interface RunSource<Summary extends EpisodeSummary = EpisodeSummary> {
  run: RunContent;
  summaries: Summary[];
  episodes(): AsyncIterable<StoredEpisode<Summary>>;
  /** The ledger as it stands now, which for an active run has moved on since `run` was read. */
  ledger(): Promise<Ledger>;
}

export interface TraceSource {
  heading: TraceSetHeading;
  episodes(): AsyncIterable<StoredEpisode<TraceSummary>>;
}

export type Writer<Summary extends EpisodeSummary = EpisodeSummary> = (
  source: RunSource<Summary>,
) => AsyncIterable<string>;

/** A finished run that was made elsewhere. */
export function importedRun(
  fields: Pick<RunContent, 'id' | 'study' | 'title' | 'arms' | 'planned'>,
  tokens: number,
): RunContent {
  return {
    ...fields,
    title: fields.title.slice(0, 200),
    createdAt: null,
    spec: null,
    versions: null,
    status: 'done',
    halt: null,
    ledger: { ...EMPTY_LEDGER, spent: { usd: 0, tokens } },
    keyedOrigins: [],
    activeMs: 0,
  };
}
