/** What a span says of a model or a tool, in the GenAI conventions, the indexed dialect or Phoenix's. */
import type { CallMessage, ToolSchema } from '../../core/schema/conversation';
import { InputError } from '../../core/schema/errors';
import type { Json, JsonObject } from '../../core/schema/json';
import { labelOf, listOf, objectOf } from '../../io/loose';
import type { Span } from './spans';
import { looksRefused } from './transcript';
import { argumentsOf, decoded, textOfContent, toolsOf } from './values';

type Attributes = Span['attributes'];

/** The items of a list that was flattened to `prefix.N.name`, each with its own attributes. */
function itemsUnder(attributes: Attributes, prefix: string): Attributes[] {
  const items = new Map<number, Attributes>();
  for (const [name, value] of attributes) {
    if (!name.startsWith(`${prefix}.`)) continue;
    const [, index, rest] = /^(\d+)\.(.+)/.exec(name.slice(prefix.length + 1)) ?? [];
    if (rest) items.set(Number(index), (items.get(Number(index)) ?? new Map()).set(rest, value));
  }
  return [...items].sort(([a], [b]) => a - b).map(([, item]) => item);
}

/** Phoenix puts the name of a thing's kind before each of its fields. */
function fieldsOf(item: Attributes): Attributes {
  const bare = (name: string): string =>
    name.replace(/^(?:message|message_content|tool_call|tool)\./, '').replace(/^function\./, '');
  return new Map([...item].map(([name, value]) => [bare(name), value]));
}

function indexed(attributes: Attributes, ...prefixes: string[]): Attributes[] {
  return prefixes.flatMap((prefix) => itemsUnder(attributes, prefix)).map(fieldsOf);
}

function messageOf(item: Attributes, role: string): JsonObject {
  const calls = indexed(item, 'tool_calls').map((call) => Object.fromEntries(call));
  const [name, args] = ['name', 'arguments'].map(
    (part) => item.get(`function_call.${part}`) ?? item.get(`function_call_${part}`),
  );
  const blocks = indexed(item, 'contents').map((block) => Object.fromEntries(block));
  const content = item.get('content') ?? (blocks.length > 0 ? blocks : null);
  // Some instrumentations encode a list of blocks as text.
  const inner = decoded(content);
  const isBlocks = listOf(inner).some((block) =>
    /text|tool_/.test(labelOf(objectOf(block).type) ?? ''),
  );
  return {
    role,
    ...Object.fromEntries(item),
    content: (isBlocks ? inner : content) ?? null,
    tool_calls: name ? [{ name, arguments: args ?? null }] : calls,
  };
}

export interface Exchange {
  system: Json | undefined;
  input: Json[];
  output: Json[];
  model: string | null;
  tools: ToolSchema[];
}

/** Null for a span without messages. */
export function exchangeOf({ id, attributes }: Span): Exchange | null {
  const side = (role: string, whole: string, ...prefixes: string[]): Json[] => {
    const written = decoded(attributes.get(whole));
    if (typeof written === 'string' && written !== '')
      throw new InputError(
        `${whole} of span ${id} is not JSON. An exporter's limit on attribute length may have cut it short.`,
      );
    const given = listOf(written ?? decoded(attributes.get(prefixes[0] ?? '')));
    if (given.length > 0) return given;
    const items = prefixes
      .map((prefix) => indexed(attributes, prefix))
      .find(({ length }) => length);
    return (items ?? []).map((item) => messageOf(item, role));
  };
  const input = side('user', 'gen_ai.input.messages', 'gen_ai.prompt', 'llm.input_messages');
  const output = side(
    'assistant',
    'gen_ai.output.messages',
    'gen_ai.completion',
    'llm.output_messages',
  );
  if (input.length + output.length === 0) return null;
  const declared = indexed(attributes, 'llm.request.functions', 'llm.tools').map(
    (tool) => tool.get('json_schema') ?? Object.fromEntries(tool),
  );
  return {
    system: decoded(attributes.get('gen_ai.system_instructions')),
    input,
    output,
    model: labelOf(attributes.get('gen_ai.request.model'), attributes.get('llm.model_name')),
    tools: toolsOf(attributes.get('gen_ai.tool.definitions') ?? declared),
  };
}

export interface Execution {
  id: string | null;
  call: CallMessage;
}

/** Null for a span that is not a tool's, or that has neither its arguments nor its result. */
export function executionOf({ attributes, failed }: Span): Execution | null {
  const first = (...names: string[]): Json | undefined =>
    names.map((name) => attributes.get(name)).find((value) => value !== undefined);
  const tool = labelOf(first('gen_ai.tool.name', 'tool.name'));
  const args = first(
    'gen_ai.tool.call.arguments',
    'gcp.vertex.agent.tool_call_args',
    'input.value',
  );
  const given = first('gen_ai.tool.call.result', 'gcp.vertex.agent.tool_response', 'output.value');
  if (!tool || (args === undefined && given === undefined)) return null;
  const isWrapped = typeof given === 'string' && /^(?:"|\{\s*"content")/.test(given);
  const result = given === undefined ? null : textOfContent(isWrapped ? decoded(given) : given);
  return {
    id: labelOf(first('gen_ai.tool.call.id', 'tool_call.id', 'tool.id')),
    call: {
      role: 'call',
      tool,
      args: argumentsOf(args),
      result,
      failed: failed || looksRefused(result ?? ''),
      parallel: false,
    },
  };
}
