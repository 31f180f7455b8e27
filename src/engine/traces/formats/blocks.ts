/** The calls and results within a message, which each vendor spells in its own way. */
import { isObject, type Json, type JsonObject } from '../../core/schema/json';
import { labelOf, listOf, objectOf } from '../../io/loose';

export interface ToolBlock {
  kind: 'call' | 'result';
  /** Under the names that OpenAI or Anthropic give them. */
  fields: JsonObject;
  /** Whether the provider defines the tool. */
  isHosted?: boolean;
}

/** Such as `server_tool_use`. */
const CALL_TYPE = /^(?:\w+_)?tool_(?:use|call)$|^function_call$/;
/** Such as `function_call_output`. */
const RESULT_TYPE = /tool_result$|tool_call_response$|_call_output$|^tool_search_output$/;
/** The Responses API's own tools, such as `shell_call`. */
const BUILT_IN_TYPE = /^(\w+)_call$/;

const call = (fields: JsonObject): ToolBlock => ({ kind: 'call', fields });
const result = (fields: JsonObject): ToolBlock => ({ kind: 'result', fields });

/** Bedrock's parts are `{text}` or `{json}`. */
function bedrockResult({ toolUseId = null, content, status = null }: JsonObject): ToolBlock {
  const parts = listOf(content)
    .map(objectOf)
    .map(({ text, json }) => (typeof text === 'string' ? text : JSON.stringify(json ?? null)));
  return result({ id: toolUseId, status, content: parts.join('\n') });
}

/** The AI SDK wraps an output as `{type, value}`. An MCP tool's value says itself whether it failed. */
function aiSdkResult(block: JsonObject): ToolBlock {
  const id = block.toolCallId ?? null;
  const { type, value, reason } = objectOf(block.output);
  if (type === 'execution-denied')
    return result({ id, content: reason ?? 'The call was denied.', is_error: true });
  return result({
    id,
    content: value ?? block.output ?? block.result ?? null,
    is_error:
      [block, objectOf(value)].some(({ isError }) => isError === true) ||
      /^error/.test(labelOf(type) ?? ''),
  });
}

/** An item holds its own result if the provider ran the tool, and the log shows what came of it. */
function builtIn(name: string, item: JsonObject): ToolBlock[] {
  const { id = null, call_id = null, queries, code, revised_prompt: prompt, status } = item;
  const given = item.action ?? item.operation ?? item.arguments ?? item.actions;
  const input = given ?? (queries ? { queries } : code ? { code } : prompt ? { prompt } : null);
  const content = item.result ? '[image]' : (item.results ?? item.outputs ?? null);
  const asked = { ...call({ id, call_id, name, input }), isHosted: true };
  const is_error = status === 'failed';
  return content || is_error ? [asked, result({ id, call_id, content, is_error })] : [asked];
}

/** The AI SDK sends a person's answer in a tool's message. The call's result comes after it. */
export function isApproval(block: Json): boolean {
  return objectOf(block).type === 'tool-approval-response';
}

/** None for text, reasoning or media. */
export function toolBlocksIn(block: Json): ToolBlock[] {
  if (!isObject(block)) return [];
  const type = labelOf(block.type) ?? '';
  // OpenTelemetry keeps the details of a server's tool under the name of the part's type.
  const details = type.startsWith('server_') ? block[type] : null;
  if (CALL_TYPE.test(type)) {
    const fields = isObject(details) ? { ...block, input: details.arguments ?? details } : block;
    return [{ ...call(fields), isHosted: type.startsWith('server_') }];
  }
  if (RESULT_TYPE.test(type)) {
    const output = objectOf(details).output ?? details ?? block.output ?? block.tools ?? null;
    return [result({ ...block, output, ...(block.status === 'failed' && { is_error: true }) })];
  }
  // The Responses API runs an MCP tool itself, so one item holds both halves.
  if (type === 'mcp_call')
    return (block.output ?? block.error) ? [call(block), result(block)] : [call(block)];
  const [, builtInName] = BUILT_IN_TYPE.exec(type) ?? [];
  if (builtInName) return builtIn(builtInName, block);

  const { toolCallId: id = null, toolName: name = null, toolUse, toolResult } = block;
  if (type === 'tool-call')
    return [call({ id, name, input: block.input ?? block.args ?? block.arguments ?? null })];
  if (type === 'tool-result') return [aiSdkResult(block)];
  if (isObject(toolUse)) return [call({ ...toolUse, id: toolUse.toolUseId ?? null })];
  if (isObject(toolResult)) return [bedrockResult(toolResult)];

  // Gemini's, in the spelling of its REST interface or of its Python library.
  const asked = block.functionCall ?? block.function_call;
  const answered = block.functionResponse ?? block.function_response;
  if (isObject(asked)) return [call(asked)];
  return isObject(answered) ? [result(answered)] : [];
}
