import type { EpisodeEvent } from '../core/schema/events';
import type { NoteSink } from '../io/reader';
import { EMPTY_LEDGER, type JournalEntry, type Ledger } from '../models/schema/ledger';
import type { CommonSummary } from './schema/episode';
import type { RunContent } from './schema/run';

export const MAX_IMPORTED_ARMS = 100;

export interface StoredEpisode<Summary = CommonSummary> {
  summary: Summary;
  events: EpisodeEvent[];
  /** The saved replies of an episode that may yet be continued. */
  journal: JournalEntry[];
}

export interface RunSink<Summary = CommonSummary, Run = RunContent> extends NoteSink {
  episode(episode: StoredEpisode<Summary>): Promise<void>;
  /** Closes a run, which takes the episodes given since the one before. */
  run(run: Run): Promise<void>;
}

/** A stored run as writers see it. Its episodes are loaded one at a time. */
export interface RunSource<Summary = CommonSummary, Run = RunContent> {
  run: Run;
  summaries: Summary[];
  episodes(): AsyncIterable<StoredEpisode<Summary>>;
  /** The ledger as it stands now, which for an active run has moved on since `run` was read. */
  ledger(): Promise<Ledger>;
}

export type Writer<Summary, Run = RunContent> = (
  source: RunSource<Summary, Run>,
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
