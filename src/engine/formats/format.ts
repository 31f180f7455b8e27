import type { Episode, EpisodeSummary } from '../schema/episode';
import type { JsonObject } from '../schema/json';
import type { JournalEntry, RunContent } from '../schema/run';
import type { Spec } from '../schema/spec';

export interface StoredEpisode extends Episode {
  /** The saved replies of an episode that may yet be continued. */
  journal: JournalEntry[];
}

/** A file as a series of JSON objects. */
export interface Source {
  name: string;
  first: JsonObject;
  /** Reads from the start. An InputError from `visit` comes out with the file and the line. */
  each(visit: (record: JsonObject) => void | Promise<void>): Promise<void>;
}

/** Where readers put what they find. None of it is visible until the whole read has succeeded. */
export interface Sink {
  episode(episode: StoredEpisode): Promise<void>;
  /** Closes a run, which takes the episodes given since the one before. */
  run(run: RunContent): Promise<void>;
  spec(spec: Spec): void;
  note(file: string, message: string): void;
}

export interface Reader {
  recognises(first: JsonObject): boolean;
  /** Whether the files of one drop make a single item. Otherwise each is read alone. */
  together: boolean;
  read(sources: Source[], sink: Sink): Promise<void>;
}

/** A stored run as writers see it. Its episodes are loaded one at a time. */
export interface RunSource {
  run: RunContent;
  summaries: EpisodeSummary[];
  episodes(): AsyncIterable<StoredEpisode>;
}

export type Writer = (source: RunSource) => AsyncIterable<string>;
