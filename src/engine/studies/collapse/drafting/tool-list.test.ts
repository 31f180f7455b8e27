import { expect, test } from 'vitest';
import { readToolList } from '../../../traces/tool-list';
import { draftWorkflow } from '.';

const tool = (name, ...args) => ({
  name,
  inputSchema: { properties: Object.fromEntries(args.map((arg) => [arg, {}])) },
});
const answer = JSON.stringify({
  jsonrpc: '2.0',
  id: 4,
  result: { tools: [tool('renew', 'loan_id')] },
});

test.each([answer, `event: message\ndata: ${answer}\n`, JSON.parse(answer)])(
  "MCP's whole answer gives its tools (%#)",
  async (given) => {
    expect(await readToolList(given)).toMatchObject([{ name: 'renew' }]);
  },
);

test.each([
  [{ jsonrpc: '2.0', error: { message: 'Method not found' } }, /an error.*Method not found/],
  [{ openapi: '3.1.0', paths: {} }, /OpenAPI document with operations/],
  [' '.repeat(2_000_001), /at most 2,000,000 characters/],
])('what holds no tools is refused with its cause (%#)', async (given, cause) => {
  await expect(readToolList(given)).rejects.toThrow(cause);
});

test.each([
  [
    'openapi',
    { requestBody: { content: { 'application/json': { schema: { $ref: '#/parts/Renewal' } } } } },
  ],
  ['swagger', { parameters: [{ in: 'body', name: 'body', schema: { $ref: '#/parts/Renewal' } }] }],
])(
  'each operation of %s is a tool, with the arguments of its path and body',
  async (kind, body) => {
    const tools = await readToolList({
      [kind]: '2',
      paths: {
        '/loans/{id}': {
          parameters: [{ $ref: '#/parts/Id' }, { in: 'header', name: 'X-Request-Id' }],
          get: {},
          post: { operationId: 'renewLoan', summary: 'Renews it.', ...body },
        },
      },
      parts: {
        Id: { in: 'path', name: 'id' },
        Ring: { $ref: '#/parts/Ring' },
        Renewal: {
          allOf: [
            { $ref: '#/parts/Renewal' },
            { $ref: '#/parts/Ring' },
            { properties: { copy_ids: { type: 'array' } } },
          ],
        },
      },
    });
    expect(
      tools.map(({ name, readOnly, parameters }) => [
        name,
        readOnly,
        Object.keys(parameters.properties),
      ]),
    ).toEqual([
      ['get_loans_by_id', true, ['id']],
      ['renewLoan', undefined, ['id', 'copy_ids']],
    ]);
  },
);

test('a number or key is an id of a thing that some tool is named after', async () => {
  const schemas = await readToolList([
    tool('merge_pull_request', 'pullNumber', 'page_number'),
    tool('get_issue', 'issue_key'),
    tool('notify', 'phone_number', 'issue_key'),
  ]);
  const { workflow } = draftWorkflow({ title: '', schemas, traces: [], writing: new Set() });
  expect(workflow.tools.map(({ bindings }) => bindings)).toEqual([
    { pullNumber: 'pull' },
    { issue_key: 'issue' },
    { issue_key: 'issue' },
  ]);
});
