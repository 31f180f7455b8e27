import { counted, whole } from '../core/schema/words';
import { contextWindowOf } from '../models/context-window';
import type { Network } from '../models/provider';
import { modelsOf, originOf } from '../models/schema/endpoints';
import type { Keys } from '../models/schema/model';
import type { CommonSpec } from './schema/spec';
import type { Forecast } from './study';

/** States and ids take more tokens than prose does. */
const CHARACTERS_PER_TOKEN = 3;

/** A warning for each local model whose context window is too small for its arm's largest task. */
export async function windowWarnings(
  spec: CommonSpec,
  forecast: Forecast,
  keys: Keys,
  network: Network,
): Promise<string[]> {
  const warnings = spec.arms.flatMap((arm, index) =>
    modelsOf({ arms: [arm] }).map(async (model) => {
      const window = await contextWindowOf(model, keys[originOf(model)] ?? '', network);
      const needed = Math.ceil(forecast.largestCall(index) / CHARACTERS_PER_TOKEN / 100) * 100;
      return window && needed > window
        ? `${model.id} has a context window of ${counted(window, 'token')}, and the largest task needs about ${whole(needed)}. Such episodes would not be scored. Raise it (Ollama: OLLAMA_CONTEXT_LENGTH; llama.cpp: --ctx-size), or choose smaller tasks.`
        : [];
    }),
  );
  return [...new Set((await Promise.all(warnings)).flat())];
}
