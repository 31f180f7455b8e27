/** Pydantic AI's `all_messages_json()`: requests and responses, each a list of parts. */
import type { JsonObject } from '../../../core/schema/json';
import { labelOf, objectsIn } from '../../../io/loose';
import type { Dialect } from './dialect';

function messagesOf(part: JsonObject): JsonObject[] {
  const { content = null, tool_name: name = null, tool_call_id: id = null, args = null } = part;
  const kind = labelOf(part.part_kind) ?? '';
  if (kind.endsWith('tool-call')) return [{ type: 'tool_use', id, name, input: args }];
  const isRetry = kind === 'retry-prompt';
  if (kind.endsWith('tool-return') || (isRetry && name)) {
    const is_error = isRetry || (part.outcome ?? 'success') !== 'success';
    return [{ role: 'tool', tool_call_id: id, name, content, is_error }];
  }
  if (isRetry)
    return [
      { role: 'system', content: typeof content === 'string' ? content : JSON.stringify(content) },
    ];
  if (kind === 'text') return [{ role: 'assistant', content }];
  if (kind === 'user-prompt') return [{ role: 'user', content }];
  return kind === 'system-prompt' ? [{ role: 'system', content }] : [];
}

export const pydanticAi: Dialect = {
  title: 'Pydantic AI parts',
  rewrite({ kind, parts, instructions }, { last }) {
    if ((kind !== 'request' && kind !== 'response') || !Array.isArray(parts)) return null;
    // Every request repeats the instructions.
    const opening = instructions && !last ? [{ role: 'system', content: instructions }] : [];
    return [...opening, ...objectsIn(parts).flatMap(messagesOf)];
  },
};
