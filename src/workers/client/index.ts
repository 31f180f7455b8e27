/** The page's side of the workers: all that the screens may call. */
import { proxy } from 'comlink';
import type { FileFormat, ImportResult } from '../../engine/schema/files';
import type { SequenceChoice } from '../../engine/schema/library';
import {
  originOf,
  type ConnectionTest,
  type Endpoint,
  type ModelSpec,
} from '../../engine/schema/model';
import type { Verification } from '../../engine/schema/report';
import type { RunOverview } from '../../engine/schema/run';
import { InputError } from '../../engine/schema/zod';
import type { EpisodeFilter } from '../desk/queries';
import type { VerdictFilter } from '../desk/verdicts';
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
import * as items from './items';
import { allKeys, cleanKey, forgetKey, heldKeys, holdKey } from './keyring';
import * as playbooks from './playbooks';
import { desk } from './spawn';
import { superviseAll, withLiveStatus } from './supervisor';
import * as workflows from './workflows';

async function importFiles(
  input: Iterable<File>,
  onProgress: (share: number) => void = () => {},
): Promise<ImportResult> {
  const files = input instanceof File ? [input] : Array.from(input ?? []);
  if (!files.every((file) => file instanceof File))
    throw new InputError('files: Expected a list of File objects.');
  const result = await desk((api) => api.importFiles(files, proxy(onProgress)));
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
  return desk((api) => api.testConnection(target, key));
}

/** `window.faultline`. Programs rely on it, so it only ever grows. */
export const publicApi = {
  presets: () => desk((api) => api.presets()),
  estimate: (spec: unknown) => desk((api) => api.estimate(spec)),
  start,
  wait,
  pause,
  resume,
  retry,
  cancel,
  remove,
  branch,
  confirm,
  pending: (id: string) => desk((api) => api.pending(id)),
  answer,
  list: () => desk((api) => api.list()),
  report: (id: string, options?: { target?: number }) =>
    desk((api) => api.reportOfAny(id, options)),
  episodes: (id: string) => desk((api) => api.episodesOfAny(id)),
  events: (id: string, episode: number) => desk((api) => api.eventsOfAny(id, episode)),
  async verify(id: string): Promise<Verification> {
    const { episodes, mismatches } = await desk((api) => api.verify(id));
    return { episodes, mismatches };
  },
  importFiles,
  exportFile: (id: string, format?: FileFormat, choice?: SequenceChoice) =>
    desk((api) => api.exportFile(id, format, choice)),
  ...embeddings,
  ...auditApi,
  addDocument: items.addDocument,
  draftWorkflow: workflows.draftWorkflow,
  saveWorkflow: workflows.saveWorkflow,
  savePlaybook: playbooks.savePlaybookOf,
  backup: () => desk((api) => api.backup()),
};

export const lab = {
  ...publicApi,
  ...items,
  ...playbooks,
  ...auditQueries,
  ...workflows,
  /** Of a run. */
  episodes: (id: string) => desk((api) => api.episodes(id)),
  report: (id: string, options?: { target?: number }) => desk((api) => api.report(id, options)),
  superviseAll,
  onChange,
  onRetry,
  run,
  overview: (id: string, options?: { target?: number }) => desk((api) => api.overview(id, options)),
  runs: async (): Promise<RunOverview[]> => (await desk((api) => api.runs())).map(withLiveStatus),
  confirmations: (id: string) => desk((api) => api.confirmations(id)),
  savedSpecs: () => desk((api) => api.savedSpecs()),
  projection: (id: string) => desk((api) => api.projection(id)),
  episode: (id: string, episode: number) => desk((api) => api.episode(id, episode)),
  episodePage: (id: string, filter: EpisodeFilter, offset: number, size: number) =>
    desk((api) => api.episodePage(id, filter, offset, size)),
  verdicts: (id: string, filter: VerdictFilter, offset: number, size: number) =>
    desk((api) => api.verdicts(id, filter, offset, size)),
  verifyInDetail: (id: string) => desk((api) => api.verify(id)),
  listPrice: (model: Pick<ModelSpec, 'provider' | 'id'>) => desk((api) => api.listPrice(model)),
  testConnection,
  heldKeys,
  holdKey,
  forgetKey,
};
