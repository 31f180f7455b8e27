import { InputError } from '../../engine/core/schema/errors';
import type { ImportResult } from '../../engine/studies/schema/files';
import { IMPORT_LOCK } from '../protocol';
import * as importing from './importing';

const underWay = new Set<AbortController>();

/** Nothing is kept of the files that were not yet read whole. */
export async function stopImports(): Promise<void> {
  for (const work of underWay) work.abort(new InputError('The import was stopped.'));
}

/** Waits for any other import, in any tab. */
export function importFiles(
  files: File[],
  onProgress: (share: number) => void,
): Promise<ImportResult> {
  const work = new AbortController();
  underWay.add(work);
  let shown = 0;
  const everyPercent = (share: number): void => {
    work.signal.throwIfAborted();
    if (share - shown >= 0.01) onProgress((shown = share));
  };
  return navigator.locks
    .request(IMPORT_LOCK, () => importing.importFiles(files, everyPercent))
    .finally(() => underWay.delete(work));
}
