import OpenAI from 'openai';
import type { Request } from '../core/schema/messages';
import { count, z } from '../core/schema/zod';
import { failedAttempt, failureInBody, MALFORMED, wasBrokenOff } from './faults';
import {
  LIST_TIMEOUT_MS,
  NO_TIMEOUT_MS,
  parametersOf,
  type Attempt,
  type Bill,
  type Network,
  type Provider,
} from './provider';
import type { Endpoint, ModelSpec, Price } from './schema/model';

const tokens = count.catch(0);
const words = z.string().catch('');
const dollars = z.number().min(0).optional().catch(undefined);

const billed = z.object({
  usage: z.object({
    prompt_tokens: count.positive(),
    completion_tokens: count.nullish(),
    total_tokens: count.nullish(),
    prompt_tokens_details: z
      .object({ cached_tokens: tokens, cache_write_tokens: tokens })
      .catch({ cached_tokens: 0, cache_write_tokens: 0 }),
    prompt_cache_hit_tokens: tokens,
    cost: dollars,
    is_byok: z.boolean().catch(false),
    cost_details: z.object({ upstream_inference_cost: dollars }).catch({}),
  }),
});

const textParts = z
  .array(z.object({ type: words, text: words }))
  .transform((parts) => parts.map(({ type, text }) => (type === 'text' ? text : '')).join(''));

const completion = z.object({
  error: z.unknown().optional(),
  model: words,
  provider: words,
  choices: z
    .array(
      z.object({
        error: z.unknown().optional(),
        finish_reason: words,
        message: z
          .object({
            content: textParts.or(words),
            refusal: words,
            tool_calls: z
              .array(z.object({ function: z.object({ name: words, arguments: words }) }))
              .catch([]),
          })
          .optional(),
      }),
    )
    .optional()
    .catch(undefined),
});

const modelList = z.array(
  z.object({
    id: z.string(),
    pricing: z.record(z.string(), z.unknown()).catch({}),
  }),
);

function billOf(body: unknown): Bill {
  const usage = billed.safeParse(body).data?.usage;
  if (!usage || typeof (usage.completion_tokens ?? usage.total_tokens) !== 'number')
    return 'unknown';
  const { prompt_tokens: prompt, prompt_tokens_details: details, cost } = usage;
  // Cached tokens are inside `prompt_tokens`, and thinking may be missing from `completion_tokens`.
  const cacheRead = Math.min(prompt, details.cached_tokens || usage.prompt_cache_hit_tokens);
  const cacheWrite = Math.min(prompt - cacheRead, details.cache_write_tokens);
  const output = Math.max(usage.completion_tokens ?? 0, (usage.total_tokens ?? 0) - prompt);
  // With the user's own upstream key, OpenRouter's `cost` is only its fee.
  const upstream = usage.is_byok ? (usage.cost_details.upstream_inference_cost ?? 0) : 0;
  return {
    usage: { input: prompt - cacheRead - cacheWrite, cacheRead, cacheWrite, output },
    reportedUsd: cost === undefined ? undefined : cost + upstream,
  };
}

function attemptOf(body: unknown): Attempt {
  const bill = billOf(body);
  const reply = completion.safeParse(Array.isArray(body) ? body[0] : body).data;
  const choice = reply?.choices?.[0];
  const error = reply?.error ?? choice?.error;
  if (error) return failureInBody(error, bill, Boolean(choice?.message?.content));
  if (!reply || !choice?.message) return { bill, fault: MALFORMED };

  const { finish_reason: ending, message } = choice;
  if (message.refusal || ending === 'content_filter') {
    return {
      bill,
      fault: { kind: 'refusal', message: `The model refused: ${message.refusal || ending}` },
    };
  }
  if (wasBrokenOff(ending, message.content)) {
    return { bill, fault: { kind: 'transient', message: `The reply ended with "${ending}".` } };
  }
  const { model, provider: host } = reply;
  const toolCall = message.tool_calls[0]?.function;
  return {
    bill,
    completion: { text: message.content, toolCall, capped: ending === 'length', model, host },
  };
}

/** Nothing optional is sent unless the spec asks for it, because some server refuses each option. */
function bodyOf(model: ModelSpec, request: Request): OpenAI.ChatCompletionCreateParamsNonStreaming {
  const { system, user, maxOutputTokens, replySchema, tools } = request;
  const { provider, temperature, hosts, reasoningEffort: effort } = model;
  const schema = replySchema as Record<string, unknown> | undefined;
  return {
    model: model.id,
    messages: [
      { role: 'system', content: system },
      { role: 'user', content: user },
    ],
    ...(provider === 'openai'
      ? { max_completion_tokens: maxOutputTokens, store: false }
      : { max_tokens: maxOutputTokens }),
    ...(temperature !== undefined && { temperature }),
    ...(effort &&
      (provider === 'openrouter' ? { reasoning: { effort } } : { reasoning_effort: effort })),
    ...(tools && {
      tools: Object.entries(tools).map(([name, args]) => ({
        type: 'function',
        function: { name, parameters: parametersOf(args) },
      })),
    }),
    ...(schema && {
      response_format:
        provider === 'deepseek'
          ? { type: 'json_object' }
          : { type: 'json_schema', json_schema: { name: 'reply', schema } },
    }),
    ...(hosts && { provider: { order: hosts, allow_fallbacks: false, require_parameters: true } }),
  };
}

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
  { baseUrl }: Endpoint,
  apiKey: string,
  transport: Network['fetch'],
): Provider {
  const client = new OpenAI({
    baseURL: baseUrl,
    apiKey,
    fetch: transport,
    maxRetries: 0,
    dangerouslyAllowBrowser: true,
  });
  return {
    async complete(model, request, signal) {
      try {
        const options = { signal, timeout: NO_TIMEOUT_MS };
        return attemptOf(await client.chat.completions.create(bodyOf(model, request), options));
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
