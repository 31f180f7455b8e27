import { proxy } from 'comlink';
import type { EmbeddingsStatus } from '../../engine/studies/safety/schema/embeddings';
import { announced } from './changes';
import { queryWorker } from './spawn';

export const embeddings = (): Promise<EmbeddingsStatus> => queryWorker.embeddings.embeddings();

/** `onProgress` gets a share from 0 to 1. */
export async function downloadEmbeddings(
  onProgress: (share: number) => void = () => {},
): Promise<void> {
  // Progress comes by a channel of its own, and so may arrive after the end.
  let isOver = false;
  const report = proxy((share: number) => void (isOver || onProgress(share)));
  await announced(queryWorker.embeddings.downloadEmbeddings(report)).finally(() => (isOver = true));
  onProgress(1);
}

export const removeEmbeddings = (): Promise<void> =>
  announced(queryWorker.embeddings.removeEmbeddings());
