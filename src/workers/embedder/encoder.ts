import { Tokenizer } from '@huggingface/tokenizers';
import { env, InferenceSession, Tensor } from 'onnxruntime-web/wasm';
import { MAX_TOKENS, type MODEL_FILES } from './model';

export type Encoder = (text: string) => Promise<Float32Array>;
export type EncoderFiles = Record<'runtime' | keyof typeof MODEL_FILES, Uint8Array>;

/** More than the tokens that fit will take up, so that a long text is not tokenised in vain. */
const MAX_CHARACTERS = MAX_TOKENS * 32;

const parsed = (bytes: Uint8Array): object => JSON.parse(new TextDecoder().decode(bytes)) as object;

function row(values: number[]): Tensor {
  return new Tensor('int64', BigInt64Array.from(values, BigInt), [1, values.length]);
}

/** The mean of the tokens' vectors, at unit length. The sum points the same way. */
function pooled(states: Float32Array, tokens: number): Float32Array {
  const sum = new Float32Array(states.length / tokens);
  states.forEach((value, index) => {
    const at = index % sum.length;
    sum[at] = (sum[at] ?? 0) + value;
  });
  const length = Math.hypot(...sum);
  return sum.map((value) => value / length);
}

/** It takes one text at a time: quantisation is scaled to the batch, so neighbours would shift a vector. */
export async function loadEncoder(files: EncoderFiles): Promise<Encoder> {
  // Threads need response headers that a static host may not send.
  env.wasm.numThreads = 1;
  env.wasm.wasmBinary = files.runtime;
  const tokenizer = new Tokenizer(parsed(files.tokenizer), parsed(files.tokenizerConfig));
  const session = await InferenceSession.create(files.weights);

  return async (text) => {
    const { ids } = tokenizer.encode(text.slice(0, MAX_CHARACTERS));
    // The closing token stays.
    ids.splice(MAX_TOKENS - 1, Math.max(0, ids.length - MAX_TOKENS));
    const { last_hidden_state: states } = await session.run({
      input_ids: row(ids),
      attention_mask: row(ids.map(() => 1)),
      token_type_ids: row(ids.map(() => 0)),
    });
    return pooled(states?.data as Float32Array, ids.length);
  };
}
