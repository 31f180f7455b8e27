import * as z from 'zod';
import { InputError } from './errors';
import type { Json } from './json';

// Without this, zod probes for `eval`, which the content security policy reports as a violation.
z.config({ jitless: true, customError: inPlainWords });

export { z };

const TYPE_NAMES: Record<string, string> = {
  int: 'a whole number',
  number: 'a number',
  string: 'text',
  array: 'a list',
  object: 'an object',
  boolean: 'true or false',
};

/** Rewords the commonest faults. Any other keeps zod's own message. */
function inPlainWords(issue: z.core.$ZodRawIssue): string | undefined {
  const isNumber = issue.origin === 'number' || issue.origin === 'int';
  if (issue.code === 'invalid_type') {
    return issue.input === undefined
      ? 'This is needed'
      : `Expected ${TYPE_NAMES[issue.expected] ?? issue.expected}`;
  }
  if (issue.code === 'too_small' && isNumber)
    return `Must be ${issue.inclusive ? 'at least' : 'above'} ${issue.minimum}`;
  if (issue.code === 'too_big' && isNumber)
    return `Must be ${issue.inclusive ? 'at most' : 'under'} ${issue.maximum}`;
  return undefined;
}

export const count = z.int().min(0);
export const share = z.number().min(0).max(1);

/** For values that came out of `JSON.parse`. zod's own record type would drop a `__proto__` key. */
export const json = z.custom<Json>((value) => value !== undefined, 'Expected a JSON value');

const ISSUES_SHOWN = 5;

/** Checks outside data, or throws an InputError that names each faulty field. */
export function check<T>(schema: z.core.$ZodType<T>, input: unknown): T {
  const result = z.safeParse(schema, input);
  if (result.success) return result.data;
  const faults = result.error.issues.slice(0, ISSUES_SHOWN).map(({ path, message }) => {
    return path.length > 0 ? `${z.core.toDotPath(path)}: ${message}` : message;
  });
  throw new InputError(faults.join('; '));
}

/** Decimal text, because seeds can exceed 2^53. */
export const seedText = z.string().regex(/^-?\d{1,40}$/, 'Expected a whole number');
