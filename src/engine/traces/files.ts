import type { NoteSink } from '../io/reader';
import type { JournalEntry } from '../models/schema/ledger';
import type { TraceEpisode } from './schema/episode';
import type { Trace, TraceSetHeading } from './schema/trace';

export interface TraceSource {
  heading: TraceSetHeading;
  episodes(): AsyncIterable<TraceEpisode & { journal: JournalEntry[] }>;
}

export interface TraceSink extends NoteSink {
  /** `journal` has a model's saved opinions of its writes. */
  trace(trace: Trace, journal?: JournalEntry[]): Promise<void>;
  /** Closes a set, which takes the traces given since the one before. */
  traceSet(heading: TraceSetHeading): Promise<void>;
}
