import { convertToModelMessages } from 'ai';
import { expect, test } from 'vitest';
import { Transcript } from './transcript';

const read = (messages) => new Transcript().addAll(messages).messages;
const outline = (parts) =>
  read([{ role: 'assistant', parts }]).map(({ text, tool, result, failed, parallel }) =>
    tool ? [tool, result, failed, parallel] : text,
  );
const part = (name, state, more = {}) => ({
  type: `tool-${name}`,
  toolCallId: name,
  input: { id: 'A1' },
  state,
  ...more,
});
const done = (name) => part(name, 'output-available', { output: { ok: true } });
const STEP = { type: 'step-start' };

test('UI messages are read as the model messages that the SDK makes of them', async () => {
  const approval = { id: 'a', approved: false, reason: 'Not that one.' };
  const parts = [
    ...[STEP, { type: 'text', text: 'Looking.' }, done('find'), done('list')],
    ...[STEP, part('cancel', 'output-error', { errorText: 'No such order' })],
    ...[STEP, { ...done('call'), type: 'dynamic-tool', toolName: 'lookup' }],
    ...[STEP, part('refund', 'output-denied', { approval })],
    ...[STEP, { type: 'text', text: 'Sorry.' }],
  ];
  expect(outline(parts)).toEqual([
    'Looking.',
    ['find', '{"ok":true}', false, false],
    ['list', '{"ok":true}', false, true],
    ['cancel', 'No such order', true, false],
    ['lookup', '{"ok":true}', false, false],
    ['refund', 'Not that one.', true, false],
    'Sorry.',
  ]);
  const messages = [{ role: 'assistant', parts }];
  expect(read(await convertToModelMessages(messages))).toEqual(read(messages));
});

test.each([
  ['no step is marked', [done('find'), done('cancel')]],
  ['the model spoke later', [STEP, done('find'), done('cancel'), { type: 'text', text: 'Done.' }]],
])('calls came in turn if %s', (_, parts) => {
  expect(outline(parts)[1]).toEqual(['cancel', '{"ok":true}', false, false]);
});

test("version 4's tool invocations are read", () => {
  const invocation = (toolName, more) => ({
    type: 'tool-invocation',
    toolInvocation: { toolCallId: toolName, toolName, args: {}, ...more },
  });
  expect(
    outline([
      invocation('find', { state: 'result', result: 'A1' }),
      invocation('cancel', { state: 'call' }),
    ]),
  ).toEqual([
    ['find', 'A1', false, false],
    ['cancel', null, false, false],
  ]);
});

test.each([
  [{ type: 'execution-denied' }],
  [{ type: 'json', value: { isError: true, content: [{ type: 'text', text: 'No.' }] } }],
])('an approval is no result, and %j is a failure', (output) => {
  const names = { toolCallId: 'c', toolName: 'cancel' };
  expect(
    read([
      { role: 'assistant', content: [{ type: 'tool-call', ...names, input: {} }] },
      { role: 'tool', content: [{ type: 'tool-approval-response', approvalId: 'a' }] },
      { role: 'tool', content: [{ type: 'tool-result', ...names, output }] },
    ]),
  ).toMatchObject([{ tool: 'cancel', failed: true }]);
});
