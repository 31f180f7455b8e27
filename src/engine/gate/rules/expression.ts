/** A CEL condition that is checked before use, and whose work is bounded. */
import { Environment, type ASTNode, type ParseError } from '@marcbachmann/cel-js';
import { perObject } from '../../core/memo';
import { InputError, messageOf } from '../../core/schema/errors';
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

/** A text is why it could not be decided. */
export type Condition = (scope: Scope) => boolean | string;

/** Throws if the pattern is wrong. */
export type PatternOf = (pattern: string) => { size: number; test(text: string): boolean };

/** In list members, values compared, and 64ths of characters searched. */
const MOST_WORK = 300_000;
const CHARACTERS_PER_UNIT = 64;
/** A larger count since 1970 is of milliseconds. */
const MOST_SECONDS = 1e11;
const CALL_FIELDS = ['tool', 'args', 'result', 'failed', 'turn'];
const LOOPS = ['all', 'exists', 'exists_one', 'filter', 'map'];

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

const written = new Environment({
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

function* nodesIn(part: unknown): Generator<ASTNode> {
  if (Array.isArray(part)) for (const inner of part) yield* nodesIn(inner);
  else if (typeof part === 'object' && part !== null && 'op' in part) {
    yield part as ASTNode;
    yield* nodesIn((part as ASTNode).args);
  }
}

/** The same expression, with a charge on all that can loop or grow, and with RE2 for patterns. */
function withMeters(node: ASTNode): string {
  const whole = (inner: ASTNode): string => `WHOLE(${withMeters(inner)})`;
  const list = (nodes: ASTNode[], print = withMeters): string => nodes.map(print).join(', ');
  switch (node.op) {
    case 'value':
      return node.input.slice(node.start, node.end);
    case 'id':
      return node.args;
    case '.':
    case '.?':
      return `(${withMeters(node.args[0])})${node.op}${node.args[1]}`;
    case '[]':
    case '[?]':
      return `(${withMeters(node.args[0])})${node.op.slice(0, -1)}${withMeters(node.args[1])}]`;
    case '!_':
    case '-_':
      return `${node.op[0]}(${withMeters(node.args)})`;
    case 'list':
      return `[${list(node.args)}]`;
    case 'map':
      return `{${node.args.map((entry) => entry.map(withMeters).join(': ')).join(', ')}}`;
    case '?:':
      return `(${withMeters(node.args[0])} ? ${node.args.slice(1).map(withMeters).join(' : ')})`;
    case 'call': {
      const [name, given] = node.args;
      const [first] = given;
      if (name === 'has' && first?.op === '.')
        return `("${first.args[1]}" in ${withMeters(first.args[0])})`;
      return `${name === 'timestamp' ? 'TIME' : name}(${list(given, name === 'size' ? withMeters : whole)})`;
    }
    case 'rcall': {
      const [name, receiver, given] = node.args;
      if (name === 'bind') return `cel.bind(${list(given)})`;
      if (name === 'matches' || (name === 'join' && given[0]))
        return `${name.toUpperCase()}(${list([receiver, ...given], whole)})`;
      const cost = Math.ceil([...nodesIn(given)].length / 10);
      return LOOPS.includes(name)
        ? `EACH(${withMeters(receiver)}, ${cost}).${name}(${list(given)})`
        : `${whole(receiver)}.${name}(${list(given, whole)})`;
    }
    default:
      return `(${node.args.map(['+', '==', '!=', 'in'].includes(node.op) ? whole : withMeters).join(` ${node.op} `)})`;
  }
}

/** The parser's names for what an expression most often lacks. */
const TOKENS: Record<string, string> = {
  EOF: 'the end',
  RPAREN: '")"',
  RBRACKET: '"]"',
  RBRACE: '"}"',
  COLON: '":"',
  COMMA: '","',
  IDENTIFIER: 'a name',
};

function refusal(
  source: string,
  { summary, range }: Pick<ParseError, 'summary' | 'range'>,
): InputError {
  const lines = source.slice(0, range?.start).split('\n');
  const column = `column ${(lines.at(-1)?.length ?? 0) + 1}`;
  return new InputError(
    `${summary.replace(/\b[A-Z]{3,}\b/g, (token) => TOKENS[token] ?? token)}, at ${source.includes('\n') ? `line ${lines.length}, ${column}` : column}`,
  );
}

/** A field that no call has, as in `calls.exists(c, c.name == 'refund')`. */
function strayCallField({ op, args }: ASTNode): ASTNode | undefined {
  if (op !== 'rcall' || args[1].op !== 'id' || args[1].args !== 'calls') return undefined;
  const [variable, ...body] = args[2];
  return [...nodesIn(body)].find(
    (node) =>
      node.op === '.' &&
      node.args[0].args === variable?.args &&
      !CALL_FIELDS.includes(node.args[1]),
  );
}

function checked(source: string, patternOf: PatternOf): ASTNode {
  let ast: ASTNode;
  try {
    ({ ast } = written.parse(source));
  } catch (error) {
    throw refusal(source, error as ParseError);
  }
  let typed = source;
  for (const node of nodesIn(ast)) {
    // The library's `has` takes no call, as in `has(record(id).tier)`. Its stand-in keeps every position.
    if (node.op === 'call' && node.args[0] === 'has' && node.args[1][0]?.op === '.')
      typed = `${typed.slice(0, node.start)}dyn${typed.slice(node.start + 'has'.length)}`;
    const stray = strayCallField(node);
    if (stray) {
      const summary = `A call has only ${CALL_FIELDS.join(', ')}`;
      throw refusal(source, { summary, range: stray.range });
    }
    const [pattern] = node.op === 'rcall' && node.args[0] === 'matches' ? node.args[2] : [];
    try {
      if (pattern?.op === 'value') patternOf(String(pattern.args));
    } catch (error) {
      throw refusal(source, { summary: messageOf(error), range: pattern?.range });
    }
  }
  const { error, type } = written.check(typed);
  if (error) throw refusal(source, error);
  if (type !== 'bool' && type !== 'dyn')
    throw refusal(source, { summary: `Expected true or false, not ${type}`, range: ast.range });
  return ast;
}

function causeOf(error: unknown, source: string, { args }: Scope): string {
  const { code, summary = messageOf(error) } = error as Partial<ParseError>;
  if (code !== 'no_such_key') return summary;
  const field = summary.replace('No such key: ', '');
  const isArgument = source.match(/(?<![.\w])args\.\w+/g)?.includes(`args.${field}`);
  return isArgument && !Object.hasOwn(args, field)
    ? `the call has no argument ${field}, so give it one`
    : `the field ${field} has not been seen, so look it up first`;
}

/** Throws an InputError that gives the position of any fault. */
export function compile(source: string, patternOf: PatternOf): Condition {
  const evaluate = metered.parse(withMeters(checked(source, patternOf)));
  return (scope) => {
    running = { scope, patternOf, work: 0 };
    try {
      const value: unknown = evaluate(scope);
      return typeof value === 'boolean' ? value : 'it gives neither true nor false';
    } catch (error) {
      return causeOf(error, source, scope);
    }
  };
}
