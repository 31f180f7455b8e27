/** The only code that fetches the model. */
import { bytesToHex } from '@noble/hashes/utils.js';
import { messageOf } from '../../engine/core/schema/errors';
import type { EmbeddingsStatus } from '../../engine/studies/safety/schema/embeddings';
import { db } from '../../store/db';
import { FILES, missingFiles, type NeededFile } from './files';

const LOCK = 'faultline-embeddings';
const STALL_MS = 30_000;

const sizeOf = (files: NeededFile[]): number => files.reduce((sum, { bytes }) => sum + bytes, 0);
const TOTAL_BYTES = sizeOf(Object.values(FILES));

async function fetchBytes(url: string, onBytes: (more: number) => void): Promise<ArrayBuffer> {
  const stalled = new AbortController();
  let timer: ReturnType<typeof setTimeout> | undefined;
  const keepWaiting = (): void => {
    clearTimeout(timer);
    timer = setTimeout(() => stalled.abort(), STALL_MS);
  };
  const counting = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      keepWaiting();
      onBytes(chunk.length);
      controller.enqueue(chunk);
    },
  });
  try {
    keepWaiting();
    const { signal } = stalled;
    const response = await fetch(url, { signal, cache: 'no-store', referrerPolicy: 'no-referrer' });
    if (!response.ok) throw new Error(`status ${response.status}`);
    return await new Response(response.body?.pipeThrough(counting)).arrayBuffer();
  } catch (error) {
    const cause = stalled.signal.aborted ? 'it stalled' : messageOf(error);
    throw new Error(
      `The download from ${new URL(url).host} failed (${cause}). Check the connection, and try again.`,
      { cause: error },
    );
  } finally {
    clearTimeout(timer);
  }
}

async function assertIntact({ url, sha256 }: NeededFile, bytes: ArrayBuffer): Promise<void> {
  const isIntact = sha256
    ? bytesToHex(new Uint8Array(await crypto.subtle.digest('SHA-256', bytes))) === sha256
    : WebAssembly.validate(bytes);
  if (!isIntact)
    throw new Error(
      `${new URL(url).host} sent a file other than the one expected. It was not kept.`,
    );
}

export async function embeddings(): Promise<EmbeddingsStatus> {
  return { state: (await missingFiles()).length === 0 ? 'ready' : 'absent', size: TOTAL_BYTES };
}

/** Fetches only what is missing, so a failed download goes on from its last whole file. */
export async function downloadEmbeddings(onProgress: (share: number) => void): Promise<void> {
  if (typeof WebAssembly === 'undefined')
    throw new Error('The embedding model needs WebAssembly, which this browser lacks or blocks.');
  await navigator.locks.request(LOCK, async () => {
    const current = Object.values(FILES).map(({ key }) => key);
    await db.downloads.where('key').noneOf(current).delete();
    const missing = await missingFiles();
    let [received, shown] = [TOTAL_BYTES - sizeOf(missing), 0];
    for (const file of missing) {
      const bytes = await fetchBytes(file.url, (more) => {
        const percent = Math.min(99, Math.floor((100 * (received += more)) / TOTAL_BYTES));
        if (percent > shown) onProgress((shown = percent) / 100);
      });
      await assertIntact(file, bytes);
      await db.downloads.put({ key: file.key, bytes });
    }
  });
}

export async function removeEmbeddings(): Promise<void> {
  await navigator.locks.request(LOCK, () => db.downloads.clear());
}
