/** The desk: each tab's worker for queries, reports, imports and exports. */
import { expose } from 'comlink';
import { Brake } from '../../engine/core/brake';
import type { ReviewEnding } from '../../engine/schema/audit/review';
import type { ImportResult } from '../../engine/schema/files';
import type { Keys } from '../../engine/schema/model';
import { InputError } from '../../engine/schema/zod';
import { inPlainWords } from '../../store/db';
import { Staging } from '../../store/staging';
import * as embeddings from '../embedder/download';
import { lockOf, openChannel } from '../protocol';
import * as audit from './audit';
import { estimateReview, playReview } from './audit-review';
import * as exporting from './exporting';
import * as importing from './importing';
import * as items from './items';
import * as playbooks from './playbooks';
import * as providers from './providers';
import * as queries from './queries';
import { playbookOf, savePlaybookOf } from './run-playbooks';
import * as runs from './runs';
import * as verdicts from './verdicts';
import * as workflows from './workflows';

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

const channel = openChannel();
/** Of the reviews under way in this tab, by their set. */
const brakes = new Map<string, Brake>();
channel.listen((signal) => signal.type === 'stop' && brakes.get(signal.run)?.pull(signal.halt));

/** The lock keeps two tabs from paying for one review. */
function reviewTraces(id: string, input: unknown, keys: Keys): Promise<ReviewEnding> {
  return navigator.locks.request(lockOf(id), { ifAvailable: true }, async (lock) => {
    if (!lock) throw new InputError('A model is reviewing these traces already.');
    const brake = new Brake();
    brakes.set(id, brake);
    const onChange = (): void => channel.send({ type: 'changed', run: id });
    return playReview(id, input, { keys, brake, onChange }).finally(() => brakes.delete(id));
  });
}

const api = {
  ...audit,
  estimateReview,
  reviewTraces,
  ...queries,
  ...runs,
  ...verdicts,
  ...providers,
  ...exporting,
  ...embeddings,
  ...items,
  ...playbooks,
  ...workflows,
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
