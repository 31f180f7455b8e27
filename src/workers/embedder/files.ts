/** The files that sentence embeddings need, and whether this browser has them. */
import runtimeUrl from 'onnxruntime-web/ort-wasm-simd-threaded.wasm?url';
import { db } from '../../store/db';
import { MODEL_FILES, MODEL_URL } from './model';

export interface NeededFile {
  /** It changes with the content, so that a new runtime or model is never mixed with an old one. */
  key: string;
  url: string;
  bytes: number;
  sha256?: string;
}

function fromHub({ path, bytes, sha256 }: (typeof MODEL_FILES)['weights']): NeededFile {
  return { key: sha256, url: `${MODEL_URL}/${path}`, bytes, sha256 };
}

export const FILES = {
  /** Its size serves only to show progress. */
  runtime: {
    key: runtimeUrl.slice(runtimeUrl.lastIndexOf('/') + 1),
    url: new URL(runtimeUrl, import.meta.url).href,
    bytes: 14_850_000,
  },
  tokenizer: fromHub(MODEL_FILES.tokenizer),
  tokenizerConfig: fromHub(MODEL_FILES.tokenizerConfig),
  weights: fromHub(MODEL_FILES.weights),
} satisfies Record<string, NeededFile>;

export const NOT_DOWNLOADED =
  'The embedding model has not been downloaded. Download it in Settings, or turn embeddings off.';

export async function missingFiles(): Promise<NeededFile[]> {
  const stored = await db.downloads.toCollection().primaryKeys();
  return Object.values(FILES).filter(({ key }) => !stored.includes(key));
}

export async function storedBytes({ key }: NeededFile): Promise<Uint8Array> {
  const row = await db.downloads.get(key);
  if (!row) throw new Error(NOT_DOWNLOADED);
  return new Uint8Array(row.bytes);
}
