/** Looks through a whole log for what has the shape of a tool call, and tells of any that no trace has. */
import { canonicalJson, isObject, type Json, type JsonObject } from '../../core/schema/json';
import { counted } from '../../core/schema/words';
import { labelOf } from '../../io/loose';
import type { Source } from '../../io/reader';
import type { Trace } from '../schema/trace';
import type { TraceFormat } from './reader';
import { listed } from './remarks';
import { argumentsOf, decoded } from './values';

/** JSON within a string is opened only if it has such a key. */
const MAY_HOLD_A_CALL = /"(?:arguments|args|tool_?(?:name|input|use))\\*"/i;
/** How chat templates and prompts mark a call in the model's text. */
const CALL_MARKUP =
  /<(?:\w+_)?(?:tool_?call|tool_use|function_?call)s?[\s>]|<function=|<invoke name=|\[TOOL_CALLS\]|<\|python_tag\|>|^Action Input:|\{\s*"(?:name|tool)":\s*"[^"]+",\s*"(?:arguments|args|parameters)":/m;

const inText = (replies: number): string =>
  `The text of ${counted(replies, 'message')} seems to hold tool calls, which were not read.`;

/** By its arguments, since one log may spell a tool's name in several ways. Kept short, to bound the memory. */
function keyOf(tool: string, args: JsonObject): string {
  const text = canonicalJson(args);
  return text === '{}' ? tool : `${text.length} ${text.slice(0, 100)} ${text.slice(-100)}`;
}

function callIn(value: JsonObject): { tool: string; id: string | null; args: Json } | null {
  const named = labelOf(value.tool, value.tool_name, value.toolName, value.function_name);
  const tool = named ?? labelOf(value.name, value.function);
  if (!tool) return null;
  // Many things have a name and an input, such as a span.
  const isTool = named !== null || /tool_|_call/.test(labelOf(value.type) ?? '');
  const args =
    value.arguments ??
    value.args ??
    value.tool_input ??
    value.tool_args ??
    (isTool ? (value.input ?? value.params) : null);
  const id = labelOf(value.call_id, value.tool_call_id, value.toolCallId, value.id);
  return args === undefined || args === null ? null : { tool, id, args };
}

class CallSearch {
  private readonly read = new Set<string>();
  private readonly found = new Map<string, { tool: string; id: string | null }>();

  lookThrough(given: Json): void {
    const value = typeof given === 'string' && MAY_HOLD_A_CALL.test(given) ? decoded(given) : given;
    if (typeof value !== 'object' || value === null) return;
    const call = isObject(value) && callIn(value);
    if (call)
      this.found.set(keyOf(call.tool, argumentsOf(call.args)), { tool: call.tool, id: call.id });
    else for (const inner of Object.values(value)) this.lookThrough(inner);
  }

  /** What an agent saw in a result is no call of its own. */
  accountFor({ messages }: Trace): void {
    const results = new CallSearch();
    for (const message of messages) {
      if (message.role !== 'call') continue;
      this.read.add(keyOf(message.tool, message.args));
      results.lookThrough(message.result);
    }
    for (const key of results.found.keys()) this.read.add(key);
  }

  /** A log may hold one call twice, as the model sent it and with its defaults filled in. */
  get unreadTools(): string[] {
    const calls = [...this.found].map(([key, call]) => ({ ...call, isRead: this.read.has(key) }));
    const read = new Set(calls.flatMap(({ tool, id, isRead }) => (isRead && id ? tool + id : [])));
    return calls.flatMap(({ tool, id, isRead }) => (isRead || read.has(tool + id) ? [] : tool));
  }
}

export function tellingOfUnreadCalls(format: TraceFormat): TraceFormat {
  return {
    ...format,
    async read(sources, take, remarks) {
      const search = new CallSearch();
      const searched = (source: Source): Source => ({
        ...source,
        each: (visit, mentioning) =>
          source.each((record) => {
            search.lookThrough(record);
            return visit(record);
          }, mentioning),
      });
      const takeCounted = (trace: Trace): Promise<void> => {
        search.accountFor(trace);
        for (const one of trace.messages)
          if (one.role === 'assistant' && CALL_MARKUP.test(one.text)) remarks.count(inText);
        return take(trace);
      };
      await format.read(sources.map(searched), takeCounted, remarks);
      const tools = search.unreadTools;
      remarks.count(
        (calls) =>
          `It seems to hold ${counted(calls, 'other call')}, which could not be read: to ${listed(new Set(tools))}.`,
        tools.length,
      );
    },
  };
}
