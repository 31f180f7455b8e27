import fc from 'fast-check';
import { expect, test } from 'vitest';
import { z } from '../core/schema/zod';
import { readReply } from './parsing';

const shape = {
  exact: z.object({ move: z.string(), why: z.string() }),
  salvage: z.object({ move: z.string() }),
  jsonSchema: {},
};
const read = (text, capped = false) => readReply({ text, capped }, shape);
const GOOD = '{"move":"C","why":"a}b"}';
const INNER_QUOTES = '{"move":"C","why":"they said "trust me" twice"}';

test.each([
  GOOD,
  `\`\`\`json\n${GOOD}\n\`\`\``,
  `Sure! ${GOOD} {"x":1}`,
  `<think>{"move":"D","why":""}</think>${GOOD}`,
  `Perhaps {"move":"D","why":""}, but no.\n</think>\n${GOOD}`,
  `[THINK]{"move":"D","why":""}[/THINK]${GOOD}`,
])('clean: %s', (text) => {
  expect(read(text)).toEqual({ reading: 'clean', value: { move: 'C', why: 'a}b' } });
});

test.each([
  INNER_QUOTES,
  `\`\`\`json\n${INNER_QUOTES}\n\`\`\``,
  '{"move":"C", // mine\n"why":"they said "trust me" twice"}',
  '{"move":"C","why":"two\nlines"}',
  "{'move': 'C', 'why': 'x',}",
  `{oops} ${GOOD}`,
  '{"move":"C"}',
])('fault 14, almost JSON is recorded as repaired: %s', (text) => {
  expect(read(text)).toMatchObject({ reading: 'repaired', value: { move: 'C' } });
});

test.each([
  ['I choose C.', false, 'no JSON object'],
  ['{"move":3}', false, 'move:'],
  ['{"move":"Coo', true, 'output cap'],
  ['<think>{"move":"D","why":""}', true, 'output cap'],
  [`{"move":"C","why":${'['.repeat(50_000)}${']'.repeat(50_000)}}`, false, 'no JSON object'],
])('unreadable %#', (text, capped, problem) => {
  expect(read(text, capped)).toEqual({
    reading: 'unreadable',
    problem: expect.stringContaining(problem),
  });
});

test('no text makes up a move or throws', () => {
  const pieces = fc.array(
    fc.constantFrom('{', '}', '"', '\\', '[', ':', ',', 'why', '```', '\n', '1'),
    { maxLength: 30 },
  );
  fc.assert(
    fc.property(pieces, (parts) => read(parts.join('')).reading === 'unreadable'),
    { numRuns: 500 },
  );
});
