/** Infers which tools write: as the gate does, or else from how they were used. */
import type { CallMessage, ToolSchema } from '../core/schema/conversation';
import { InputError } from '../core/schema/errors';
import { byCodePoint, isObject } from '../core/schema/json';
import { counted } from '../core/schema/words';
import { bindingsOf } from '../gate/bindings';
import { verbOf } from '../gate/names';
import { identifiersOf } from '../gate/records';
import { dataOf } from '../gate/results';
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

/** A sign of a read: `whoami` gives `u_42`, which a later call passes as `user_id`. */
function supplies({ args, result }: CallMessage, later: CallMessage[]): boolean {
  const given = JSON.stringify(args);
  return later.some((call) =>
    bindingsOf(call).some(
      ({ value, isIdentifier }) =>
        isIdentifier && result?.includes(value) && !given.includes(value),
    ),
  );
}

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

export class ToolSurvey {
  private readonly usages = new Map<string, Usage>();

  add(trace: Trace): void {
    const calls = callsOf(trace);
    calls.forEach((call, index) => {
      const usage = this.usages.get(call.tool) ?? { calls: 0, supplies: 0, lists: 0 };
      this.usages.set(call.tool, usage);
      usage.calls++;
      usage.schema ??= trace.tools.find(({ name }) => name === call.tool);
      if (verbOf(call.tool)) return;
      if (supplies(call, calls.slice(index + 1, index + 1 + CALLS_LOOKED_AHEAD))) usage.supplies++;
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
