import { expect, test } from 'vitest';
import { check, z } from './zod';

const kinds = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('a') }),
  z.object({ kind: z.literal('b') }),
]);

test.each([
  [z.object({ size: z.int() }), {}, 'size: This is needed'],
  [z.number().gt(0), 0, 'Must be above 0'],
  [z.int().max(5), 6, 'Must be at most 5'],
  [z.string().min(1), '', 'Must not be empty'],
  [z.string().max(2), 'abc', 'Must have at most 2 characters'],
  [z.array(z.int()).min(1), [], 'Must list at least 1 item'],
  [z.enum(['a', 'b', 'c']), 'd', 'Expected "a", "b" or "c"'],
  [kinds, { kind: 'c' }, 'kind: Expected "a" or "b"'],
  [z.union([z.int(), z.string()]), null, 'This has none of the forms that are allowed here'],
  [z.strictObject({}), { a: 1, b: 2 }, 'There is no field "a" or "b"'],
])('a fault is told in plain words, %#', (schema, input, message) => {
  expect(() => check(schema, input)).toThrow(new RegExp(`^${message}$`));
});
