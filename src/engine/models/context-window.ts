/** How many tokens a local server has room for. Past that, Ollama drops context and says nothing. */
import { z } from '../core/schema/zod';
import type { Network } from './provider';
import { originOf } from './schema/endpoints';
import type { ModelSpec } from './schema/model';
import { PROVIDERS } from './schema/providers';
import { transportTo } from './transport';

const ASK_MS = 3000;
const LOAD_MS = 120_000;

const size = z.int().positive();
const llamaProps = z.object({ default_generation_settings: z.object({ n_ctx: size }) });
const ollamaModels = z.object({
  models: z.array(z.object({ name: z.string(), context_length: size.optional() })),
});

/** Null where the server does not say. Ollama knows only once the model is loaded, so this loads it. */
export async function contextWindowOf(
  model: ModelSpec,
  key: string,
  network: Network,
): Promise<number | null> {
  if (PROVIDERS[model.provider].hosted || model.provider === 'lmstudio') return null;
  const transport = transportTo(originOf(model), key !== '', network);
  const ask = (path: string, ms: number, init: RequestInit = {}): Promise<unknown> =>
    transport(model.baseUrl.replace(/(\/v1)?\/?$/, path), {
      ...init,
      headers: { authorization: `Bearer ${key}` },
      signal: AbortSignal.timeout(ms),
    })
      .then((response) => response.json())
      .catch(() => null);
  const loaded = async (): Promise<number | undefined> =>
    ollamaModels
      .safeParse(await ask('/api/ps', ASK_MS))
      .data?.models.find(({ name }) => name === model.id || name === `${model.id}:latest`)
      ?.context_length;

  if (model.provider !== 'ollama')
    return (
      llamaProps.safeParse(await ask('/props', ASK_MS)).data?.default_generation_settings.n_ctx ??
      (await loaded()) ??
      null
    );
  const known = await loaded();
  if (known) return known;
  await ask('/api/generate', LOAD_MS, {
    method: 'POST',
    body: JSON.stringify({ model: model.id }),
  });
  return (await loaded()) ?? null;
}
