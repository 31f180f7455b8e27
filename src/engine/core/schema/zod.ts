import * as z from 'zod';
import { InputError } from './errors';
import type { Json } from './json';
import { counted } from './words';

// Without this, zod probes for `eval`, which the content security policy reports as a violation.
z.config({ jitless: true, customError: inPlainWords });

export { z };

const ISSUES_SHOWN = 5;

const TYPE_NAMES: Record<string, string> = {
  int: 'a whole number',
  number: 'a number',
  string: 'text',
  array: 'a list',
  object: 'an object',
  record: 'an object',
  boolean: 'true or false',
};

function boundText(bound: string, limit: number | bigint, origin: string): string {
  if (origin === 'string') return `Must have ${bound} ${counted(Number(limit), 'character')}`;
  if (origin === 'array') return `Must list ${bound} ${counted(Number(limit), 'item')}`;
  return `Must be ${bound} ${limit}`;
}

const oneOf = (values: readonly unknown[]): string =>
  `Expected ${new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(values.map((value) => (typeof value === 'string' ? JSON.stringify(value) : String(value))))}`;

/** Rewords zod's faults for someone who is filling in a form or editing a file. */
function inPlainWords(issue: z.core.$ZodRawIssue): string | undefined {
  switch (issue.code) {
    case 'invalid_type':
      return issue.input === undefined
        ? 'This is needed'
        : `Expected ${TYPE_NAMES[issue.expected] ?? issue.expected}`;
    case 'too_small':
      return issue.input === ''
        ? 'Must not be empty'
        : boundText(issue.inclusive ? 'at least' : 'above', issue.minimum, issue.origin);
    case 'too_big':
      return boundText(issue.inclusive ? 'at most' : 'under', issue.maximum, issue.origin);
    case 'invalid_value':
      return oneOf(issue.values);
    case 'invalid_union':
      return Array.isArray(issue.options)
        ? oneOf(issue.options)
        : 'This has none of the forms that are allowed here';
    case 'unrecognized_keys':
      return `There is no field ${issue.keys
        .slice(0, ISSUES_SHOWN)
        .map((key) => JSON.stringify(key))
        .join(' or ')}`;
    default:
      return undefined;
  }
}

export const count = z.int().min(0);
export const share = z.number().min(0).max(1);

/** For values that came out of `JSON.parse`. zod's own record type would drop a `__proto__` key. */
export const json = z.custom<Json>((value) => value !== undefined, 'Expected a JSON value');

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
