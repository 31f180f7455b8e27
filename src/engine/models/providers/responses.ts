/** OpenAI's Responses API, with nothing stored at the provider: each request carries the whole conversation. */
import type { Responses } from 'openai/resources';
import { hashOf } from '../../core/hash';
import { turnsOf, type Turn } from '../../core/schema/conversation';
import { withoutNulls, type Json } from '../../core/schema/json';
import type { Request } from '../../core/schema/messages';
import { count, z } from '../../core/schema/zod';
import { failureInBody, MALFORMED } from '../faults';
import type { Attempt, Bill } from '../provider';
import type { ModelSpec } from '../schema/model';
import { isOpenAis } from '../schema/providers';
import { argumentText, schemaOf, tokens, words } from './shared';

const billed = z.object({
  usage: z.object({
    input_tokens: count.positive(),
    output_tokens: count,
    input_tokens_details: z
      .object({ cached_tokens: tokens, cache_write_tokens: tokens })
      .catch({ cached_tokens: 0, cache_write_tokens: 0 }),
  }),
});

const reasoningItem = z.object({
  type: z.literal('reasoning'),
  id: z.string(),
  summary: z.array(z.object({ type: z.literal('summary_text'), text: z.string() })).catch([]),
  content: z
    .array(z.object({ type: z.literal('reasoning_text'), text: z.string() }))
    .optional()
    .catch(undefined),
  encrypted_content: z.string().optional().catch(undefined),
});
const callItem = z.object({
  type: z.literal('function_call'),
  id: z.string().optional().catch(undefined),
  call_id: words,
  name: words,
  arguments: argumentText,
});
const messageItem = z.object({
  type: z.literal('message'),
  id: words,
  phase: z.enum(['commentary', 'final_answer']).optional().catch(undefined),
  content: z.array(z.object({ text: words, refusal: words })),
});
/** Items of other kinds come from hosted tools, which are never offered. */
const output = z
  .array(
    z.discriminatedUnion('type', [reasoningItem, callItem, messageItem]).nullable().catch(null),
  )
  .transform((items) => items.filter((item) => item !== null));

const response = z.object({
  error: z.unknown().optional(),
  model: words,
  status: words,
  incomplete_details: z.object({ reason: words }).catch({ reason: '' }),
  output: output.optional().catch(undefined),
});

function billOf(body: unknown): Bill {
  const usage = billed.safeParse(body).data?.usage;
  if (!usage) return 'unknown';
  const { input_tokens: prompt, input_tokens_details: details } = usage;
  const cacheRead = Math.min(prompt, details.cached_tokens);
  const cacheWrite = Math.min(prompt - cacheRead, details.cache_write_tokens);
  return {
    usage: {
      input: prompt - cacheRead - cacheWrite,
      cacheRead,
      cacheWrite,
      output: usage.output_tokens,
    },
  };
}

export function attemptOf(body: unknown): Attempt {
  const bill = billOf(body);
  const reply = response.safeParse(body).data;
  if (reply?.error) return failureInBody(reply.error, bill, Boolean(reply.output?.length));
  if (!reply?.output) return { bill, fault: MALFORMED };

  const { output: items, status, model } = reply;
  const { reason } = reply.incomplete_details;
  const parts = items.flatMap((item) => (item.type === 'message' ? item.content : []));
  const refusal =
    parts.find((part) => part.refusal)?.refusal ?? (reason === 'content_filter' && reason);
  if (refusal)
    return { bill, fault: { kind: 'refusal', message: `The model refused: ${refusal}` } };
  const capped = reason === 'max_output_tokens';
  if (status && status !== 'completed' && !capped)
    return {
      bill,
      fault: { kind: 'transient', message: `The reply ended with "${reason || status}".` },
    };

  const calls = items.flatMap((item) =>
    item.type === 'function_call'
      ? { id: item.call_id, name: item.name, arguments: item.arguments }
      : [],
  );
  // Reasoning must come back beside the very items that followed it, and a message with its phase.
  const mustReturn = items.some(
    (item) => item.type === 'reasoning' || (item.type === 'message' && item.phase),
  );
  const text = parts.map((part) => part.text).join('');
  return {
    bill,
    completion: {
      text,
      calls,
      ...(mustReturn && { opaque: withoutNulls(items) as Json }),
      capped,
      model,
    },
  };
}

function returned(item: z.infer<typeof output>[number]): Responses.ResponseInputItem {
  if (item.type !== 'message') return item;
  const content = item.content.map(({ text }) => ({
    type: 'output_text' as const,
    text,
    annotations: [],
  }));
  return { ...item, role: 'assistant', status: 'completed' as const, content };
}

function itemsOf({ role, text, calls, opaque }: Turn): Responses.ResponseInputItem[] {
  // A call whose id was missing or repeated has been given another.
  const ids = calls.map(({ id }) => id);
  const said: Responses.ResponseInputItem[] = opaque
    ? output
        .parse(opaque)
        .map((item) =>
          item.type === 'function_call'
            ? { ...item, call_id: ids.shift() ?? item.call_id }
            : returned(item),
        )
    : [
        ...(text ? [{ role, content: text }] : []),
        ...calls.map(({ id, tool, args }) => ({
          type: 'function_call' as const,
          call_id: id,
          name: tool,
          arguments: JSON.stringify(args),
        })),
      ];
  return [
    ...said,
    ...calls.map(({ id, result }) => ({
      type: 'function_call_output' as const,
      call_id: id,
      output: result,
    })),
  ];
}

export function bodyOf(
  model: ModelSpec,
  request: Request,
): Responses.ResponseCreateParamsNonStreaming {
  const { system, messages, maxOutputTokens, tools, chat } = request;
  const { provider, temperature, reasoningEffort: effort } = model;
  const schema = schemaOf(request);
  return {
    model: model.id,
    instructions: system,
    input: turnsOf(messages).flatMap(itemsOf),
    max_output_tokens: maxOutputTokens,
    store: false,
    ...(chat && { include: ['reasoning.encrypted_content'] }),
    // Calls that begin alike go to the same cache.
    ...(isOpenAis(provider) && { prompt_cache_key: hashOf(system).slice(0, 32) }),
    ...(temperature !== undefined && { temperature }),
    ...(effort && { reasoning: { effort } }),
    // Unlike Chat Completions, this API is strict unless told not to be, and would then refuse our open schemas.
    ...(tools && {
      tools: tools.map(({ name, description, parameters }) => ({
        type: 'function',
        name,
        ...(description && { description }),
        parameters,
        strict: false,
      })),
    }),
    ...(schema && {
      text: { format: { type: 'json_schema', name: 'reply', schema, strict: false } },
    }),
  };
}
