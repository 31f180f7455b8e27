/** Infers which tools write: as the gate does, or else from how they were used. */
import { perName } from '../core/memo';
import type { CallMessage, ToolSchema } from '../core/schema/conversation';
import { InputError } from '../core/schema/errors';
import { byCodePoint, isObject } from '../core/schema/json';
import { counted } from '../core/schema/words';
import { bindingsOf } from '../gate/bindings';
import { namesAnId } from '../gate/names';
import { identifiersOf } from '../gate/records';
import { dataOf } from '../gate/results';
import { holds, plain } from '../gate/text';
import { inferWrites, type Inference } from '../gate/writes';
import { TRACE_LIMITS, UNLOGGED_TOOL } from './schema/limits';
import { callsOf, type ToolUse, type Trace } from './schema/trace';

const CALLS_LOOKED_AHEAD = 20;

interface Usage {
  calls: number;
  /** The calls whose result gave a later call one of its identifiers. */
  supplies: number;
  lists: number;
  schema?: ToolSchema;
}

/**
 * A sign of a read: `whoami` gives `u_42`, which a later call passes as `user_id`. It is none where a call is
 * handed an id and answers in plain text, since acting on a thing also shows what is there afterwards: a click
 * gives the next page, with the next thing to click.
 */
function supplies(call: CallMessage, later: string[]): boolean {
  const { args, result } = call;
  const actsOnOne = bindingsOf(call).some(({ field }) => namesAnId(field));
  if (!result || (actsOnOne && dataOf(result) === undefined)) return false;
  const searchable = (json: string): string => plain(json.replace(/\\[nrt]/g, ' '));
  const [given, shown] = [searchable(JSON.stringify(args)), searchable(result)];
  return later.some((value) => holds(shown, value) && !holds(given, value));
}

const idsIn = (call: CallMessage): string[] =>
  bindingsOf(call).flatMap(({ value, isIdentifier }) => (isIdentifier ? value : []));

/** Another sign: a write gives back one thing or a status, and a search gives `{"results": […]}`. */
function lists({ result }: CallMessage): boolean {
  const data = dataOf(result ?? '');
  return (
    Array.isArray(data) ||
    (isObject(data) && Object.values(data).some(Array.isArray) && identifiersOf(data).length === 0)
  );
}

function infer(name: string, { schema, calls, supplies, lists }: Usage): Inference {
  if (name === UNLOGGED_TOOL) return [false, 'The log has only its results.'];
  const inferred = inferWrites(name, schema);
  if (inferred) return inferred;
  if (supplies > calls / 2) return [false, 'Its results mostly supply later calls.'];
  return lists === calls
    ? [false, 'Its results are all lists.']
    : [true, 'Nothing shows that it only reads.'];
}

/** Whether its name alone says, so that its results need not be read. */
const isSettled = perName((name) => inferWrites(name) !== undefined);

export class ToolSurvey {
  private readonly usages = new Map<string, Usage>();

  add(trace: Trace): void {
    const calls = callsOf(trace);
    let ids: string[][] | undefined;
    calls.forEach((call, index) => {
      const usage = this.usages.get(call.tool) ?? { calls: 0, supplies: 0, lists: 0 };
      this.usages.set(call.tool, usage);
      usage.calls++;
      usage.schema ??= trace.tools.find(({ name }) => name === call.tool);
      if (isSettled(call.tool)) return;
      ids ??= calls.map(idsIn);
      if (supplies(call, ids.slice(index + 1, index + 1 + CALLS_LOOKED_AHEAD).flat()))
        usage.supplies++;
      if (lists(call)) usage.lists++;
    });
    if (this.usages.size > TRACE_LIMITS.tools)
      throw new InputError(`A set may call at most ${counted(TRACE_LIMITS.tools, 'tool')}.`);
  }

  get tools(): ToolUse[] {
    return [...this.usages]
      .sort(([a], [b]) => byCodePoint(a, b))
      .map(([name, usage]) => {
        const [writes, reason] = infer(name, usage);
        return { name, calls: usage.calls, writes, reason };
      });
  }
}
