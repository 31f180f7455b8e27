/** What a tracer kept of a model's or a tool's call: whatever the SDK was passed, and whatever it returned. */
import { isObject, type Json, type JsonObject } from '../../core/schema/json';
import { labelOf, listOf, objectOf, objectsIn, type Loose } from '../../io/loose';
import { toolBlocksIn } from './blocks';
import { isLoggedMessage } from './dialects';
import type { Exchange, Execution } from './exchange';
import { unpacked } from './langchain';
import { looksRefused } from './transcript';
import { usageOf } from './usage';
import { argumentsOf, decoded, textOfContent, toolsOf } from './values';

const isItem = (one: Json): boolean => isLoggedMessage(one) || toolBlocksIn(one).length > 0;

/** Langfuse's LangChain handler lists the declared tools after the messages, as if they were results. */
function isDeclaration(message: Json): boolean {
  const { role, content, tool_call_id } = objectOf(message);
  const { function: declared, input_schema } = objectOf(content);
  return role === 'tool' && !tool_call_id && isObject(declared ?? input_schema);
}

/** Langfuse's LangChain handler for JavaScript gives a result the name of its tool as a role, and a person their own. */
function withRoles(items: JsonObject[]): JsonObject[] {
  let isAnswering = false;
  return items.map((item) => {
    if (!isItem(item) && (item.role || !item.type))
      return { ...item, role: isAnswering ? 'tool' : 'user', name: item.role ?? null };
    const { tool_calls, function_call } = { ...objectOf(item.additional_kwargs), ...item };
    if (item.role !== 'tool')
      isAnswering = listOf(tool_calls).length > 0 || isObject(function_call);
    return item;
  });
}

/** A list of messages as it is. Anything else is what the speaker said. */
function spokenBy(role: string, given: Loose): Json[] {
  if (given === undefined || given === null || given === '') return [];
  // LangChain sends a batch of one conversation.
  const items = [given].flat(2);
  if (items.some(isItem)) return withRoles(objectsIn(items));
  return items.length > 0 ? [{ role, content: textOfContent(given) }] : [];
}

/** The AI SDK's telemetry lists calls without their type. */
export function aiSdkReply(text: Loose, calls: Loose): JsonObject {
  const blocks = objectsIn(decoded(calls)).map((call) => ({ ...call, type: 'tool-call' }));
  return { role: 'assistant', content: [textOfContent(text), ...blocks] };
}

function replyOf(output: Loose): Json[] {
  if (objectsIn(output).some(({ toolName }) => toolName)) return [aiSdkReply(null, output)];
  if (objectsIn(output).some(({ type }) => type === 'tool_use'))
    return [{ role: 'assistant', content: output ?? null }];
  if (!isObject(output) || (output.object === undefined && isItem(output)))
    return spokenBy('assistant', output);
  const [choice] = objectsIn(
    [output.choices ?? output.generations ?? output.candidates ?? null].flat(2),
  );
  if (choice) return replyOf(choice.message ?? choice.content ?? choice.text);
  const { content, text, toolCalls, tool_calls } = output;
  if (toolCalls) return [aiSdkReply(text ?? content, toolCalls)];
  if (tool_calls) return [{ ...output, role: 'assistant' }];
  const inner = output.output ?? output.message ?? output.messages ?? content;
  return inner === undefined ? spokenBy('assistant', output) : replyOf(inner);
}

/** Null if it has no messages. */
export function exchangeIn(givenInput: Loose, givenOutput: Loose): Exchange | null {
  const [asked, answered] = [decoded(givenInput), decoded(givenOutput)];
  const [request, response] = [objectOf(asked), objectOf(answered)];
  const config = objectOf(request.config);
  const sent = spokenBy(
    'user',
    request.messages ??
      request.input ??
      request.contents ??
      request.prompt ??
      request.prompts ??
      asked,
  );
  const input = sent.filter((message) => !isDeclaration(message));
  const output = replyOf(answered);
  if (input.length + output.length === 0) return null;
  const declared = sent.filter(isDeclaration).map((message) => objectOf(message).content ?? null);
  const reply = unpacked(objectOf(output[0]));
  return {
    system:
      request.system ?? request.instructions ?? response.instructions ?? config.system_instruction,
    input,
    output,
    model: labelOf(request.model, response.model),
    tools: toolsOf([...listOf(request.tools ?? response.tools), ...declared]),
    usage: usageOf(response.usage_metadata ?? response.usage ?? reply.usage_metadata),
    response: response.object === 'response' ? labelOf(response.id) : null,
    previous: labelOf(request.previous_response_id, response.previous_response_id),
  };
}

export interface ToolRun {
  tool: string;
  id: string | null;
  input: Loose;
  output: Loose;
  /** Null if it did not fail, and empty if the log does not say why it did. */
  error: string | null;
}

export function executionIn({ tool, id, input, output, error }: ToolRun): Execution {
  // A LangChain tool returns a whole message, and only there is the id of its call.
  const returned = unpacked(objectOf(decoded(output)));
  const message = returned.type === 'tool' ? returned : {};
  const isEncoded = typeof output === 'string' && /^(?:"|\{\s*"content")/.test(output);
  const content = message.content ?? (isEncoded ? decoded(output) : output);
  const given = argumentsOf(input);
  // A Python decorator logs how the function was called.
  const { args, kwargs } = given;
  const isPythonCall = Array.isArray(args) && args.length === 0 && isObject(kwargs);
  const result = content === undefined ? error || null : textOfContent(content);
  return {
    id: labelOf(message.tool_call_id, id),
    call: {
      role: 'call',
      tool,
      args: isPythonCall ? objectOf(kwargs) : given,
      result,
      failed: error !== null || message.status === 'error' || looksRefused(result ?? ''),
      parallel: false,
    },
  };
}
