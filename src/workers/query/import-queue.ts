import type { ImportResult } from '../../engine/studies/schema/files';
import { IMPORT_LOCK } from '../protocol';
import * as importing from './importing';

/** Waits for any other import, in any tab. */
export function importFiles(
  files: File[],
  onProgress: (share: number) => void,
): Promise<ImportResult> {
  let shown = 0;
  const everyPercent = (share: number): void => {
    if (share - shown >= 0.01) onProgress((shown = share));
  };
  return navigator.locks.request(IMPORT_LOCK, () => importing.importFiles(files, everyPercent));
}
