import Anthropic from '@anthropic-ai/sdk';
import { turnsOf, type Turn } from '../../core/schema/conversation';
import type { Request } from '../../core/schema/messages';
import { count, json, z } from '../../core/schema/zod';
import { failedAttempt, failureInBody, MALFORMED, oddEnding, wasBrokenOff } from '../faults';
import {
  LIST_TIMEOUT_MS,
  NO_TIMEOUT_MS,
  type Attempt,
  type Bill,
  type Network,
  type Provider,
} from '../provider';
import type { Endpoint, ModelSpec } from '../schema/model';
import { words } from './shared';

const billed = z.object({
  usage: z.object({
    input_tokens: count,
    output_tokens: count,
    cache_read_input_tokens: count.catch(0),
    cache_creation_input_tokens: count.catch(0),
  }),
});

/** Blocks of other kinds come from server tools, which are never offered. */
const blocks = z
  .array(
    z
      .discriminatedUnion('type', [
        z.object({ type: z.literal('text'), text: words }),
        z.object({ type: z.literal('tool_use'), id: words, name: words, input: json.default({}) }),
        z.object({ type: z.literal('thinking'), thinking: words, signature: z.string() }),
        z.object({ type: z.literal('redacted_thinking'), data: z.string() }),
      ])
      .nullable()
      .catch(null),
  )
  // An empty text block would be refused when it came back.
  .transform((all) =>
    all.flatMap((block) => (!block || (block.type === 'text' && block.text === '') ? [] : block)),
  );

const message = z.object({
  error: z.unknown().optional(),
  model: words,
  stop_reason: words,
  stop_details: z.object({ category: words }).catch({ category: '' }),
  content: blocks.optional().catch(undefined),
});

function billOf(body: unknown): Bill {
  const usage = billed.safeParse(body).data?.usage;
  if (
    !usage ||
    usage.input_tokens + usage.cache_read_input_tokens + usage.cache_creation_input_tokens === 0
  )
    return 'unknown';
  // Unlike OpenAI's, this count of input leaves cached tokens out.
  return {
    usage: {
      input: usage.input_tokens,
      cacheRead: usage.cache_read_input_tokens,
      cacheWrite: usage.cache_creation_input_tokens,
      output: usage.output_tokens,
    },
  };
}

function attemptOf(body: unknown): Attempt {
  const bill = billOf(body);
  const reply = message.safeParse(body).data;
  if (reply?.error) return failureInBody(reply.error, bill, Boolean(reply.content?.length));
  if (!reply?.content) return { bill, fault: MALFORMED };

  const { stop_reason: ending, model } = reply;
  if (ending === 'refusal') {
    const why = reply.stop_details.category || 'no reason given';
    return { bill, fault: { kind: 'refusal', message: `The model refused: ${why}` } };
  }
  if (ending === 'model_context_window_exceeded') {
    return { bill, fault: { kind: 'window-full', message: "The model's context window ran out." } };
  }
  const text = reply.content.map((block) => (block.type === 'text' ? block.text : '')).join('');
  if (wasBrokenOff(ending, text)) {
    return { bill, fault: { kind: 'transient', message: `The reply ended with "${ending}".` } };
  }
  const { content } = reply;
  const calls = content.flatMap((block) =>
    block.type === 'tool_use'
      ? { id: block.id, name: block.name, arguments: JSON.stringify(block.input) }
      : [],
  );
  // Thinking must come back unchanged and in its place.
  const hasThought = content.some(({ type }) => type.endsWith('thinking'));
  return {
    bill,
    completion: {
      text,
      calls,
      ...(hasThought && { opaque: content }),
      capped: ending === 'max_tokens',
      ...oddEnding(ending),
      model,
    },
  };
}

/** Thinking is bound to all that came before it, so a turn whose past has been dropped goes without. */
function messagesOf(
  { role, text, calls, opaque }: Turn,
  isDetached: boolean,
): Anthropic.MessageParam[] {
  if (role !== 'assistant') return [{ role: 'user', content: text }];
  // A call whose id was missing or repeated has been given another.
  const ids = calls.map(({ id }) => id);
  const content: Anthropic.ContentBlockParam[] =
    opaque && !isDetached
      ? blocks
          .parse(opaque)
          .map((block) =>
            block.type === 'tool_use' ? { ...block, id: ids.shift() ?? block.id } : block,
          )
      : [
          ...(text.trim() ? [{ type: 'text' as const, text }] : []),
          ...calls.map(({ id, tool, args }) => ({
            type: 'tool_use' as const,
            id,
            name: tool,
            input: args,
          })),
        ];
  const results = calls.map(({ id, result, failed }): Anthropic.ToolResultBlockParam => ({
    type: 'tool_result',
    tool_use_id: id,
    content: result,
    is_error: failed,
  }));
  return [
    { role, content },
    ...(results.length > 0 ? [{ role: 'user' as const, content: results }] : []),
  ];
}

const CACHED = { type: 'ephemeral' } as const;

function bodyOf(
  { id, reasoningEffort }: ModelSpec,
  request: Request,
): Anthropic.MessageCreateParamsNonStreaming {
  const { system, messages, maxOutputTokens, tools, chat } = request;
  // A run that was stored with an effort that this API lacks gets its least.
  const effort =
    reasoningEffort === 'none' || reasoningEffort === 'minimal' ? 'low' : reasoningEffort;
  return {
    model: id,
    max_tokens: maxOutputTokens,
    // The tools and the system prompt are the same in every call. A conversation is also cached up to its end.
    ...(system.trim() && { system: [{ type: 'text', text: system, cache_control: CACHED }] }),
    ...(chat && { cache_control: CACHED }),
    messages: turnsOf(messages).flatMap((turn) =>
      messagesOf(turn, turn.place < (chat?.detached ?? 0)),
    ),
    ...(effort && { output_config: { effort } }),
    // Some models reject a forced choice of tool, so the prompt asks for one instead.
    ...(tools && {
      tools: tools.map(({ name, description, parameters }) => ({
        name,
        ...(description && { description }),
        input_schema: { ...parameters, type: 'object' },
      })),
    }),
  };
}

export function connect(
  { baseUrl, workspace }: Endpoint,
  apiKey: string,
  transport: Network['fetch'],
): Provider {
  const client = new Anthropic({
    // The SDK adds the `/v1` that people often paste along.
    baseURL: baseUrl.replace(/\/v1\/?$/, ''),
    apiKey,
    fetch: transport,
    defaultHeaders: { 'anthropic-workspace-id': workspace },
    maxRetries: 0,
    // Without a timeout on the client, the SDK refuses to send calls with a large output cap.
    timeout: LIST_TIMEOUT_MS,
    dangerouslyAllowBrowser: true,
  });
  return {
    async complete(model, request, signal) {
      try {
        return attemptOf(
          await client.messages.create(bodyOf(model, request), { signal, timeout: NO_TIMEOUT_MS }),
        );
      } catch (error) {
        return failedAttempt(error, Anthropic);
      }
    },
    async listModels() {
      try {
        const page = await client.models.list({ limit: 1000 });
        return { models: page.data.map(({ id }) => ({ id: String(id), price: null })) };
      } catch (error) {
        return failedAttempt(error, Anthropic);
      }
    },
  };
}
