/** OpenHands' events as messages: the actions and observations of version 0, and the SDK's of version 1. */
import { isObject, type Json, type JsonObject } from '../../core/schema/json';
import { labelOf, objectOf, objectsIn } from '../../io/loose';
import { textOfContent } from './values';

const isOldEvent = (event: JsonObject): boolean =>
  'source' in event &&
  typeof (event.action ?? event.observation) === 'string' &&
  ('args' in event || 'extras' in event);

export const isSdkEvent = ({ source, kind }: JsonObject): boolean =>
  typeof source === 'string' && /(?:Event|Observation)$|^Condensation/.test(labelOf(kind) ?? '');

export const isEvent = (event: JsonObject): boolean => isOldEvent(event) || isSdkEvent(event);

/** What the agent's loop does for itself. */
const HOUSEKEEPING: Json[] = [
  'change_agent_state',
  'recall',
  'condensation',
  'condensation_request',
  'null',
];

const said = (role: string, content: Json = null): JsonObject => ({ role, content });
const hasExitCode = (code: Json | undefined): boolean => typeof code === 'number' && code > 0;

/** The response of the model that an action of version 0 came from. */
export function responseOf({ tool_call_metadata }: JsonObject): JsonObject {
  return objectOf(objectOf(tool_call_metadata).model_response);
}

/** The model's own call, where the event has it. The action is that call after parsing. */
function oldAction(event: JsonObject): JsonObject[] {
  const { id = null, source, action = null, tool_call_metadata } = event;
  const { thought, ...args } = objectOf(event.args);
  if (action === 'system') return [said('system', args.content)];
  if (action === 'message')
    return [said(source === 'user' ? 'user' : 'assistant', args.content ?? event.message)];
  if (HOUSEKEEPING.includes(action)) return [];
  if (source === 'user' || source === 'environment')
    return [said('user', args.command ?? event.message)];
  const { function_name = action, tool_call_id } = objectOf(tool_call_metadata);
  const reply = objectOf(objectsIn(responseOf(event).choices)[0]?.message);
  const made = objectsIn(reply.tool_calls).find((call) => call.id === tool_call_id);
  const call = { name: function_name, args, ...made, id };
  return [
    {
      role: 'assistant',
      content: action === 'think' ? null : (thought ?? null),
      tool_calls: [call],
    },
  ];
}

function oldObservation(event: JsonObject, calls: Set<Json | undefined>): JsonObject[] {
  const { observation, cause = null, content = null, extras = null } = event;
  const { exit_code, metadata } = objectOf(extras);
  if (calls.has(cause)) {
    const is_error =
      observation === 'error' ||
      observation === 'user_rejected' ||
      hasExitCode(exit_code ?? objectOf(metadata).exit_code);
    return [{ role: 'tool', tool_call_id: cause, content, is_error }];
  }
  // What was recalled, such as the repository's path, is only in the extras.
  return [said('system', observation === 'recall' ? JSON.stringify(extras) : content)];
}

function sdkMessagesOf(event: JsonObject): JsonObject[] {
  const { kind, tool_call_id = null, tool_name: name = null, observation } = event;
  if (kind === 'SystemPromptEvent')
    return [event.system_prompt, event.dynamic_context].map((one) => said('system', [one ?? null]));
  if (isObject(event.llm_message))
    return [event.llm_message, said('system', event.extended_content)];
  if (kind === 'ActionEvent') {
    const call = {
      id: tool_call_id,
      name,
      args: event.action ?? null,
      ...objectOf(event.tool_call),
    };
    return [{ role: 'assistant', content: event.thought ?? null, tool_calls: [call] }];
  }
  if (!tool_call_id) return [said('system', event.summary)];
  if (!isObject(observation)) {
    const content = event.error ?? event.rejection_reason ?? null;
    return [{ role: 'tool', tool_call_id, content, is_error: true }];
  }
  const content = textOfContent(observation.content ?? observation.output ?? observation);
  const is_error = observation.is_error === true || hasExitCode(observation.exit_code);
  return [{ role: 'tool', tool_call_id, content, is_error }];
}

export function messagesOf(events: JsonObject[]): JsonObject[] {
  const calls = new Set<Json | undefined>();
  /** By the model's response. Version 0 logs each result before the next call of the same one. */
  const replies = new Map<string, JsonObject>();
  return events.flatMap((event) => {
    if (isSdkEvent(event)) return sdkMessagesOf(event);
    if (!event.action) return oldObservation(event, calls);
    const messages = oldAction(event);
    const [reply] = messages;
    if (!reply?.tool_calls) return messages;
    calls.add(event.id);
    const response = labelOf(responseOf(event).id);
    const isShared = Number(objectOf(event.tool_call_metadata).total_calls_in_response) > 1;
    const first = response && isShared ? replies.get(response) : undefined;
    if (!first) {
      if (response) replies.set(response, reply);
      return messages;
    }
    first.tool_calls = [...objectsIn(first.tool_calls), ...objectsIn(reply.tool_calls)];
    return [];
  });
}
