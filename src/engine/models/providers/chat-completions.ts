/** The Chat Completions API, with the ways in which other vendors' servers differ. */
import type OpenAI from 'openai';
import { turnsOf, type Turn } from '../../core/schema/conversation';
import type { JsonObject } from '../../core/schema/json';
import type { Request } from '../../core/schema/messages';
import { count, json, z } from '../../core/schema/zod';
import { failureInBody, MALFORMED, oddEnding, wasBrokenOff } from '../faults';
import type { Attempt, Bill } from '../provider';
import type { ModelSpec } from '../schema/model';
import { isOpenAis, type Effort } from '../schema/providers';
import { argumentText, hasOpenObject, schemaOf, tokens, words } from './shared';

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

/** Reasoning that must come back: DeepSeek's and llama.cpp's, OpenRouter's, and Gemini's signature on each call. */
const opaque = z.object({
  reasoning_content: z.string().optional().catch(undefined),
  reasoning_details: z.array(json).optional().catch(undefined),
  extra_content: json.nullish(),
});
const opaqueTurn = opaque.extend({ calls: z.array(json).default([]) });

const completion = z.object({
  error: z.unknown().optional(),
  model: words,
  provider: words,
  choices: z
    .array(
      z.object({
        error: z.unknown().optional(),
        finish_reason: words,
        message: opaque
          .extend({
            content: textParts.or(words),
            refusal: words,
            tool_calls: z
              .array(
                z.object({
                  id: words,
                  extra_content: json.nullish(),
                  function: z.object({ name: words, arguments: argumentText }),
                }),
              )
              .catch([]),
          })
          .optional(),
      }),
    )
    .optional()
    .catch(undefined),
});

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

export function attemptOf(body: unknown): Attempt {
  const bill = billOf(body);
  const reply = completion.safeParse(Array.isArray(body) ? body[0] : body).data;
  const choice = reply?.choices?.[0];
  const error = reply?.error ?? choice?.error;
  if (error) return failureInBody(error, bill, Boolean(choice?.message?.content));
  if (!reply || !choice) return { bill, fault: MALFORMED };

  const { finish_reason: ending, message } = choice;
  if (message?.refusal || ending.startsWith('content_filter')) {
    return {
      bill,
      fault: { kind: 'refusal', message: `The model refused: ${message?.refusal || ending}` },
    };
  }
  if (!message) return { bill, fault: MALFORMED };
  if (wasBrokenOff(ending, message.content)) {
    return { bill, fault: { kind: 'transient', message: `The reply ended with "${ending}".` } };
  }
  const { model, provider: host } = reply;
  const { content: text, tool_calls: called } = message;
  const turn = {
    ...opaque.parse(message),
    calls: called.some((call) => call.extra_content)
      ? called.map((call) => call.extra_content ?? null)
      : undefined,
  };
  const kept = Object.fromEntries(
    Object.entries(turn).filter(([, part]) => part !== undefined && part !== null),
  ) as JsonObject;
  const calls = called.map(({ id, function: call }) => ({ id, ...call }));
  return {
    bill,
    completion: {
      text,
      calls,
      ...(Object.keys(kept).length > 0 && { opaque: kept }),
      capped: ending === 'length',
      ...oddEnding(ending),
      model,
      host,
    },
  };
}

function messagesOf({
  role,
  text,
  calls,
  opaque: given,
}: Turn): OpenAI.ChatCompletionMessageParam[] {
  if (role !== 'assistant') return [{ role, content: text }];
  const { calls: signatures, ...reasoning } = opaqueTurn.parse(given ?? {});
  const asked = calls.map(
    ({ id, tool, args }, index): OpenAI.ChatCompletionMessageFunctionToolCall => ({
      id,
      type: 'function',
      function: { name: tool, arguments: JSON.stringify(args) },
      ...(signatures[index] ? { extra_content: signatures[index] } : {}),
    }),
  );
  return [
    { role, content: text, ...reasoning, ...(asked.length > 0 && { tool_calls: asked }) },
    ...calls.map(({ id, result }) => ({
      role: 'tool' as const,
      tool_call_id: id,
      content: result,
    })),
  ];
}

/** OpenAI's own parameters, and those of OpenRouter and DeepSeek. */
interface Body extends OpenAI.ChatCompletionCreateParamsNonStreaming {
  provider?: { order: string[]; allow_fallbacks: boolean; require_parameters: boolean };
  reasoning?: { effort: Effort };
  thinking?: { type: 'disabled' };
}

function effortOf({ provider, reasoningEffort: effort }: ModelSpec): Partial<Body> {
  if (!effort) return {};
  if (provider === 'openrouter') return { reasoning: { effort } };
  return provider === 'deepseek' && effort === 'none'
    ? { thinking: { type: 'disabled' } }
    : { reasoning_effort: effort };
}

/** DeepSeek takes no schema, and Gemini none with an open object. */
function formatOf(
  { provider }: ModelSpec,
  schema: JsonObject,
): OpenAI.ChatCompletionCreateParams['response_format'] {
  return provider === 'deepseek' || (provider === 'gemini' && hasOpenObject(schema))
    ? { type: 'json_object' }
    : { type: 'json_schema', json_schema: { name: 'reply', schema } };
}

/** Nothing optional is sent unless the spec asks for it, because some server refuses each option. */
export function bodyOf(model: ModelSpec, request: Request): Body {
  const { system, messages, maxOutputTokens, tools } = request;
  const { provider, temperature, hosts } = model;
  const schema = schemaOf(request);
  return {
    model: model.id,
    messages: [{ role: 'system', content: system }, ...turnsOf(messages).flatMap(messagesOf)],
    ...(isOpenAis(provider)
      ? { max_completion_tokens: maxOutputTokens, store: false }
      : { max_tokens: maxOutputTokens }),
    ...(temperature !== undefined && { temperature }),
    ...effortOf(model),
    ...(tools && {
      tools: tools.map(({ name, description, parameters }) => ({
        type: 'function',
        function: { name, ...(description && { description }), parameters },
      })),
    }),
    ...(schema && { response_format: formatOf(model, schema) }),
    ...(hosts && { provider: { order: hosts, allow_fallbacks: false, require_parameters: true } }),
  };
}
