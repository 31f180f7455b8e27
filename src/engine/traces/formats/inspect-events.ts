/** An Inspect sample's `messages` may have been trimmed or compacted. Its events still have every call. */
import type { Message } from '../../core/schema/conversation';
import type { Json, JsonObject } from '../../core/schema/json';
import { counted } from '../../core/schema/words';
import { labelOf, listOf, objectOf, objectsIn } from '../../io/loose';
import type { Remarks } from './remarks';
import { Transcript } from './transcript';

const restored = (calls: number): string =>
  `The messages lack ${counted(calls, 'call')}, which the events supplied.`;
const ofOthers = (calls: number): string =>
  `The events hold ${counted(calls, 'call')} by subagents or scorers, which are not among the messages and were not read.`;

/** What the model was given in a `model` event. */
export function inputOf(sample: JsonObject, event: JsonObject): Json[] {
  const pool = listOf(objectOf(sample.events_data).messages ?? sample.message_pool);
  const input = [...listOf(event.input)];
  for (const [start, end] of listOf(event.input_refs).map(listOf))
    if (typeof start === 'number' && typeof end === 'number' && input.length <= pool.length)
      for (const message of pool.slice(start, end)) input.push(message);
  return input;
}

/** Less those of a scorer, and of whatever ran inside a tool. A tool's own event may lie in its span. */
function agentEventsOf(events: JsonObject[]): JsonObject[] {
  const depths = new Map<Json | undefined, number>();
  const toolSpans = new Set<Json | undefined>();
  for (const { event, id, parent_id, type } of events) {
    if (event !== 'span_begin') continue;
    const more =
      type === 'tool' || type === 'handoff' ? 1 : /^scorers?$/.test(String(type)) ? 2 : 0;
    depths.set(id, (depths.get(parent_id) ?? 0) + more);
    if (more === 1) toolSpans.add(id);
  }
  return events.filter(({ event, span_id }) => {
    const allowed = event === 'tool' && toolSpans.has(span_id) ? 1 : 0;
    return (depths.get(span_id) ?? 0) <= allowed;
  });
}

function callOf({ id = null, function: name = null, ...event }: JsonObject): Json[] {
  const { arguments: args = null, result = null, error = null } = event;
  return [
    { role: 'assistant', tool_calls: [{ id, name, args }] },
    { role: 'tool', tool_call_id: id, content: result, error },
  ];
}

/** Puts each missing call, and each missing message of the user's, before the next call that was kept. */
export function restoreTrimmed(
  { messages, callsById }: Transcript,
  sample: JsonObject,
  resolve: (value: Json) => Json,
  remarks: Remarks,
): void {
  const isMissing = ({ event, id }: JsonObject): boolean =>
    event === 'tool' && !callsById.has(labelOf(id) ?? '');
  const all = objectsIn(sample.events);
  const events = agentEventsOf(all);
  const missing = events.filter(isMissing).length;
  remarks.count(ofOthers, all.filter(isMissing).length - missing);
  remarks.count(restored, missing);
  if (missing === 0) return;

  const read = (given: Json[]): Message[] => new Transcript().addAll(resolve(given)).messages;
  const spoken = new Set(messages.map((one) => one.role === 'user' && one.text));
  const seen = new Set<string>();
  let pending: Message[] = [];
  /** The ids of the last reply's calls, but for its first. */
  let sentAlong: (Json | undefined)[] = [];
  const putBefore = (place: number): void => {
    const start = place - Number(messages[place - 1]?.role === 'assistant');
    messages.splice(start, 0, ...pending);
    pending = [];
  };
  for (const event of events) {
    if (isMissing(event)) {
      const parallel = sentAlong.includes(event.id);
      pending.push(...read(callOf(event)).map((call) => ({ ...call, parallel })));
    } else if (event.event === 'tool') {
      const [kept] = callsById.get(labelOf(event.id) ?? '') ?? [];
      if (kept && pending.length > 0) putBefore(messages.indexOf(kept));
    } else if (event.event === 'model' && listOf(event.tools).length > 0) {
      const reply = objectOf(objectsIn(objectOf(event.output).choices)[0]?.message);
      sentAlong = objectsIn(reply.tool_calls)
        .slice(1)
        .map(({ id }) => id);
      for (const message of objectsIn(inputOf(sample, event))) {
        const key = message.role === 'user' ? JSON.stringify(message.content) : '';
        if (!key || seen.has(key)) continue;
        seen.add(key);
        pending.push(
          ...read([message]).filter((one) => one.role === 'user' && !spoken.has(one.text)),
        );
      }
    }
  }
  putBefore(messages.length);
}
