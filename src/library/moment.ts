/** Where in a vendor's conversation a call stands: what the agent had seen, and what it sent along. */
import type { CallMessage, Message } from '../engine/core/schema/conversation';
import { InputError } from '../engine/core/schema/errors';
import { sameJson, type Json, type JsonObject } from '../engine/core/schema/json';
import type { ToolCall } from '../engine/gate/schema/tools';
import { labelOf, objectOf } from '../engine/io/loose';
import type { Transcript } from '../engine/traces/formats/transcript';
import { argumentsOf, decoded } from '../engine/traces/formats/values';
import { snapshotOf } from './snapshot';

/** It shares no object with the host, which may go on to change its own. */
export interface Moment {
  system: string;
  history: Message[];
  alongside: CallMessage[];
  call: ToolCall;
}

/** A model's broken JSON, which no rule could look into. */
export function hasBrokenArguments({ arguments: given }: { arguments?: unknown }): boolean {
  return typeof given === 'string' && /^\s*\{/.test(given) && decoded(given) === given;
}

function callOf(proposed: JsonObject): ToolCall {
  const { name, arguments: given } = proposed;
  const tool = typeof name === 'string' && labelOf(name);
  // Arguments under another name, such as `input`, would otherwise go unchecked.
  const isMisnamed = given === undefined && ('input' in proposed || 'args' in proposed);
  if (!tool || isMisnamed) throw new InputError('Expected a call as { name, arguments }.');
  return { tool, args: argumentsOf(snapshotOf(given)) };
}

/** Throws an InputError if the call cannot be read. */
export function momentOf(transcript: Transcript, proposed: unknown): Moment {
  const { call_id: itemsId, id, ...fields } = objectOf(proposed as Json);
  const call = callOf(fields);
  const { system, messages } = transcript.trace();

  const start = messages.findLastIndex((one) => one.role === 'call' && !one.parallel);
  const turn = messages.slice(Math.max(start, 0)).filter((one) => one.role === 'call');
  const since = messages.slice(start + turn.length);
  const waiting = turn.filter(({ result }) => result === null);
  const withId = transcript.callsById.get(labelOf(itemsId, id) ?? '') ?? [];
  const named = waiting.filter((one) => (itemsId ?? id) && withId.includes(one));
  const isEqual = ({ tool, args }: CallMessage): boolean =>
    tool === call.tool && sameJson(args, call.args);
  const own = named.find(isEqual) ?? named[0] ?? waiting.find(isEqual);

  const isOver = waiting.length === 0 || (!own && since.length > 0);
  if (isOver) return { system, history: messages, alongside: [], call };
  // The user has answered while the call waited. It is judged with their words, and was never a lost result.
  if (since.some(({ role }) => role === 'user')) {
    const answered = turn
      .filter((one) => !waiting.includes(one))
      .map((one, place) => ({ ...one, parallel: place > 0 }));
    const history = [...messages.slice(0, start), ...answered, ...since];
    return { system, history, alongside: [], call };
  }
  const alongside = own ? turn.slice(0, turn.indexOf(own)) : turn;
  return { system, history: messages.slice(0, start), alongside, call };
}
