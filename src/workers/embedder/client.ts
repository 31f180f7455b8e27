import type { Embed } from '../../engine/core/contracts';
import { spawn, type Spawned } from '../spawn';
import { missingFiles, NOT_DOWNLOADED } from './files';
import type { EmbedderApi } from './worker';
import embedderUrl from './worker?worker&url';

let embedder: Spawned<EmbedderApi> | undefined;

/** Never downloads. Its worker starts at the first call, and ends with the thread that made it. */
export const embed: Embed = async (texts) => {
  if (!embedder && (await missingFiles()).length > 0) throw new Error(NOT_DOWNLOADED);
  embedder ??= spawn<EmbedderApi>(embedderUrl, 'embedder');
  return embedder.call((api) => api.embed(texts));
};
