/** LlamaIndex, and LangChain as Langfuse logs it, give a role but keep calls and their ids under `additional_kwargs`. */
import { listOf, objectOf } from '../../../io/loose';
import type { Dialect } from './dialect';

export const additionalKwargs: Dialect = {
  title: 'calls under additional_kwargs',
  rewrite(message) {
    const { tool_calls = null, function_call, tool_call_id } = objectOf(message.additional_kwargs);
    if (!message.role || message.tool_call_id || listOf(message.tool_calls).length > 0) return null;
    if (tool_call_id) return [{ ...message, tool_call_id }];
    if (listOf(tool_calls).length > 0) return [{ ...message, tool_calls }];
    return function_call ? [{ ...message, function_call }] : null;
  },
};
