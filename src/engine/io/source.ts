import { InputError, messageOf } from '../core/schema/errors';
import type { JsonObject } from '../core/schema/json';
import { parsePythonJson } from './python-json';
import type { Source } from './reader';
import { LIST_END, Splitter } from './splitter';
import { textOf } from './text';

/** An InputError that knows which of a drop's files it is about. */
export class FileError extends InputError {
  constructor(
    readonly file: string,
    message: string,
  ) {
    super(message);
  }

  /** Any other error is a bug or a full disk, and passes unchanged. */
  static from(file: File, error: unknown): unknown {
    return error instanceof InputError ? new FileError(file.name, error.message) : error;
  }
}

/** Puts the line into any InputError from the work. A record of several lines is named by its first. */
export async function atLine<T>(
  line: number,
  work: () => Promise<T>,
  spansLines = false,
): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(
      `${spansLines ? `The record that starts on line ${line}` : `Line ${line}`}: ${error.message}`,
    );
  }
}

const LONG_SEED = /("(?:task_)?seed"\s*:\s*)(-?\d{16,})(?=\s*[,}])/;

/** A seed past the safe integers becomes text, even where a double happens to hold it. */
export function parseRecord(source: string): JsonObject {
  const text = source.replace(LONG_SEED, (whole, name: string, digits: string) =>
    Number.isSafeInteger(Number(digits)) ? whole : `${name}"${digits}"`,
  );
  try {
    return parsePythonJson(text) as JsonObject;
  } catch (error) {
    throw new InputError(
      `This is not valid JSON (${messageOf(error).replace(/ at position.*/, '')}).`,
    );
  }
}

export interface Listener {
  onBytes(read: number): void;
  onSkipped(lines: number[]): void;
}

/** Visits each record until `visit` says to stop. */
async function scan(
  file: File,
  splitter: Splitter,
  visit: (record: JsonObject) => Promise<'stop' | 'more'>,
  listener?: Listener,
  mentioning = '',
): Promise<void> {
  try {
    for await (const chunk of textOf(file, (read) => listener?.onBytes(read))) {
      for (const { line, text } of splitter.feed(chunk)) {
        if (!text.includes(mentioning)) continue;
        const read = (): Promise<'stop' | 'more'> => visit(text ? parseRecord(text) : LIST_END);
        if ((await atLine(line, read, text.includes('\n'))) === 'stop') return;
      }
    }
    splitter.end();
  } catch (error) {
    throw FileError.from(file, error);
  }
  if (splitter.skipped.length > 0) listener?.onSkipped(splitter.skipped);
}

/** Reads no further than it must. `longLists` is the splitter's. */
export async function firstRecords(
  file: File,
  count: number,
  longLists?: string[],
): Promise<JsonObject[]> {
  const found: JsonObject[] = [];
  await scan(file, new Splitter(longLists), async (record) =>
    record !== LIST_END && found.push(record) === count ? 'stop' : 'more',
  );
  return found;
}

export function sourceOf(
  file: File,
  first: JsonObject,
  listener: Listener,
  longLists?: string[],
): Source {
  const each: Source['each'] = (visit, mentioning) =>
    scan(
      file,
      new Splitter(longLists),
      async (record) => {
        await visit(record);
        return 'more';
      },
      mentioning ? undefined : listener,
      mentioning,
    );
  return { name: file.name, first, each };
}

/** Reads just far enough to tell what a file is. Null when it holds no JSON object. */
export async function openSource(file: File, listener: Listener): Promise<Source | null> {
  const [first] = await firstRecords(file, 1);
  return first ? sourceOf(file, first, listener) : null;
}
