import { badToolName, THINKER, tokensIn, unanswered, unknownKey } from './shared';

const KEYS = [
  ...['model', 'messages', 'tools', 'response_format', 'temperature', 'max_tokens'],
  ...['max_completion_tokens', 'store', 'reasoning_effort', 'reasoning', 'thinking', 'provider'],
];

function refusalOfTurns(messages, callOf) {
  for (const [place, { role, tool_calls: calls = [], reasoning_content }] of messages.entries()) {
    if (role === 'tool') continue;
    const end = messages.findIndex((one, index) => index > place && one.role !== 'tool');
    const results = messages.slice(place + 1, end < 0 ? undefined : end);
    const refusal = unanswered(
      calls.map(({ id }) => id),
      results.map((one) => one.tool_call_id),
    );
    if (refusal) return refusal;
    if (calls.some((call) => typeof call.function.arguments !== 'string'))
      return "Invalid type for 'arguments': expected a string.";
    const reasoning = callOf(calls[0]?.id)?.reasoning;
    if (reasoning && reasoning !== reasoning_content)
      return 'The reasoning_content in the thinking mode must be passed back to the API.';
  }
}

/** With `max_completion_tokens` the thinker is OpenAI's, and otherwise DeepSeek's. */
export const chatCompletions = {
  read: ({ messages: [system, ...rest], tools }) => ({
    system: system.content,
    heard: rest
      .filter(({ role }) => role !== 'assistant')
      .map(({ role, content }) => ({ text: content, isResult: role === 'tool' })),
    tools: tools?.map((tool) => tool.function),
  }),

  refusal({ body, path }, callOf) {
    if (body.model === THINKER) {
      if (path.startsWith('/openai/') && 'max_tokens' in body)
        return "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.";
      if ('max_completion_tokens' in body && body.tools && body.reasoning_effort !== 'none')
        return 'Function tools with reasoning_effort are not supported for this model in /v1/chat/completions. Please use /v1/responses instead.';
      if ('temperature' in body) return "Unsupported parameter: 'temperature'.";
    }
    return (
      unknownKey(body, KEYS) ||
      badToolName(body.tools?.map((tool) => tool.function.name) ?? []) ||
      refusalOfTurns(body.messages, callOf)
    );
  },

  answer(call, { text, calls, reasoning }, { usage = undefined, finish = 'stop', ...extra }) {
    const [prompt, completion] = [tokensIn(call.system + call.user), tokensIn(text)];
    const asked = calls.map(({ id, ...called }) => ({ id, type: 'function', function: called }));
    const message = {
      role: 'assistant',
      content: text || null,
      reasoning_content: reasoning,
      tool_calls: asked.length > 0 ? asked : undefined,
    };
    return {
      id: 'chatcmpl-scripted',
      object: 'chat.completion',
      created: 0,
      model: 'scripted',
      choices: [{ index: 0, message, finish_reason: finish }],
      usage: usage ?? {
        prompt_tokens: prompt,
        completion_tokens: completion,
        total_tokens: prompt + completion,
      },
      ...extra,
    };
  },
};
