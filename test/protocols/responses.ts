import { badToolName, THINKER, tokensIn, unanswered, unknownKey } from './shared';

const KEYS = [
  ...['model', 'instructions', 'input', 'tools', 'text', 'temperature', 'max_output_tokens'],
  ...['store', 'include', 'prompt_cache_key', 'reasoning'],
];
const INCOMPLETE = { length: 'max_output_tokens', content_filter: 'content_filter' };

function refusalOfItems(input, callOf) {
  const idsOf = (type) => input.filter((item) => item.type === type).map((item) => item.call_id);
  for (const [place, item] of input.entries()) {
    if (item.type === 'reasoning' && !item.encrypted_content)
      return `Item with id '${item.id}' not found. Items are not persisted when \`store\` is set to false.`;
    const reasoning = item.type === 'function_call' && callOf(item.call_id)?.reasoning;
    if (reasoning && !input.slice(0, place).some((one) => one.encrypted_content === reasoning))
      return `Item '${item.id}' of type 'function_call' was provided without its required 'reasoning' item.`;
  }
  return unanswered(idsOf('function_call'), idsOf('function_call_output'));
}

export const responses = {
  read: ({ instructions, input, tools }) => ({
    system: instructions,
    heard: input.flatMap(({ type, role, content, output }) =>
      role === 'user' || type === 'function_call_output'
        ? { text: content ?? output, isResult: !role }
        : [],
    ),
    tools,
  }),

  refusal({ body }, callOf) {
    if (body.model === THINKER && 'temperature' in body)
      return "Unsupported parameter: 'temperature' is not supported with this model.";
    if (body.max_output_tokens < 16) return "Invalid 'max_output_tokens': expected 16 or more.";
    if (
      body.tools?.some(
        (tool) => tool.strict !== false && tool.parameters.additionalProperties !== false,
      )
    )
      return "Invalid schema for function: 'additionalProperties' is required to be false.";
    return (
      unknownKey(body, KEYS) ||
      badToolName(body.tools?.map(({ name }) => name) ?? []) ||
      refusalOfItems(body.input, callOf)
    );
  },

  answer(call, { text, calls, reasoning }, { usage = undefined, finish = 'stop', ...extra }) {
    const isIncluded = call.body.include?.includes('reasoning.encrypted_content');
    const content = [{ type: 'output_text', text, annotations: [] }];
    return {
      id: 'resp_scripted',
      object: 'response',
      model: 'scripted',
      status: finish === 'stop' ? 'completed' : 'incomplete',
      incomplete_details: finish === 'stop' ? null : { reason: INCOMPLETE[finish] ?? finish },
      error: null,
      output: [
        reasoning && {
          type: 'reasoning',
          id: `rs_${call.number}`,
          summary: [],
          encrypted_content: isIncluded ? reasoning : null,
        },
        text && { type: 'message', id: `msg_${call.number}`, role: 'assistant', content },
        ...calls.map(({ id, ...called }) => ({
          type: 'function_call',
          id: `fc_${id}`,
          call_id: id,
          ...called,
        })),
      ].filter(Boolean),
      usage: usage ?? {
        input_tokens: tokensIn(call.system + call.user),
        output_tokens: tokensIn(text),
      },
      ...extra,
    };
  },
};
