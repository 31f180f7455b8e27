/** LLaMA-Factory's blocks, `{type, value}`, where a call's value is JSON text. */
import { isObject, type Json, type JsonObject } from '../../../core/schema/json';
import { listOf, objectOf } from '../../../io/loose';
import { decoded } from '../values';
import type { Dialect } from './dialect';

const TYPES: unknown[] = ['text', 'reasoning', 'tool_call', 'image_url', 'audio_url', 'video_url'];

const isValueBlock = (block: Json): block is JsonObject =>
  isObject(block) && TYPES.includes(block.type) && typeof block.value === 'string';

function plain({ type = null, value = null }: JsonObject): JsonObject {
  if (type !== 'tool_call') return type === 'text' ? { type, text: value } : { type };
  const call = objectOf(decoded(value));
  return call.name ? { ...call, type } : { type: 'text', text: `<tool_call>${String(value)}` };
}

export const valueBlocks: Dialect = {
  title: 'typed value blocks',
  rewrite(message, { last }) {
    const blocks = listOf(message.content);
    if (blocks.length === 0 || !blocks.every(isValueBlock)) return null;
    // Calls that were sent together are answered by one message, with a block for each.
    const isSeveral = message.role === 'tool' && last?.role === 'call' && last.parallel;
    const contents = isSeveral ? blocks.map((block) => [block]) : [blocks];
    return contents.map((content) => ({ ...message, content: content.map(plain) }));
  },
};
