/** What a span says of a model or a tool, in the GenAI conventions or those of Traceloop, Phoenix, the AI SDK or any-agent. */
import { sum } from 'd3';
import { InputError } from '../../core/schema/errors';
import type { Json, JsonObject } from '../../core/schema/json';
import { labelOf, listOf, objectOf, objectsIn } from '../../io/loose';
import type { Exchange, Execution } from './exchange';
import { aiSdkReply, executionIn } from './payloads';
import type { Span } from './spans';
import { amountOf, usageFrom, type Usage } from './usage';
import { decoded, toolsOf } from './values';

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

function messageOf(item: Attributes, role: string, isPartial: boolean): JsonObject {
  // An exporter's limit on attributes may leave only a call's id or its arguments.
  const calls = indexed(item, 'tool_calls')
    .filter((call) => !isPartial || call.has('name'))
    .map((call) => Object.fromEntries(call));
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

/** any-agent logs a reply as its text, or as a list of `{"tool.name", "tool.args"}`. */
function anyAgentReply(output: Json): JsonObject {
  const calls = objectsIn(decoded(output)).flatMap((call) =>
    call['tool.name'] ? { name: call['tool.name'], arguments: call['tool.args'] ?? null } : [],
  );
  return { role: 'assistant', ...(calls.length > 0 ? { tool_calls: calls } : { content: output }) };
}

/** The reply of the frameworks that do not log it as messages. */
function ownReplyOf(attributes: Attributes): Json[] {
  const output = attributes.get('gen_ai.output');
  if (output && attributes.get('gen_ai.operation.name') === 'call_llm')
    return [anyAgentReply(output)];
  const [text, calls] = ['text', 'toolCalls'].map((part) => attributes.get(`ai.response.${part}`));
  const said = text || attributes.get('ai.response.object');
  return attributes.has('ai.prompt.messages') && (said || calls) ? [aiSdkReply(said, calls)] : [];
}

function usageIn(attributes: Attributes): Usage {
  const first = (...names: string[]): number | undefined =>
    amountOf(...names.map((name) => attributes.get(name)));
  const sides = ['input', 'output'].flatMap((side) => first(`gen_ai.usage.${side}_cost`) ?? []);
  return usageFrom(
    first('gen_ai.usage.input_tokens', 'gen_ai.usage.prompt_tokens', 'llm.token_count.prompt'),
    first(
      'gen_ai.usage.output_tokens',
      'gen_ai.usage.completion_tokens',
      'llm.token_count.completion',
    ),
    first('gen_ai.usage.cost', 'llm.cost.total') ?? (sides.length > 0 ? sum(sides) : undefined),
  );
}

/** Null for a span without messages. */
export function exchangeOf({ id, attributes, isPartial }: Span): Exchange | null {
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
    return (items ?? []).map((item) => messageOf(item, role, isPartial));
  };
  const prompt =
    attributes.has('ai.prompt.messages') && !attributes.has('gen_ai.input.messages')
      ? 'ai.prompt.messages'
      : 'gen_ai.input.messages';
  const input = side('user', prompt, 'gen_ai.prompt', 'llm.input_messages');
  const output = side(
    'assistant',
    'gen_ai.output.messages',
    'gen_ai.completion',
    'llm.output_messages',
  );
  if (output.length === 0) output.push(...ownReplyOf(attributes));
  if (input.length + output.length === 0) return null;
  const declared = indexed(attributes, 'llm.request.functions', 'llm.tools').map(
    (tool) => tool.get('json_schema') ?? Object.fromEntries(tool),
  );
  return {
    system: decoded(attributes.get('gen_ai.system_instructions')),
    input,
    output,
    model: labelOf(
      attributes.get('gen_ai.request.model'),
      attributes.get('llm.model_name'),
      attributes.get('ai.model.id'),
    ),
    tools: toolsOf(
      attributes.get('gen_ai.tool.definitions') ?? attributes.get('ai.prompt.tools') ?? declared,
    ),
    usage: usageIn(attributes),
    isPartial,
  };
}

/** The tool that a span ran, if any. */
export function toolOf(attribute: (name: string) => Json | undefined): string | null {
  return labelOf(...['gen_ai.tool.name', 'tool.name', 'ai.toolCall.name'].map(attribute));
}

/** Null for a span that is not a tool's, or that has neither its arguments nor its result. */
export function executionOf({ attributes, error }: Span): Execution | null {
  const first = (...names: string[]): Json | undefined =>
    names.map((name) => attributes.get(name)).find((value) => value !== undefined);
  const tool = toolOf((name) => attributes.get(name));
  const input = first(
    'gen_ai.tool.call.arguments',
    'gen_ai.tool.args',
    'ai.toolCall.args',
    'gcp.vertex.agent.tool_call_args',
    'input.value',
  );
  const output = first(
    'gen_ai.tool.call.result',
    'gen_ai.output',
    'ai.toolCall.result',
    'gcp.vertex.agent.tool_response',
    'output.value',
  );
  if (!tool || (input === undefined && output === undefined)) return null;
  const id = labelOf(first('gen_ai.tool.call.id', 'ai.toolCall.id', 'tool_call.id', 'tool.id'));
  return executionIn({ tool, id, input, output, error });
}
