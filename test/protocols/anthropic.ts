import { badToolName, tokensIn, unanswered, unknownKey } from './shared';

const KEYS = [
  'model',
  'system',
  'messages',
  'tools',
  'max_tokens',
  'output_config',
  'cache_control',
];
const EFFORTS = [undefined, 'low', 'medium', 'high', 'xhigh', 'max'];
const ENDINGS = { stop: 'end_turn', length: 'max_tokens', content_filter: 'refusal' };

const blocksOf = (message, type) =>
  Array.isArray(message?.content) ? message.content.filter((block) => block.type === type) : [];

/** A signature binds its thinking to the messages before it. One whose past has changed may be left out. */
function refusalOfTurns(messages, callOf) {
  for (const [place, message] of messages.entries()) {
    if (message.content.length === 0 || blocksOf(message, 'text').some(({ text }) => !text.trim()))
      return `messages.${place}: content must be non-empty.`;
    if (message.role !== 'assistant') continue;
    const ids = blocksOf(message, 'tool_use').map(({ id }) => id);
    const results = blocksOf(messages[place + 1], 'tool_result').map((one) => one.tool_use_id);
    const refusal = unanswered(ids, results);
    if (refusal) return refusal;

    const [thinking] = blocksOf(message, 'thinking');
    if (thinking && !thinking.signature.endsWith(` at ${place}`))
      return `messages.${place}: invalid signature in thinking block.`;
    if (!thinking && callOf(ids[0])?.reasoning && callOf(ids[0]).body.messages.length === place)
      return `messages.${place}: expected a thinking block before tool_use.`;
  }
}

export const anthropic = {
  read: ({ system = [], messages, tools }) => ({
    system: system.map(({ text }) => text).join(''),
    heard: messages.flatMap((message) =>
      message.role === 'user' && typeof message.content === 'string'
        ? { text: message.content, isResult: false }
        : blocksOf(message, 'tool_result').map(({ content }) => ({
            text: content,
            isResult: true,
          })),
    ),
    tools: tools?.map(({ name, description, input_schema }) => ({
      name,
      description,
      parameters: input_schema,
    })),
  }),

  refusal({ body }, callOf) {
    if (!EFFORTS.includes(body.output_config?.effort))
      return 'output_config.effort: unknown value.';
    if (body.system?.some(({ text }) => !text.trim()))
      return 'system: text content blocks must be non-empty';
    return (
      unknownKey(body, KEYS) ||
      badToolName(body.tools?.map(({ name }) => name) ?? []) ||
      refusalOfTurns(body.messages, callOf)
    );
  },

  answer(call, { text, calls, reasoning }, { usage = undefined, finish = 'stop', ...extra }) {
    return {
      type: 'message',
      model: 'scripted',
      content: [
        reasoning && {
          type: 'thinking',
          thinking: '',
          signature: `${reasoning} at ${call.body.messages.length}`,
        },
        { type: 'text', text },
        ...calls.map(({ id, name, arguments: input }) => ({
          type: 'tool_use',
          id,
          name,
          input: JSON.parse(input),
        })),
      ].filter(Boolean),
      stop_reason: ENDINGS[finish] ?? finish,
      usage: usage ?? {
        input_tokens: tokensIn(call.system + call.user),
        output_tokens: tokensIn(text),
      },
      ...extra,
    };
  },
};
