import { messageOf } from '../../engine/core/schema/errors';
import { FileError } from '../../engine/io/source';
import { sortFiles, type Batch } from '../../engine/studies/importing';
import type { ImportResult } from '../../engine/studies/schema/files';
import { inPlainWords } from '../../store/db';
import { rollBackImports } from '../../store/episodes';
import { ImportTransaction } from '../../store/import-transaction';

/** Only one call may be under way at a time, across tabs. `onProgress` gets a share from 0 to 1. */
export async function importFiles(
  files: File[],
  onProgress?: (share: number) => void,
): Promise<ImportResult> {
  const { batches, problems, notes } = await sortFiles(files, onProgress);
  const result: ImportResult = { imported: [], problems, notes };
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
