/** The Hermes and Qwen chat templates, which put calls and results between tags in the text. */
import type { JsonObject } from '../../../core/schema/json';
import { listOf, objectOf } from '../../../io/loose';
import { decoded, textOfContent } from '../values';
import type { Dialect } from './dialect';

/** A closing tag that was the stop sequence is not in the log. */
const CALL = /<tool_call>([^]*?)(?:<\/tool_call>|$)/g;
const RESPONSE = /<tool_response>([^]*?)(?:<\/tool_response>|$)/g;
/** Qwen3-Coder's form: `<function=find><parameter=id>A1</parameter></function>`. */
const FUNCTION = /^\s*<function=([^>\s]+)>/;
const PARAMETER = /<parameter=([^>\s]+)>\n?([^]*?)\n?(?:<\/parameter>|$)/g;
const REASONING_END = '</think>';

function callOf(body: string): JsonObject | null {
  const [, name] = FUNCTION.exec(body) ?? [];
  if (name) {
    const pairs = [...body.matchAll(PARAMETER)].map(([, key, value]) => [key, decoded(value)]);
    return { name, arguments: Object.fromEntries(pairs) };
  }
  const call = objectOf(decoded(body));
  return call.name ? { arguments: call.parameters ?? null, ...call } : null;
}

/** A call that was drafted while reasoning was never made, and one that cannot be parsed stays in the text. */
export function taggedCalls(text: string): { content: string; calls: JsonObject[] } {
  const answer = text.split(REASONING_END).at(-1) ?? '';
  const calls: JsonObject[] = [];
  const content = answer.replace(CALL, (whole, body: string) => {
    const call = callOf(body);
    if (call) calls.push(call);
    return call ? '' : whole;
  });
  return { content, calls };
}

function withCalls(text: string): JsonObject[] | null {
  const { content, calls } = taggedCalls(text);
  return calls.length > 0
    ? [{ role: 'assistant', content: content.trim(), tool_calls: calls }]
    : null;
}

function resultOf([, body = '']: RegExpMatchArray): JsonObject {
  const { name, content, tool_call_id, ...others } = objectOf(decoded(body));
  const isWrapped = name !== undefined && content !== undefined && !Object.keys(others).length;
  return { role: 'tool', ...(isWrapped ? { name, content } : { content: body.trim() }) };
}

export const hermesTags: Dialect = {
  title: 'Hermes tags',
  rewrite({ role, content, tool_calls, tool_call_id }, { last }) {
    const isText = listOf(content).every((block) => objectOf(block).type === 'text');
    if (!isText || tool_call_id || listOf(tool_calls).length > 0) return null;
    const text = textOfContent(content);
    if (role === 'assistant') return text.includes('<tool_call>') ? withCalls(text) : null;
    if (last?.role !== 'call' || !/^\s*<tool_response>/.test(text)) return null;
    const rest = { role: 'user', content: text.replace(RESPONSE, '').trim() };
    return [...[...text.matchAll(RESPONSE)].map(resultOf), rest];
  },
};
