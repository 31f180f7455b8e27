/** What the two APIs of OpenAI's SDK share. */
import OpenAI from 'openai';
import { z } from '../../core/schema/zod';
import { failedAttempt, MALFORMED } from '../faults';
import { LIST_TIMEOUT_MS, NO_TIMEOUT_MS, type Network, type Provider } from '../provider';
import type { Endpoint, Price } from '../schema/model';
import * as chat from './chat-completions';
import * as responses from './responses';

const modelList = z.array(
  z.object({
    id: z.string(),
    pricing: z.record(z.string(), z.unknown()).catch({}),
  }),
);

/** OpenRouter lists dollars per token, as text, and -1 for routers whose price is not known. */
function listedPrice(pricing: Record<string, unknown>): Price | null {
  const perMillion = (name: string): number | undefined => {
    const perToken = typeof pricing[name] === 'string' ? parseFloat(pricing[name]) : NaN;
    return perToken >= 0 ? Number((perToken * 1e6).toPrecision(12)) : undefined;
  };
  const [input, output] = [perMillion('prompt'), perMillion('completion')];
  if (input === undefined || output === undefined) return null;
  return {
    input,
    output,
    cacheRead: perMillion('input_cache_read'),
    cacheWrite: perMillion('input_cache_write'),
  };
}

export function connect(
  { provider, baseUrl }: Endpoint,
  apiKey: string,
  transport: Network['fetch'],
): Provider {
  const client = new OpenAI({
    // Azure's portal shows the resource's address alone.
    baseURL:
      provider === 'azure' ? baseUrl.replace(/(\/openai)?(\/v1)?\/?$/, '/openai/v1') : baseUrl,
    apiKey,
    fetch: transport,
    maxRetries: 0,
    dangerouslyAllowBrowser: true,
  });
  return {
    async complete(model, request, signal) {
      try {
        const options = { signal, timeout: NO_TIMEOUT_MS };
        if (model.api !== 'responses')
          return chat.attemptOf(
            await client.chat.completions.create(chat.bodyOf(model, request), options),
          );
        // The raw body, since the SDK would throw on a malformed one and so hide its usage.
        const response = await client.responses
          .create(responses.bodyOf(model, request), options)
          .asResponse();
        return responses.attemptOf(await response.json());
      } catch (error) {
        return failedAttempt(error, OpenAI);
      }
    },
    async listModels() {
      try {
        const page = await client.models.list({ timeout: LIST_TIMEOUT_MS });
        const listed = modelList.safeParse(page.data).data;
        if (!listed) return { fault: MALFORMED };
        return { models: listed.map(({ id, pricing }) => ({ id, price: listedPrice(pricing) })) };
      } catch (error) {
        return failedAttempt(error, OpenAI);
      }
    },
  };
}
