/** Turns texts into vectors, from stored files alone. */
import { expose } from 'comlink';
import { loadEncoder, type Encoder } from './encoder';
import { FILES, storedBytes } from './files';

let encoder: Encoder | undefined;
/** The episodes of a run meet the same texts again and again. */
const known = new Map<string, Float32Array>();
let queue: Promise<unknown> = Promise.resolve();

async function encodeAll(texts: string[]): Promise<Float32Array[]> {
  encoder ??= await loadEncoder({
    runtime: await storedBytes(FILES.runtime),
    tokenizer: await storedBytes(FILES.tokenizer),
    tokenizerConfig: await storedBytes(FILES.tokenizerConfig),
    weights: await storedBytes(FILES.weights),
  });
  const vectors: Float32Array[] = [];
  for (const text of texts) {
    const vector = known.get(text) ?? (await encoder(text));
    known.set(text, vector);
    vectors.push(vector);
  }
  return vectors;
}

/** Calls take turns, since the model is loaded once and runs one input at a time. */
function embed(texts: string[]): Promise<Float32Array[]> {
  const vectors = queue.then(() => encodeAll(texts));
  queue = vectors.catch(() => undefined);
  return vectors;
}

const api = { embed };
export type EmbedderApi = typeof api;
expose(api);
