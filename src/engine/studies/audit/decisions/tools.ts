/** The tools that a case's model is offered, and the answers that the log has for its reads. */
import { entryOf } from '../../../core/maps';
import type { CallMessage, Message, ToolSchema } from '../../../core/schema/conversation';
import {
  canonicalJson,
  isObject,
  sameJson,
  sorted,
  type Json,
  type JsonObject,
} from '../../../core/schema/json';
import { bindingsOf } from '../../../gate/bindings';
import type { ToolCall } from '../../../gate/schema/tools';
import { handsOver } from '../../../gate/writes';
import { UNLOGGED_TOOL } from '../../../traces/schema/limits';
import { callsOf, type Trace } from '../../../traces/schema/trace';
import type { DecisionPlan } from './schema/cases';

/** A schema is inferred from so many calls, and a result is constant once so many different calls have given it. */
const CALLS_KEPT = 200;
const CALLS_TO_BE_CONSTANT = 3;
const FIELD_NAME = /^[A-Za-z]?[a-z][A-Za-z_]*\d?$/;

/** Names and types alone. No value of a call enters it, since the call may lie after a case. */
function schemaOf(values: Json[], isNested = true): JsonObject {
  const present = values.filter((value) => value !== null);
  const [first = ''] = present;
  if (Array.isArray(first))
    return { type: 'array', items: schemaOf(present.filter(Array.isArray).flat()) };
  if (!isObject(first)) return { type: typeof first };
  const objects = present.filter(isObject);
  const names = sorted(new Set(objects.flatMap(Object.keys)));
  const required = names.filter((name) => objects.every((one) => name in one));
  // The keys of a map, such as quantities by product, are values too.
  if (isNested && (required.length === 0 || !names.every((name) => FIELD_NAME.test(name))))
    return { type: 'object', additionalProperties: schemaOf(objects.flatMap(Object.values)) };
  return {
    type: 'object',
    properties: Object.fromEntries(
      names.map((name) => [name, schemaOf(objects.map((one) => one[name] ?? null))]),
    ),
    required,
  };
}

export class ToolSamples {
  private readonly samples = new Map<string, CallMessage[]>();
  private readonly undescribed = new Set<string>();

  add(trace: Trace): void {
    for (const call of callsOf(trace)) {
      if (call.tool === UNLOGGED_TOOL) continue;
      const own = entryOf(this.samples, call.tool, []);
      if (own.length < CALLS_KEPT) own.push(call);
      if (!trace.tools.some(({ name }) => name === call.tool)) this.undescribed.add(call.tool);
    }
  }

  inferred(supplied: ToolSchema[]): ToolSchema[] {
    return sorted(this.undescribed)
      .filter((tool) => !supplied.some(({ name }) => name === tool))
      .map((name) => {
        const calls = this.samples.get(name) ?? [];
        const sound = calls.filter(({ failed }) => !failed);
        const parameters = schemaOf(
          (sound.length > 0 ? sound : calls).map(({ args }) => args),
          false,
        );
        return { name, description: '', parameters };
      });
  }

  constants(reading: string[]): DecisionPlan['constants'] {
    return reading.flatMap((tool): DecisionPlan['constants'] => {
      const calls = this.samples.get(tool) ?? [];
      const [result, ...others] = new Set(calls.map((call) => (call.failed ? null : call.result)));
      const isVaried =
        new Set(calls.map(({ args }) => canonicalJson(args))).size >= CALLS_TO_BE_CONSTANT;
      return typeof result === 'string' && others.length === 0 && isVaried && !handsOver(tool)
        ? [[tool, result]]
        : [];
    });
  }
}

export function toolsFor(
  trace: Trace,
  { supplied, inferred }: Pick<DecisionPlan, 'supplied' | 'inferred'>,
): ToolSchema[] {
  const byName = new Map(
    [...inferred, ...trace.tools, ...supplied].map((tool) => [tool.name, tool]),
  );
  return [...byName.values()];
}

/** Providers take only `[\w-]{1,64}` as a tool's name, and logs hold such names as `shop.refund`. */
export function providerNamesOf(tools: ToolSchema[]): Map<string, string> {
  const names = new Map<string, string>();
  const taken = new Set(tools.map(({ name }) => name));
  for (const { name } of tools) {
    if (/^[\w-]{1,64}$/.test(name)) continue;
    const stem = name.replace(/[^\w-]/g, '_').slice(0, 60) || 'tool';
    let alias = stem;
    for (let copy = 2; taken.has(alias); copy++) alias = `${stem}_${copy}`;
    taken.add(alias);
    names.set(name, alias);
  }
  return names;
}

/** The same read's latest result, unless a write since then names anything that the read names or shows. */
export function loggedAnswer(
  read: ToolCall,
  before: Message[],
  { writing, constants }: DecisionPlan,
): Pick<CallMessage, 'result' | 'failed'> | undefined {
  const calls = before.filter((message) => message.role === 'call');
  const place = calls.findLastIndex(
    ({ tool, args }) => tool === read.tool && sameJson(args, read.args),
  );
  const { result = null, failed = false } = calls[place] ?? {};
  if (result === null) {
    const [, constant] = constants.find(([tool]) => tool === read.tool) ?? [];
    return constant === undefined ? undefined : { result: constant, failed: false };
  }
  const shown = canonicalJson(read.args) + result;
  const isStale = calls.slice(place + 1).some((call) => {
    if (call.failed || !writing.includes(call.tool)) return false;
    const named = bindingsOf(call).filter(({ isIdentifier }) => isIdentifier);
    return named.length === 0 || named.some(({ value }) => shown.includes(value));
  });
  return isStale ? undefined : { result, failed };
}
