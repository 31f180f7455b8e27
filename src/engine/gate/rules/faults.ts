/** The CEL library's errors, for someone who does not know CEL. */
import type { ParseError } from '@marcbachmann/cel-js';

export type Fault = Pick<ParseError, 'summary'> & Partial<Pick<ParseError, 'code' | 'range'>>;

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

const TYPES: Record<string, string> = {
  string: 'text',
  int: 'whole number',
  double: 'number',
  bool: 'true or false',
  dyn: 'any value',
};

export function inPlainTypes(signature: string): string {
  return signature
    .replace(/dyn<(.+?)>|google\.protobuf\./g, '$1')
    .replace(/\b(string|int|double|bool|dyn)\b(?!\()/g, (type) => TYPES[type] ?? type);
}

export function explain(
  { code, summary, range }: Fault,
  source: string,
): { problem: string; advice?: string } {
  const found = source.slice(range?.start, range?.end);
  switch (code) {
    case 'unexpected_character':
      return {
        problem: `Unexpected ${JSON.stringify(found)}`,
        advice: 'Compare with == or !=, join with && or ||, and put text in straight quotes',
      };
    case 'unknown_variable':
      return {
        problem: summary,
        advice: `Write args.${found} for an argument, or '${found}' for text. The constants are true, false and null`,
      };
    case 'no_such_overload':
      return {
        problem: `These types do not go together: ${inPlainTypes(summary.replace(/^.*?: /, ''))}`,
        advice: 'Convert one with double(), string() or timestamp()',
      };
    case 'no_matching_overload':
      return {
        problem: `There is no function ${inPlainTypes(summary.replace(/^.*?'|'$/g, ''))}`,
        advice: 'Check its name, and what it is given',
      };
    default:
      return { problem: summary.replace(/\b[A-Z]{3,}\b/g, (token) => TOKENS[token] ?? token) };
  }
}
