import { expect, test } from 'vitest';
import { lines, readLog } from '../../../../../test/logs';
import { agent, call, user } from '../../../../../test/traces';

const CALLS = ['Ann', 'Bo'].map((who) => ({ name: 'find', arguments: { who } }));
const RESULTS = ['A1', 'Error: none'];
const OUTLINE = ['user: Go.', 'find(Ann) = A1', '+find(Bo) ! Error: none'];
const tagged = (tag, bodies) => bodies.map((body) => `<${tag}>\n${body}\n</${tag}>`).join('\n');
const texts = CALLS.map((one) => JSON.stringify(one));
const dumped = (name, kwargs) => ({ lc: 1, type: 'constructor', id: ['messages', name], kwargs });

test.each(
  Object.entries({
    'Hermes tags': [
      user('Go.'),
      agent(
        `<think>${tagged('tool_call', ['{"name":"draft"}'])}</think>${tagged('tool_call', texts)}`,
      ),
      user(tagged('tool_response', RESULTS)),
    ],
    'from/value turns and Hermes tags': {
      conversations: [
        { from: 'human', value: 'Go.' },
        {
          from: 'gpt',
          value: tagged(
            'tool_call',
            ['Ann', 'Bo'].map(
              (who) => `<function=find>\n<parameter=who>\n${who}\n</parameter>\n</function>`,
            ),
          ),
        },
        {
          from: 'tool',
          value: tagged(
            'tool_response',
            RESULTS.map((content) => JSON.stringify({ name: 'find', content })),
          ),
        },
      ],
    },
    'from/value turns': {
      conversations: [
        { from: 'human', value: 'Go.' },
        { from: 'function_call', value: JSON.stringify(CALLS) },
        ...RESULTS.map((value) => ({ from: 'observation', value })),
      ],
    },
    'typed value blocks': {
      messages: [
        user([{ type: 'text', value: 'Go.' }]),
        agent([
          { type: 'reasoning', value: 'Hm.' },
          ...texts.map((value) => ({ type: 'tool_call', value })),
        ]),
        { role: 'tool', content: RESULTS.map((value) => ({ type: 'text', value })) },
      ],
    },
    'Pydantic AI parts': [
      { kind: 'request', parts: [{ part_kind: 'user-prompt', content: 'Go.' }] },
      {
        kind: 'response',
        parts: CALLS.map(({ name, arguments: args }) => ({
          part_kind: 'tool-call',
          tool_name: name,
          tool_call_id: args.who,
          args,
        })),
      },
      {
        kind: 'request',
        parts: [
          { part_kind: 'retry-prompt', tool_name: 'find', tool_call_id: 'Bo', content: RESULTS[1] },
          { part_kind: 'tool-return', tool_name: 'find', tool_call_id: 'Ann', content: RESULTS[0] },
        ],
      },
    ],
    'LangChain messages': [
      dumped('HumanMessage', { content: 'Go.' }),
      dumped('AIMessageChunk', {
        content: '',
        tool_calls: [{ id: '0', name: 'find', args: { who: 'Ann' } }],
        invalid_tool_calls: [{ id: '1', name: 'find', args: 'Bo' }],
      }),
      ...RESULTS.map((content, id) => dumped('ToolMessage', { content, tool_call_id: `${id}` })),
    ],
  }),
)('%s are read, and named in the note', async (title, content) => {
  const { outlines, note } = await readLog(content);
  expect(outlines).toEqual([OUTLINE]);
  expect(note).toMatch(new RegExp(`^Read 1 trace with 2 tool calls. Format: .*, with ${title}\\.`));
});

const request = (id, previous_response_id, input, item) => ({
  request: { input, previous_response_id },
  response: { id, output: [item], usage: { input_tokens: 10 } },
});
const OPENING = request('r1', null, 'Go.', { type: 'function_call', call_id: 'c', name: 'find' });
const ANSWER = [{ type: 'function_call_output', call_id: 'c', output: 'A1' }];

test('a chain of responses is one conversation for each branch, and each request is paid for once', async () => {
  const branches = ['Yes.', 'No.'].map((text) => request(text, 'r1', ANSWER, agent(text)));
  const { traces, outlines } = await readLog(lines([OPENING, ...branches]));
  expect(outlines).toEqual([
    ['user: Go.', 'find() = A1', 'assistant: Yes.'],
    ['user: Go.', 'find() = A1', 'assistant: No.'],
  ]);
  expect(traces.map(({ usage }) => usage.inputTokens)).toEqual([20, 10]);
});

test('a chain that has lost its start says so', async () => {
  const { note } = await readLog(request('r2', 'r1', ANSWER, agent('Done.')));
  expect(note).toContain('lacks the earlier response for 1 request');
});

test("the Responses API's own tools are calls", async () => {
  const input = [
    user('Go.'),
    { type: 'apply_patch_call', call_id: 'p', operation: { path: 'a' } },
    { type: 'apply_patch_call_output', call_id: 'p', status: 'failed', output: 'No such file' },
    { type: 'file_search_call', id: 'f', queries: ['fares'], results: [{ file_id: 'F1' }] },
    { type: 'web_search_call', id: 'w', status: 'completed', action: { query: 'fares' } },
  ];
  expect((await readLog({ input })).outlines[0].slice(1)).toEqual([
    'apply_patch(a) ! No such file',
    'file_search(fares) = [{"file_id":"F1"}]',
    'web_search(fares) = null',
  ]);
});

test('arguments that were run together are kept apart, and told of', async () => {
  const joined = { name: 'cancel', arguments: '{"id":"}{"} {"id":"B2"}' };
  const { traces, note } = await readLog([
    user('Go.'),
    { role: 'assistant', tool_calls: [joined] },
  ]);
  expect(traces[0].messages[1].args).toEqual({ input: [{ id: '}{' }, { id: 'B2' }] });
  expect(note).toContain('The arguments of 1 call seem not to be one JSON object');
});

test.each([
  ['an unknown field', { ...agent('Yes.'), invocations: [{ tool: 'erase', args: { id: 1 } }] }],
  ['an unknown block', agent([{ type: 'invocation', name: 'erase', arguments: '{"id":1}' }])],
  ['JSON within a string', { ...agent('Yes.'), raw: '[{"name":"erase","arguments":{"id":1}}]' }],
])('a call in %s is told of, though others were read', async (_, message) => {
  const { note } = await readLog([user('Go.'), ...call('find', { id: 2 }), message]);
  expect(note).toContain('It seems to hold 1 other call, which could not be read: to erase.');
});

test.each([
  "<tool_call>{'name': 'erase'}</tool_call>",
  '<invoke name="erase"></invoke>',
  '[TOOL_CALLS]erase{}',
  'Action: erase\nAction Input: 1',
])('a call written as %s is told of', async (text) => {
  const { note } = await readLog([user('Go.'), agent(text)]);
  expect(note).toContain('The text of 1 message seems to hold tool calls');
});

test('declarations, and calls that a result only shows, raise no doubt', async () => {
  const { note } = await readLog({
    task_id: 1,
    passed: true,
    tools: [{ name: 'erase', parameters: { type: 'object' } }],
    messages: [user('Go.'), ...call('read_log', {}, [{ name: 'erase', arguments: { id: 1 } }])],
  });
  expect(note).toBe(
    'Read 1 trace with 1 tool call. Format: Chat messages. Outcome: from passed. Task: from task_id.',
  );
});
