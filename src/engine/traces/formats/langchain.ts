/** LangChain's messages, as its `dumpd`, `messages_to_dict` and `JSON.stringify` write them. */
import { isObject, type JsonObject } from '../../core/schema/json';
import { labelOf, listOf, objectOf } from '../../io/loose';

/** Such as `AIMessageChunk`. */
const CLASS = /^(\w+)Message(?:Chunk)?$/;

/** With its fields at the top, and its role as `type`. Any other message stays as it is. */
export function unpacked(given: JsonObject): JsonObject {
  if (given.role) return given;
  const fields = given.lc ? given.kwargs : given.data;
  const message = isObject(fields) ? { ...given, ...fields } : given;
  const [, type] = CLASS.exec(labelOf(listOf(given.id).at(-1), message.type) ?? '') ?? [];
  const calls = [...listOf(message.tool_calls), ...listOf(message.invalid_tool_calls)];
  // Before version 0.2, calls were kept only as the provider gave them.
  const { tool_calls = null, function_call = null } = objectOf(message.additional_kwargs);
  return {
    ...(function_call && { function_call }),
    ...message,
    ...(type && { type: type.toLowerCase() }),
    ...(calls.length > 0 ? { tool_calls: calls } : tool_calls && { tool_calls }),
  };
}
