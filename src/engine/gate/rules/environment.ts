/** The names and functions that an expression may use, and the budget that it runs on. */
import { Environment } from '@marcbachmann/cel-js';
import { perObject } from '../../core/memo';
import type { Json, JsonObject } from '../../core/schema/json';
import { holds, plain } from '../text';

/** All that an expression can see. */
export interface Scope {
  args: JsonObject;
  calls: { tool: string; args: JsonObject; result: Json; failed: boolean; turn: bigint }[];
  user: string[];
  /** The user's last message, and what the agent had said just before it. */
  reply: string;
  proposal: string;
  /** How many messages the user has sent. */
  turn: bigint;
  now: Date;
  /** Null if records of several kinds have that id. */
  record(id: string, kind?: string): JsonObject | null | undefined;
}

/** Throws if the pattern is wrong. */
export type PatternOf = (pattern: string) => { size: number; test(text: string): boolean };

/** In list members, values compared, and 64ths of characters searched. */
const MOST_WORK = 300_000;
const CHARACTERS_PER_UNIT = 64;
/** A larger count since 1970 is of milliseconds. */
const MOST_SECONDS = 1e11;

/** The evaluation under way. None awaits, so there is only ever one. */
let running: { scope: Scope; patternOf: PatternOf; work: number };

function charge(units: number): void {
  running.work += units;
  if (running.work > MOST_WORK) throw new Error('it takes too much work');
}

const sizeOfAll = perObject((value: object): number =>
  Object.values(value).reduce((size: number, inner) => size + sizeOf(inner), 1),
);

function sizeOf(value: unknown): number {
  if (typeof value === 'string' || value instanceof Uint8Array)
    return 1 + value.length / CHARACTERS_PER_UNIT;
  return typeof value === 'object' && value !== null ? sizeOfAll(value) : 1;
}

function recordOf(id: unknown, kind?: string): JsonObject {
  const record = running.scope.record(String(id), kind);
  if (record === null)
    throw new Error(`several records have the id ${String(id)}, so the rule must name a kind`);
  if (!record) throw new Error(`no result has shown the record ${String(id)}, so look it up first`);
  return record;
}

const numberOf = (given: unknown): number =>
  ['number', 'bigint', 'string'].includes(typeof given) && given !== '' ? Number(given) : NaN;

/** Rounded, so that 10.1 and 20.2 make 30.3. */
function sumOf(list: unknown[]): number {
  const stray = list.findIndex((item) => Number.isNaN(numberOf(item)));
  if (stray >= 0) throw new Error(`${String(list[stray])} is not a number`);
  return Number(list.reduce((sum: number, item) => sum + Number(item), 0).toPrecision(14));
}

/** Logs often leave out the zone, or the time of day. Both are taken as in UTC. */
function timeOf(given: unknown): Date {
  if (given instanceof Date) return given;
  const [, day, clock = '00:00', zone = 'Z'] =
    /^(\d{4}-\d\d-\d\d)(?:[T ]([\d:.]+))?(Z|[+-][\d:]+)?$/.exec(String(given)) ?? [];
  const count = numberOf(given);
  const time = new Date(
    typeof given === 'string'
      ? `${day}T${clock}${zone}`
      : count * (count > MOST_SECONDS ? 1 : 1000),
  );
  if (Number.isNaN(time.getTime())) throw new Error(`${String(given)} is not a time`);
  return time;
}

const ARITHMETIC: Record<string, (a: number, b: number) => number> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  '%': (a, b) => a % b,
};

/** For an expression as the user wrote it. */
export const written = new Environment({
  homogeneousAggregateLiterals: false,
  enableOptionalTypes: true,
  limits: { maxAstNodes: 1000, maxDepth: 60 },
})
  .registerVariable('args', 'map<string, dyn>')
  .registerVariable('calls', 'list<map<string, dyn>>')
  .registerVariable('user', 'list<string>')
  .registerVariable('reply', 'string')
  .registerVariable('proposal', 'string')
  .registerVariable('turn', 'int')
  .registerVariable('now', 'google.protobuf.Timestamp')
  .registerFunction('record(dyn): map<string, dyn>', recordOf)
  .registerFunction('record(dyn, string): map<string, dyn>', recordOf)
  .registerFunction(
    'seen(dyn): bool',
    (id: unknown) => running.scope.record(String(id)) !== undefined,
  )
  .registerFunction('string.mentions(dyn): bool', (text: string, value: unknown) =>
    holds(plain(text), String(value)),
  )
  .registerFunction('list.sum(): double', sumOf);
// Every number in JSON is a double, and `args.bags + 1` should not need a cast.
for (const [sign, operate] of Object.entries(ARITHMETIC))
  for (const [left, right] of [
    ['double', 'int'],
    ['int', 'double'],
  ])
    written.registerOperator(`${left} ${sign} ${right}: double`, (a, b) =>
      operate(Number(a), Number(b)),
    );

const metered = written
  .clone({ limits: { maxAstNodes: 10_000, maxDepth: 250 } })
  .registerFunction('WHOLE(dyn): dyn', (value: unknown) => (charge(sizeOf(value)), value))
  .registerFunction(
    'EACH(dyn, int): dyn',
    (value: object, cost: bigint) => (charge(Object.keys(value).length * Number(cost)), value),
  )
  .registerFunction('TIME(dyn): google.protobuf.Timestamp', timeOf)
  .registerFunction('JOIN(list, string): string', (list: string[], joint: string) => {
    charge(list.length * sizeOf(joint));
    return list.join(joint);
  })
  .registerFunction('MATCHES(string, string): bool', (text: string, pattern: string) => {
    const compiled = running.patternOf(pattern);
    charge((text.length * compiled.size) / CHARACTERS_PER_UNIT);
    return compiled.test(text);
  });

/** Takes an expression that has its meters. Each evaluation has a budget of its own. */
export function evaluatorOf(source: string, patternOf: PatternOf): (scope: Scope) => unknown {
  const evaluate = metered.parse(source);
  return (scope) => {
    running = { scope, patternOf, work: 0 };
    return evaluate(scope);
  };
}
