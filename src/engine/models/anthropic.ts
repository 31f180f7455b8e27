import Anthropic from '@anthropic-ai/sdk';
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
import type { Endpoint } from './schema/model';

const words = z.string().catch('');

const billed = z.object({
  usage: z.object({
    input_tokens: count,
    output_tokens: count,
    cache_read_input_tokens: count.catch(0),
    cache_creation_input_tokens: count.catch(0),
  }),
});

const message = z.object({
  error: z.unknown().optional(),
  model: words,
  stop_reason: words,
  stop_details: z.object({ category: words }).catch({ category: '' }),
  content: z
    .array(z.object({ type: words, text: words, name: words, input: z.unknown().optional() }))
    .optional()
    .catch(undefined),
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
    return { bill, fault: { kind: 'rejected', message: "The model's context window ran out." } };
  }
  const text = reply.content.map((block) => (block.type === 'text' ? block.text : '')).join('');
  if (wasBrokenOff(ending, text)) {
    return { bill, fault: { kind: 'transient', message: `The reply ended with "${ending}".` } };
  }
  const used = reply.content.find(({ type }) => type === 'tool_use');
  const toolCall = used && { name: used.name, arguments: JSON.stringify(used.input ?? {}) };
  return { bill, completion: { text, toolCall, capped: ending === 'max_tokens', model } };
}

export function connect(
  { baseUrl }: Endpoint,
  apiKey: string,
  transport: Network['fetch'],
): Provider {
  const client = new Anthropic({
    // The SDK adds the `/v1` that people often paste along.
    baseURL: baseUrl.replace(/\/v1\/?$/, ''),
    apiKey,
    fetch: transport,
    maxRetries: 0,
    // Without a timeout on the client, the SDK refuses to send calls with a large output cap.
    timeout: LIST_TIMEOUT_MS,
    dangerouslyAllowBrowser: true,
  });
  return {
    async complete(model, { system, user, maxOutputTokens, tools }, signal) {
      const effort = model.reasoningEffort as Anthropic.OutputConfig['effort'];
      const body: Anthropic.MessageCreateParamsNonStreaming = {
        model: model.id,
        max_tokens: maxOutputTokens,
        system,
        messages: [{ role: 'user', content: user }],
        ...(effort && { output_config: { effort } }),
        // Some models reject a forced choice of tool, so the prompt asks for one instead.
        ...(tools && {
          tools: Object.entries(tools).map(([name, args]) => ({
            name,
            input_schema: parametersOf(args),
          })),
        }),
      };
      try {
        return attemptOf(await client.messages.create(body, { signal, timeout: NO_TIMEOUT_MS }));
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
