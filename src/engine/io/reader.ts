import type { JsonObject } from '../core/schema/json';

/** A file as a series of JSON objects. */
export interface Source {
  name: string;
  first: JsonObject;
  /** Of a table: each column's heading as it was written. */
  headings?: Record<string, string>;
  /**
   * Reads from the start, perhaps only the records `mentioning` some text. An InputError from `visit`
   * comes out with the file and the line.
   */
  each(visit: (record: JsonObject) => void | Promise<void>, mentioning?: string): Promise<void>;
}

/** Where a reader puts what it finds. None of it is visible until the whole read has succeeded. */
export interface NoteSink {
  note(file: string, message: string): void;
}

export interface ItemSink<Kind extends string, Content> extends NoteSink {
  item(item: { kind: Kind; content: Content }): void;
}

export interface Reader<Sink extends NoteSink> {
  recognises(first: JsonObject): boolean;
  /** Whether the files of one drop make a single item. Otherwise each is read alone. */
  together: boolean;
  read(sources: Source[], sink: Sink): Promise<void>;
}
