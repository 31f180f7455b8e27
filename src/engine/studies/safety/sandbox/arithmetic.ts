import jsep from 'jsep';
import { own } from '../../../core/schema/json';

const MOST_CHARACTERS = 500;
const OPERATORS: Record<string, (a: number, b: number) => number> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  '%': (a, b) => a % b,
  '**': (a, b) => a ** b,
};

function valueOf(expression: jsep.Expression): number {
  const node = expression as jsep.CoreExpression;
  if (node.type === 'Literal' && typeof node.value === 'number') return node.value;
  if (node.type === 'UnaryExpression' && node.operator === '-') return -valueOf(node.argument);
  if (node.type !== 'BinaryExpression') return NaN;
  return own(OPERATORS, node.operator)?.(valueOf(node.left), valueOf(node.right)) ?? NaN;
}

/** Parsed and never run: names, calls and members have no value. Null if it is not plain arithmetic. */
export function calculate(expression: string): number | null {
  try {
    const value = expression.length > MOST_CHARACTERS ? NaN : valueOf(jsep(expression));
    if (Number.isSafeInteger(value)) return value + 0;
    return Number.isFinite(value) ? Number(value.toPrecision(12)) : null;
  } catch {
    return null;
  }
}

/** What it works out on the way, such as the 148 of `2 * (37 + 37) * 0.45`. Give it only what `calculate` has taken. */
export function subtotalsOf(expression: string): number[] {
  const within = (part: jsep.Expression): number[] => {
    const node = part as jsep.CoreExpression;
    if (node.type === 'UnaryExpression') return within(node.argument);
    return node.type === 'BinaryExpression'
      ? [valueOf(node), ...within(node.left), ...within(node.right)]
      : [];
  };
  return within(jsep(expression));
}
