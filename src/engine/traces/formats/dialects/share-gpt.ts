/** ShareGPT's `{from, value}`, with the two speakers that LLaMA-Factory added for tools. */
import { own } from '../../../core/schema/json';
import { objectOf } from '../../../io/loose';
import { decoded } from '../values';
import type { Dialect } from './dialect';

const ROLES: Record<string, string> = {
  gpt: 'assistant',
  chatgpt: 'assistant',
  observation: 'tool',
  function_response: 'tool',
};

export const shareGptTurns: Dialect = {
  title: 'from/value turns',
  rewrite({ from, value, ...rest }) {
    if (typeof from !== 'string' || value === undefined || rest.role) return null;
    if (from !== 'function_call')
      return [{ ...rest, role: own(ROLES, from) ?? from, content: value }];
    const calls = [decoded(value) ?? null].flat();
    const isReadable = calls.every((call) => objectOf(call).name);
    return [{ role: 'assistant', ...(isReadable ? { tool_calls: calls } : { content: value }) }];
  },
};
