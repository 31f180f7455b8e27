/** The page's side of the workers: all that the screens may call. */
import { proxy } from 'comlink';
import { InputError } from '../../engine/core/schema/errors';
import { modelsOf, originOf } from '../../engine/models/schema/endpoints';
import { cleanKey } from '../../engine/models/schema/keys';
import type {
  CallKind,
  ConnectionTest,
  Endpoint,
  ModelSpec,
} from '../../engine/models/schema/model';
import { PROVIDERS } from '../../engine/models/schema/providers';
import type { Verification } from '../../engine/run/schema/report';
import type { ImportResult } from '../../engine/studies/schema/files';
import type { RunOverview } from '../../engine/studies/schema/run';
import type { Spec } from '../../engine/studies/schema/spec';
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
import { allKeys, forgetKey, heldKeys, holdKey, keysFor, type KeyOptions } from './keyring';
import * as library from './library';
import { queryWorker } from './spawn';
import { isPersistent, persist, storageUse } from './storage';
import { subscribe } from './subscribe';
import { superviseAll, withLiveStatus } from './supervisor';

async function importFiles(
  input: Iterable<File>,
  onProgress: (share: number) => void = () => {},
): Promise<ImportResult> {
  const files = input instanceof File ? [input] : Array.from(input ?? []);
  if (!files.every((file) => file instanceof File))
    throw new InputError('files: Expected a list of File objects.');
  const result = await queryWorker.importing.importFiles(files, proxy(onProgress));
  if (result.imported.length > 0) void persist();
  notifyEverywhere();
  return result;
}

/** With no key given, it uses the one held for the endpoint's origin. */
async function testConnection(
  target: Endpoint | ModelSpec,
  given?: string,
  kind?: CallKind,
): Promise<ConnectionTest> {
  const key = cleanKey(given ?? (await allKeys())[originOf(target)] ?? '');
  return queryWorker.providers.testConnection(target, key, kind);
}

/** Warnings about local models whose context window is too small for the spec. */
async function checkWindows(spec: Spec, options: KeyOptions): Promise<string[]> {
  if (modelsOf(spec).every(({ provider }) => PROVIDERS[provider].hosted)) return [];
  return queryWorker.queries.checkWindows(spec, await keysFor(spec, [], options));
}

/** `window.faultline`. Programs rely on it, so it only ever grows. */
export const publicApi = {
  presets: queryWorker.queries.presets,
  estimate: queryWorker.queries.estimate,
  start,
  wait,
  subscribe,
  pause,
  resume,
  retry,
  cancel,
  remove,
  branch,
  confirm,
  pending: queryWorker.verdicts.pending,
  answer,
  list: queryWorker.queries.list,
  report: queryWorker.queries.reportOfAny,
  episodes: queryWorker.queries.episodesOfAny,
  events: queryWorker.queries.eventsOfAny,
  async verify(id: string): Promise<Verification> {
    const { episodes, mismatches } = await queryWorker.queries.verify(id);
    return { episodes, mismatches };
  },
  importFiles,
  exportFile: queryWorker.exporting.exportFile,
  ...embeddings,
  ...auditApi,
  addDocument: library.addDocument,
  draftWorkflow: library.draftWorkflow,
  saveWorkflow: library.saveWorkflow,
  savePlaybook: library.savePlaybookOf,
  mergePlaybooks: library.mergePlaybook,
  consolidate: library.consolidate,
  backup: queryWorker.exporting.backup,
};

export const lab = {
  ...publicApi,
  ...library,
  ...auditQueries,
  /** Of a run. */
  episodes: queryWorker.queries.episodes,
  report: queryWorker.queries.report,
  stopImports: queryWorker.importing.stopImports,
  superviseAll,
  persist,
  isPersistent,
  storageUse,
  onChange,
  onRetry,
  run,
  overview: queryWorker.queries.overview,
  runs: async (): Promise<RunOverview[]> => (await queryWorker.listing.runs()).map(withLiveStatus),
  publishedCells: queryWorker.published.publishedCells,
  estimateChild: queryWorker.queries.estimateChild,
  draftBranch: queryWorker.runs.draftBranch,
  lastBranchStep: queryWorker.runs.lastBranchStep,
  verdictsByRun: queryWorker.confirmations.verdictsByRun,
  draftConfirmation: queryWorker.runs.draftConfirmation,
  projection: queryWorker.queries.projection,
  episode: queryWorker.queries.episode,
  episodePage: queryWorker.queries.episodePage,
  verdicts: queryWorker.verdicts.verdicts,
  verifyInDetail: queryWorker.queries.verify,
  listPrice: queryWorker.providers.listPrice,
  testConnection,
  checkWindows,
  heldKeys,
  holdKey,
  forgetKey,
  connectedModels: queryWorker.providers.connectedModels,
  connectModels: (models: ModelSpec[], { replaces = false } = {}): Promise<void> =>
    queryWorker.providers.connectModels(models, replaces).then(() => notifyEverywhere()),
  forgetModel: (model: ModelSpec): Promise<void> =>
    queryWorker.providers.forgetModel(model).then(() => notifyEverywhere()),
};
