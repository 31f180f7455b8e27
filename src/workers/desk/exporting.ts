import { writeRun } from '../../engine/formats';
import { writeArchive } from '../../engine/formats/archive';
import type { RunSource } from '../../engine/formats/format';
import { EXPORT_FORMATS, type ExportFormat } from '../../engine/schema/files';
import { specText } from '../../engine/schema/spec';
import { InputError } from '../../engine/schema/zod';
import { db } from '../../store/db';
import { allRuns, getRun, sourceOf } from '../../store/runs';

const PIECE_CHARACTERS = 1_000_000;

async function* inPieces(texts: AsyncIterable<string> | string[]): AsyncGenerator<string, void> {
  let piece = '';
  for await (const text of texts) {
    piece += text;
    if (piece.length < PIECE_CHARACTERS) continue;
    yield piece;
    piece = '';
  }
  yield piece;
}

/** Streams into a blob, so that a large export is never one string in memory. */
async function fileOf(
  name: string,
  format: ExportFormat,
  texts: AsyncIterable<string> | string[],
): Promise<File> {
  const { suffix, type } = EXPORT_FORMATS[format];
  const pieces = inPieces(texts);
  // A response hides why its stream failed.
  let failure: unknown;
  const bytes = new ReadableStream<Uint8Array<ArrayBuffer>>({
    async pull(controller) {
      const next = await pieces.next().catch((error: unknown) => Promise.reject((failure = error)));
      if (next.done) controller.close();
      else controller.enqueue(new TextEncoder().encode(next.value));
    },
  });
  const body = format === 'run-gz' ? bytes.pipeThrough(new CompressionStream('gzip')) : bytes;
  const blob = await new Response(body)
    .blob()
    .catch((error: unknown) => Promise.reject(failure ?? error));
  return new File([blob], name + suffix, { type });
}

export async function exportFile(id: string, format?: ExportFormat): Promise<File> {
  if (format !== undefined && !Object.hasOwn(EXPORT_FORMATS, format)) {
    throw new InputError(`format: Expected one of ${Object.keys(EXPORT_FORMATS).join(', ')}.`);
  }
  const saved = await db.specs.get(String(id));
  if (saved && (format ?? 'spec') === 'spec') return fileOf(id, 'spec', [specText(saved.spec)]);
  return fileOf(id, format ?? 'run', writeRun(await sourceOf(await getRun(id)), format ?? 'run'));
}

/** Every run and saved spec, and no key. */
export async function backup(): Promise<File> {
  async function* sources(): AsyncGenerator<RunSource> {
    for (const run of (await allRuns()).reverse()) yield sourceOf(run);
  }
  const specs = (await db.specs.toArray()).map(({ spec }) => spec);
  const day = new Date().toISOString().slice(0, 10);
  return fileOf(`backup-${day}`, 'run-gz', writeArchive(sources(), specs));
}
