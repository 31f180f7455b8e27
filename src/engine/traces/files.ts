import type { NoteSink } from '../io/reader';
import type { JournalEntry } from '../models/schema/ledger';
import type { TraceEpisode } from './schema/episode';
import type { Trace, TraceSetHeading } from './schema/trace';

export interface TraceSource {
  heading: TraceSetHeading;
  episodes(): AsyncIterable<TraceEpisode & { journal: JournalEntry[] }>;
}

export interface TraceSink extends NoteSink {
  /** `journal` has the replies of a review, in a file of a release where that was no run. */
  trace(trace: Trace, journal?: JournalEntry[]): Promise<void>;
  /** Closes a set, which takes the traces given since the one before. */
  traceSet(heading: TraceSetHeading): Promise<void>;
}
