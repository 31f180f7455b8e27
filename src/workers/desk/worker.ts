/** The desk: each tab's worker for queries, reports, imports and exports. */
import { expose } from 'comlink';
import type { ImportResult } from '../../engine/schema/files';
import { inPlainWords } from '../../store/db';
import { Staging } from '../../store/staging';
import * as embeddings from '../embedder/download';
import * as exporting from './exporting';
import * as importing from './importing';
import * as items from './items';
import * as playbooks from './playbooks';
import * as providers from './providers';
import * as queries from './queries';
import { playbookOf, savePlaybookOf } from './run-playbooks';
import * as runs from './runs';
import * as verdicts from './verdicts';

const IMPORT_LOCK = 'faultline-import';

async function importFiles(
  files: File[],
  onProgress: (share: number) => void,
): Promise<ImportResult> {
  let shown = 0;
  const everyPercent = (share: number): void => {
    if (share - shown >= 0.01) onProgress((shown = share));
  };
  return navigator.locks.request(IMPORT_LOCK, () => importing.importFiles(files, everyPercent));
}

const api = {
  ...queries,
  ...runs,
  ...verdicts,
  ...providers,
  ...exporting,
  ...embeddings,
  ...items,
  ...playbooks,
  playbookOf,
  savePlaybookOf,
  importFiles,
};
export type DeskApi = typeof api;

/** Any call may meet a full disk. */
function wordedPlainly([name, method]: [string, (...args: never[]) => Promise<unknown>]): [
  string,
  typeof method,
] {
  return [
    name,
    (...args) => method(...args).catch((error: unknown) => Promise.reject(inPlainWords(error))),
  ];
}
expose(Object.fromEntries(Object.entries(api).map(wordedPlainly)));

void navigator.locks.request(IMPORT_LOCK, () => Staging.sweep());
