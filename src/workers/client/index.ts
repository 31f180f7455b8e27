/** The page's side of the workers: all that the screens may call. */
import { proxy } from 'comlink';
import type { ImportResult } from '../../engine/studies/schema/files';
import { originOf } from '../../engine/models/schema/endpoints';
import type { ConnectionTest, Endpoint, ModelSpec } from '../../engine/models/schema/model';
import type { Verification } from '../../engine/run/schema/report';
import type { RunOverview } from '../../engine/studies/schema/run';
import { InputError } from '../../engine/core/schema/errors';
import { auditApi, auditQueries } from './audit';
import { notifyEverywhere, onChange, onRetry } from './changes';
import {
  answer,
  branch,
  cancel,
  confirm,
  pause,
  remove,
  resume,
  retry,
  run,
  start,
  wait,
} from './control';
import * as embeddings from './embeddings';
import { allKeys, cleanKey, forgetKey, heldKeys, holdKey } from './keyring';
import * as library from './library';
import { desk } from './spawn';
import { superviseAll, withLiveStatus } from './supervisor';

async function importFiles(
  input: Iterable<File>,
  onProgress: (share: number) => void = () => {},
): Promise<ImportResult> {
  const files = input instanceof File ? [input] : Array.from(input ?? []);
  if (!files.every((file) => file instanceof File))
    throw new InputError('files: Expected a list of File objects.');
  const result = await desk.importing.importFiles(files, proxy(onProgress));
  if (result.imported.length > 0) void navigator.storage.persist?.();
  notifyEverywhere();
  return result;
}

/** With no key given, it uses the one held for the endpoint's origin. */
async function testConnection(
  target: Endpoint | ModelSpec,
  given?: string,
): Promise<ConnectionTest> {
  const key = cleanKey(given ?? (await allKeys())[originOf(target)] ?? '');
  return desk.providers.testConnection(target, key);
}

/** `window.faultline`. Programs rely on it, so it only ever grows. */
export const publicApi = {
  presets: desk.queries.presets,
  estimate: desk.queries.estimate,
  start,
  wait,
  pause,
  resume,
  retry,
  cancel,
  remove,
  branch,
  confirm,
  pending: desk.verdicts.pending,
  answer,
  list: desk.queries.list,
  report: desk.queries.reportOfAny,
  episodes: desk.queries.episodesOfAny,
  events: desk.queries.eventsOfAny,
  async verify(id: string): Promise<Verification> {
    const { episodes, mismatches } = await desk.queries.verify(id);
    return { episodes, mismatches };
  },
  importFiles,
  exportFile: desk.exporting.exportFile,
  ...embeddings,
  ...auditApi,
  addDocument: library.addDocument,
  draftWorkflow: library.draftWorkflow,
  saveWorkflow: library.saveWorkflow,
  savePlaybook: library.savePlaybookOf,
  backup: desk.exporting.backup,
};

export const lab = {
  ...publicApi,
  ...library,
  ...auditQueries,
  /** Of a run. */
  episodes: desk.queries.episodes,
  report: desk.queries.report,
  superviseAll,
  onChange,
  onRetry,
  run,
  overview: desk.queries.overview,
  runs: async (): Promise<RunOverview[]> => (await desk.listing.runs()).map(withLiveStatus),
  confirmations: desk.queries.confirmations,
  projection: desk.queries.projection,
  episode: desk.queries.episode,
  episodePage: desk.queries.episodePage,
  verdicts: desk.verdicts.verdicts,
  verifyInDetail: desk.queries.verify,
  listPrice: desk.providers.listPrice,
  testConnection,
  heldKeys,
  holdKey,
  forgetKey,
};
