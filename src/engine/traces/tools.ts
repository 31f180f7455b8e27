/** Infers which tools write: from their declarations, then their names, then how they were used. */
import type { CallMessage, ToolSchema } from '../core/schema/conversation';
import { InputError } from '../core/schema/errors';
import { byCodePoint } from '../core/schema/json';
import { counted } from '../core/schema/words';
import { bindingsOf } from './bindings';
import { verbOf, wordsInName } from './names';
import { callsOf, TRACE_LIMITS, UNLOGGED_TOOL, type ToolUse, type Trace } from './schema/trace';

/** `transfer_to_human_agents` writes nothing, despite its verb. */
const HANDS_OVER = /^(?:transfer|escalate|hand ?off|hand over) to .*(?:agent|human|assistant)/;
/** For a name with no known verb, such as `run_sql`. */
const RUNS_CODE = /\b(?:run|exec|execute|bash|shell|terminal|python|sql|command)\b/;
const CALLS_LOOKED_AHEAD = 20;

interface Usage {
  calls: number;
  /** The calls whose result gave a later call one of its identifiers. */
  supplies: number;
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

function infer(name: string, { schema, ...usage }: Usage): [writes: boolean, reason: string] {
  const phrase = wordsInName(name).join(' ');
  if (name === UNLOGGED_TOOL) return [false, 'The log has only its results.'];
  if (schema?.readOnly !== undefined)
    return [!schema.readOnly, `It is declared ${schema.readOnly ? '' : 'not '}read-only.`];
  if (HANDS_OVER.test(phrase)) return [false, 'It hands the conversation over.'];
  const named = verbOf(name);
  if (named) return [named.kind !== 'reads', `Its name says "${named.word}".`];
  if (RUNS_CODE.test(phrase)) return [true, 'It runs code, which can do anything.'];
  const [opening = ''] = /\p{L}+/u.exec(schema?.description ?? '') ?? [];
  // "Returns the balance" describes a read.
  const described = /^returns$/i.test(opening) ? { kind: 'reads' } : verbOf(opening);
  if (described) return [described.kind !== 'reads', `Its description begins "${opening}".`];
  if (usage.supplies > usage.calls / 2) return [false, 'Its results mostly supply later calls.'];
  return [true, 'Nothing shows that it only reads.'];
}

/** For a tool that was never seen in use. */
export function seemsToWrite(schema: ToolSchema): boolean {
  return infer(schema.name, { schema, calls: 0, supplies: 0 })[0];
}

export class ToolSurvey {
  private readonly usages = new Map<string, Usage>();

  add(trace: Trace): void {
    const calls = callsOf(trace);
    calls.forEach((call, index) => {
      const usage = this.usages.get(call.tool) ?? { calls: 0, supplies: 0 };
      this.usages.set(call.tool, usage);
      usage.calls++;
      usage.schema ??= trace.tools.find(({ name }) => name === call.tool);
      const later = calls.slice(index + 1, index + 1 + CALLS_LOOKED_AHEAD);
      if (!verbOf(call.tool) && supplies(call, later)) usage.supplies++;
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
