/**
 * One conversation in each dialect that the library reads. A turn is `{role, text}`, or an assistant's
 * `{calls: [{id, name, args, result?, failed?}]}`. A call without a result is still waiting.
 */
const answered = (calls) => calls.filter(({ result }) => result !== undefined);
const asText = (result) => (typeof result === 'string' ? result : JSON.stringify(result));

const dialect = (ofCalls) => (turns) =>
  turns.flatMap(({ role, text, calls }) => (calls ? ofCalls(calls) : { role, content: text }));

const twoMessages = (role, callOf, resultOf) =>
  dialect((calls) => [
    { role: 'assistant', content: calls.map(callOf) },
    ...(answered(calls).length > 0 ? [{ role, content: answered(calls).map(resultOf) }] : []),
  ]);

function uiPartOf({ id, name, args, result, failed }) {
  const part = { type: `tool-${name}`, toolCallId: id, input: args };
  if (result === undefined) return { ...part, state: 'input-available' };
  return failed
    ? { ...part, state: 'output-error', errorText: asText(result) }
    : { ...part, state: 'output-available', output: result };
}

export const MESSAGES = {
  'OpenAI Chat': dialect((calls) => [
    {
      role: 'assistant',
      content: null,
      tool_calls: calls.map(({ id, name, args }) => ({
        id,
        type: 'function',
        function: { name, arguments: JSON.stringify(args) },
      })),
    },
    ...answered(calls).map(({ id, result }) => ({
      role: 'tool',
      tool_call_id: id,
      content: asText(result),
    })),
  ]),
  'OpenAI Responses': dialect((calls) => [
    ...calls.map(({ id, name, args }) => ({
      type: 'function_call',
      call_id: id,
      name,
      arguments: JSON.stringify(args),
    })),
    ...answered(calls).map(({ id, result }) => ({
      type: 'function_call_output',
      call_id: id,
      output: asText(result),
    })),
  ]),
  Anthropic: twoMessages(
    'user',
    ({ id, name, args }) => ({ type: 'tool_use', id, name, input: args }),
    ({ id, result, failed }) => ({
      type: 'tool_result',
      tool_use_id: id,
      content: asText(result),
      is_error: failed,
    }),
  ),
  'AI SDK': twoMessages(
    'tool',
    ({ id, name, args }) => ({ type: 'tool-call', toolCallId: id, toolName: name, input: args }),
    ({ id, name, result, failed }) => ({
      type: 'tool-result',
      toolCallId: id,
      toolName: name,
      output: { type: failed ? 'error-json' : 'json', value: result },
    }),
  ),
  'AI SDK UI': (turns) =>
    turns.map(({ role = 'assistant', text, calls }) => ({
      role,
      parts: calls ? [{ type: 'step-start' }, ...calls.map(uiPartOf)] : [{ type: 'text', text }],
    })),
};

/** The turn as it stands when only its first `count` calls have results. */
export const partly = ({ calls }, count) => ({
  calls: calls.map((call, place) => (place < count ? call : { ...call, result: undefined })),
});

export const proposalOf = ({ id, name, args }) => ({ id, name, arguments: args });
