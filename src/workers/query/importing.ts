import { InputError, messageOf } from '../../engine/core/schema/errors';
import { counted } from '../../engine/core/schema/words';
import type { Reader, Source } from '../../engine/io/reader';
import { FileError } from '../../engine/io/source';
import type { Sink } from '../../engine/studies/files';
import { openFile, READERS } from '../../engine/studies/formats';
import type { ImportResult } from '../../engine/studies/schema/files';
import { inPlainWords } from '../../store/db';
import { rollBackImports } from '../../store/episodes';
import { ImportTransaction } from '../../store/import-transaction';

const SUPPORTED =
  "Faultline reads agent traces (OpenAI, Anthropic, tau-bench, tau2, Inspect, OpenTelemetry); its own runs, backups, specs, playbooks, workflows and scenario sets; ACE text and Kayba skillbooks; world-model playbooks, episodes and runner logs; the paper's step and episode logs; and CSV with sc and dd columns.";

/** Files that are imported as one, whole or not at all. */
interface Batch {
  reader: Reader<Sink>;
  sources: Source[];
}

/** Only one call may be under way at a time, across tabs. `onProgress` gets a share from 0 to 1. */
export async function importFiles(
  files: File[],
  onProgress: (share: number) => void = () => {},
): Promise<ImportResult> {
  const result: ImportResult = { imported: [], problems: [], notes: [] };
  const total = files.reduce((bytes, file) => bytes + file.size, 0);
  let done = 0;

  const batches: Batch[] = [];
  for (const file of files) {
    let before = 0;
    try {
      const source = await openFile(file, {
        onBytes(read) {
          onProgress((done += read - before) / total);
          before = read;
        },
        onSkipped(lines) {
          const message = `Passed over ${counted(lines.length, 'line')} of title or comment, the first at line ${lines[0]}.`;
          result.notes.push({ file: file.name, message });
        },
      });
      const reader = source && READERS.find((candidate) => candidate.recognises(source.first));
      if (!reader)
        throw new InputError(
          file.size === 0 ? 'The file is empty.' : 'Its content was not recognised.',
        );
      const batch = batches.find((other) => reader.together && other.reader === reader);
      if (batch) batch.sources.push(source);
      else batches.push({ reader, sources: [source] });
    } catch (error) {
      result.problems.push({ file: file.name, message: `${messageOf(error)} ${SUPPORTED}` });
    }
  }

  for (const batch of batches) await importBatch(batch, result);
  return result;
}

async function importBatch({ reader, sources }: Batch, result: ImportResult): Promise<void> {
  const transaction = new ImportTransaction();
  try {
    await reader.read(sources, transaction);
    const items = await transaction.commit();
    for (const item of items)
      if (!result.imported.some(({ id }) => id === item.id)) result.imported.push(item);
    result.notes.push(...transaction.notes);
  } catch (error) {
    for (const { name: file } of sources) {
      const isBystander = error instanceof FileError && error.file !== file;
      const message = isBystander
        ? `Not imported, because it belongs with ${error.file}.`
        : messageOf(inPlainWords(error));
      result.problems.push({ file, message });
    }
  } finally {
    await rollBackImports();
  }
}
