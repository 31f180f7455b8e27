/** A user's program. It is only type-checked, against the package as it is installed. */
import type Anthropic from '@anthropic-ai/sdk';
import type { ModelMessage, ToolSet, UIMessage } from 'ai';
import type OpenAI from 'openai';
import { createGate, type Decision, type Verdict } from 'faultline/gate';

const call = { name: 'cancel_order', arguments: '{}' };

export const chat = (
  { tools, messages }: OpenAI.ChatCompletionCreateParams,
  asked: OpenAI.ChatCompletionMessageFunctionToolCall,
): Promise<Verdict> => createGate({ tools }).check(messages, asked.function);

export const responses = (
  tools: OpenAI.Responses.Tool[],
  input: OpenAI.Responses.ResponseInput,
  asked: OpenAI.Responses.ResponseFunctionToolCall,
): Promise<Verdict> => createGate({ tools }).check({ instructions: 'Help.', input }, asked);

export const anthropic = (
  request: Anthropic.MessageCreateParams,
  { id, name, input }: Anthropic.ToolUseBlock,
): Promise<Verdict> =>
  createGate({ tools: request.tools }).check(request, { id, name, arguments: input });

export async function aiSdk(
  tools: ToolSet,
  messages: ModelMessage[] | readonly UIMessage[],
): Promise<Decision> {
  return (await createGate({ tools }).check(messages, call)).decision;
}

// @ts-expect-error A rule needs its condition.
createGate({ rules: [{ id: 'a', tool: 'b', message: 'c' }] });
// @ts-expect-error Messages are no text.
await createGate().check('Hello', call);
