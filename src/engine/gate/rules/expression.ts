/** A CEL condition that is checked before use, and whose work is bounded. */
import type { ASTNode, ParseError } from '@marcbachmann/cel-js';
import { InputError, messageOf } from '../../core/schema/errors';
import { evaluatorOf, written, type PatternOf, type Scope } from './environment';
import { explain, inPlainTypes, type Fault } from './faults';
import { nodesIn, withMeters } from './meters';

/** A text is why it could not be decided. */
export type Condition = (scope: Scope) => boolean | string;

const CALL_FIELDS = ['tool', 'args', 'result', 'failed', 'turn'];

function refusal(source: string, fault: Fault): InputError {
  const lines = source.slice(0, fault.range?.start).split('\n');
  const column = `column ${(lines.at(-1)?.length ?? 0) + 1}`;
  const place = source.includes('\n') ? `line ${lines.length}, ${column}` : column;
  const { problem, advice } = explain(fault, source);
  return new InputError(`${problem}, at ${place}${advice ? `. ${advice}` : ''}`);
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
    throw refusal(source, {
      summary: `Expected true or false, not ${inPlainTypes(type ?? '')}`,
      range: ast.range,
    });
  return ast;
}

function causeOf(error: unknown, source: string, { args }: Scope): string {
  const { code, summary = messageOf(error) } = error as Partial<Fault>;
  if (code !== 'no_such_key') return explain({ code, summary }, source).problem;
  const field = summary.replace('No such key: ', '');
  const isArgument = source.match(/(?<![.\w])args\.\w+/g)?.includes(`args.${field}`);
  return isArgument && !Object.hasOwn(args, field)
    ? `the call has no argument ${field}, so give it one`
    : `the field ${field} has not been seen, so look it up first`;
}

/** Throws an InputError that gives the position of any fault. */
export function compile(source: string, patternOf: PatternOf): Condition {
  const evaluate = evaluatorOf(withMeters(checked(source, patternOf)), patternOf);
  return (scope) => {
    try {
      const value = evaluate(scope);
      return typeof value === 'boolean' ? value : 'it gives neither true nor false';
    } catch (error) {
      return causeOf(error, source, scope);
    }
  };
}
