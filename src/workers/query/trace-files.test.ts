import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { beforeEach, expect, test } from 'vitest';
import { damaged } from '../../../test/damage';
import { countRows, exportText, importContent, wipe } from '../../../test/lab';
import {
  agent,
  BARE_DIALECTS,
  call,
  DIALECTS,
  evalMembers,
  inspectHeader,
  inspectSample,
  LOAN,
  openAi,
  otlp,
  user,
} from '../../../test/traces';
import { zipOf } from '../../../test/zip';
import { getTraceSet, tracesIn } from '../../store/traces';
import { backup } from './exporting';
import { importFiles } from './importing';
import { eventsOfAny, list, reportOfAny } from './queries';
import { remove } from './runs';
import { setToolWrites } from './trace-edits';

beforeEach(wipe);

async function read(...contents) {
  const { imported, problems, notes } = await importContent(...contents);
  expect(problems).toEqual([]);
  expect(imported).toMatchObject([{ kind: 'traces' }]);
  const [{ id }] = imported;
  const traces = [];
  for await (const trace of tracesIn(await getTraceSet(id))) traces.push(trace);
  return { id, traces, note: notes.at(-1).message };
}

async function refusalOf(content) {
  const { imported, problems } = await importContent(content);
  expect([imported, await countRows()]).toEqual([[], 0]);
  return problems[0].message;
}

const ALL = { ...DIALECTS, ...BARE_DIALECTS };

test.each(Object.keys(ALL))(
  '%s is read with its calls and results paired, and no answer key',
  async (name) => {
    const { id, traces } = await read(ALL[name]);
    expect(traces).toMatchObject([{ ...LOAN, tools: name in DIALECTS ? LOAN.tools : [] }]);
    expect(await exportText(id)).not.toContain('ANSWER-KEY');
    expect((await reportOfAny(id)).writes).toMatchObject([
      { trace: 0, tool: 'renew_loan', args: { loan_id: 'LN-100', copy_id: 'CP-9' }, flagged: true },
    ]);
  },
);

test('a log that zstd really compressed is the same set as its JSON', async () => {
  const { id } = await read(readFileSync('samples/inspect-zstd.eval'));
  expect((await read(DIALECTS['Inspect JSON'])).id).toBe(id);
});

const STORED = { method: 0, pack: (bytes) => bytes };
const [, [SAMPLE_NAME, SAMPLE_TEXT], HEADER] = evalMembers;

test.each([
  ['in zip64', zipOf(evalMembers, { zip64: true })],
  ['that is not compressed', zipOf(evalMembers, STORED)],
  ['whose sample was written again', zipOf([[SAMPLE_NAME, 'stale'], ...evalMembers])],
  [
    'whose sample has a path for an id',
    zipOf([HEADER, ['samples/../a_epoch_1.json', SAMPLE_TEXT]]),
  ],
  [
    'whose zstd spans many chunks',
    zipOf([HEADER, [SAMPLE_NAME, SAMPLE_TEXT.padStart(1e5)]], { method: 93 }),
  ],
])('a log %s is the same set as its JSON', async (_, content) => {
  const { id } = await read(content);
  expect((await read(DIALECTS['Inspect JSON'])).id).toBe(id);
});

test('a byte order mark, CRLF, UTF-16 and gzip make no second set', async () => {
  const text = DIALECTS.tau2;
  const { id } = await read(text);
  const rows = await countRows();
  for (const content of [
    `\ufeff${text.replaceAll('\n', '\r\n')}`,
    gzipSync(text),
    Buffer.from(`\ufeff${text}`, 'utf16le'),
  ])
    expect((await importContent(content)).imported).toMatchObject([{ id, isNew: false }]);
  expect([await list(), await countRows()]).toEqual([[{ id, kind: 'traces' }], rows]);
});

test('lists of messages are told apart, nested or one to a line', async () => {
  const lists = ['a', 'b'].map((text) => [user(text), agent('Yes.')]);
  const nested = await read(JSON.stringify(lists));
  expect(nested.traces.map(({ messages }) => messages[0].text)).toEqual(['a', 'b']);
  expect((await read(lists.map((one) => JSON.stringify(one)).join('\n'))).id).toBe(nested.id);
  expect(nested.note).toContain('nothing to audit');
});

test('the chat files of one drop make one set, in the order of their names', async () => {
  const fileOf = (name) => new File([JSON.stringify([user(name)])], name);
  const { imported } = await importFiles(['10.json', '9.json'].map(fileOf));
  expect((await eventsOfAny(imported[0].id, 0))[1]).toEqual({
    type: 'say',
    role: 'user',
    text: '9.json',
  });
  expect((await importFiles(['9.json', '10.json'].map(fileOf))).imported).toMatchObject([
    { isNew: false },
  ]);
});

test('an outcome may be a number, a word or either as text', async () => {
  const rewards = [1, '1.0', 'True', 0.5, '0', false, 7, 'n/a', null];
  const { traces } = await read(JSON.stringify(rewards.map((reward) => ({ ...openAi, reward }))));
  expect(traces.map(({ success }) => success)).toEqual([
    true,
    true,
    true,
    false,
    false,
    false,
    null,
    null,
    null,
  ]);
});

test('a request log keeps identical conversations apart', async () => {
  const log = DIALECTS['OpenAI, a log of requests'];
  expect((await read(`${log}\n${log}`)).traces).toHaveLength(2);
});

test('calls sent together, odd arguments and missing halves are kept and told', async () => {
  const sent = (id, given) => ({ id, function: { name: 'get_loan', arguments: given } });
  const { traces, note } = await read(
    JSON.stringify([
      { role: 'tool', tool_call_id: 'lost', content: 'early' },
      {
        role: 'assistant',
        tool_calls: [sent('a', JSON.stringify('{"n":1}')), sent('b', '{"n":'), sent('c', '')],
      },
      { role: 'tool', tool_call_id: 'b', content: 'second' },
      { role: 'tool', tool_call_id: 'a', content: 'first' },
    ]),
  );
  expect(traces[0].messages.map(({ args, result, parallel }) => [args, result, parallel])).toEqual([
    [{}, 'early', false],
    [{ n: 1 }, 'first', false],
    [{ input: '{"n":' }, 'second', true],
    [{}, null, true],
  ]);
  expect(note).toContain(
    'Read 1 trace with 3 tool calls. The log has no result for 1 call. It has no call for 1 result. The arguments of 1 call',
  );
});

const RENEWAL = { name: 'renew_loan', args: { loan_id: 'LN-1' }, result: { ok: true } };
const spoken = (key, [role, asked], [answerer, answer]) => [
  user('Renew LN-1.'),
  { role, [key]: [asked] },
  { role: answerer, [key]: [answer] },
];
const { name, args, result } = RENEWAL;

test.each(
  Object.entries({
    Gemini: spoken(
      'parts',
      ['model', { functionCall: { name, args } }],
      ['user', { functionResponse: { name, response: result } }],
    ),
    Bedrock: spoken(
      'content',
      ['assistant', { toolUse: { toolUseId: 'a', name, input: args } }],
      ['user', { toolResult: { toolUseId: 'a', content: [{ json: result }] } }],
    ),
    'the AI SDK': spoken(
      'content',
      ['assistant', { type: 'tool-call', toolCallId: 'a', toolName: name, input: args }],
      ['tool', { type: 'tool-result', toolCallId: 'a', output: { type: 'json', value: result } }],
    ),
    LangChain: [
      { type: 'human', data: { content: 'Renew LN-1.' } },
      { type: 'ai', data: { content: '', tool_calls: [{ id: 'a', name, args }] } },
      { type: 'tool', data: { tool_call_id: 'a', content: JSON.stringify(result) } },
    ],
    'hosted MCP': [
      user('Renew LN-1.'),
      { type: 'mcp_call', id: 'a', name, arguments: JSON.stringify(args), output: '{"ok":true}' },
    ],
  }),
)('a call as %s writes it is not passed over', async (_, messages) => {
  expect((await read(JSON.stringify({ messages }))).traces[0].messages).toMatchObject([
    { role: 'user', text: 'Renew LN-1.' },
    { tool: name, args, result: '{"ok":true}', failed: false },
  ]);
});

test.each([
  ['an empty one first', [{ messages: [] }, { messages: [user('a')] }]],
  [
    'a request that is a note',
    ['a', 'b'].map((text) => ({ request: text, messages: [user(text)] })),
  ],
  [
    'a response that is a note',
    [[user('a')], [user('a'), agent('b')]].map((messages) => ({ messages, response: 'Done.' })),
  ],
])('two conversations with %s are two traces', async (_, records) => {
  const { traces } = await read(records.map((record) => JSON.stringify(record)).join('\n'));
  expect(traces).toHaveLength(2);
});

const LONG_ID = '1234567890123456789';
const deleting = (content, id) =>
  JSON.stringify([
    user('Delete the old one.'),
    call('list_things', {})[0],
    { role: 'tool', tool_call_id: 'call', content },
    ...call('delete_thing', { id }),
  ]);

test.each([
  ['beside an empty error', '{"error": [], "things": [{"id": "T-100"}]}'],
  ['beside an error of 0', '{"error": 0, "things": [{"id": "T-100"}]}'],
  ['beside NaN', '[{"id": "T-100", "size": NaN, "note": "one of the things that we have kept"}]'],
  ['after a BOM', '\ufeff[{"id": "T-100", "note": "one of the things that we have kept"}]\r\n'],
  ['in a record whose type is "file"', [{ type: 'file', id: 'T-100' }]],
])('an id %s is a source', async (_, content) => {
  const { id, traces } = await read(deleting(content, 'T-100'));
  expect(traces[0].messages[1].failed).toBe(false);
  expect((await reportOfAny(id)).writes).toMatchObject([{ flagged: false }]);
});

test.each([
  [LONG_ID, false],
  [LONG_ID.replace(/9$/, '8'), true],
])('the 64-bit id %s keeps its last digit', async (given, flagged) => {
  const text = deleting(`[{"id": ${LONG_ID}}]`, 0).replace(':0}', `:${given}}`);
  expect((await reportOfAny((await read(text)).id)).writes).toMatchObject([
    { args: { id: given }, flagged },
  ]);
});

test.each(['__proto__', 'constructor', 'toString'])(
  'tools, arguments and fields named %s are audited, corrected and exported',
  async (key) => {
    const odd = { [key]: { [key]: 'X-100', id: 'X-100' } };
    const messages = [
      user('Go.'),
      ...call(key, odd, odd, key),
      ...call('set_all', { lines: [{ ...odd, id: 'X-100', more: odd[key] }] }),
    ];
    const { id } = await read(JSON.stringify(messages));
    await setToolWrites(id, key, false);
    const [report, copy] = [await reportOfAny(id), await exportText(id)];
    expect(report.writes.map(({ tool }) => tool)).toEqual(['set_all']);
    await wipe();
    await importContent(copy);
    expect(await reportOfAny(id)).toEqual(report);
  },
);

test('one object may be longer than the limit on a record', async () => {
  const sample = { ...inspectSample, store: 'x'.repeat(11e6) };
  expect(
    (await read(JSON.stringify({ ...inspectHeader, samples: [sample, sample, sample] }))).traces,
  ).toHaveLength(3);
});

test('a set of many pages keeps its order, and finds each trace', async () => {
  const lines = Array.from({ length: 7 }, (_, id) =>
    JSON.stringify({ id, messages: [user(`${id}`.repeat(8e5))] }),
  );
  const { id, traces } = await read(lines.join('\n'));
  expect(traces.map(({ name }) => name).join('')).toBe('0123456');
  for (const trace of [0, 2, 3, 6])
    expect((await eventsOfAny(id, trace))[1].text[0]).toBe(`${trace}`);
  await expect(eventsOfAny(id, 7)).rejects.toThrow('no trace 7');
});

const line = JSON.stringify(openAi);
/** Long enough to be staged in the store before the next line is read. */
const PAGE_FILLER = JSON.stringify({ messages: [user('a'.repeat(2e6))] });
const padded = (count) =>
  Array.from({ length: count }, (_, id) => [`samples/${id}_epoch_1.json`, '{}']);

test.each([
  [
    'spans without content',
    JSON.stringify(otlp([{ 'gen_ai.request.model': 'm' }])),
    /nothing to audit.*opt-in/,
  ],
  [
    'messages that an exporter cut short',
    JSON.stringify(otlp([{ 'gen_ai.input.messages': '[{"role":"us' }])),
    /span s0 is not JSON.*attribute length/,
  ],
  ['a log without samples', JSON.stringify(inspectHeader), /nothing to audit.*no samples/],
  [
    'a faulty last line',
    `${`${PAGE_FILLER}\n`.repeat(2)}{"messages":[{"role":"narrator"}]}`,
    /^Line 3: Message 1 has no role/,
  ],
  [
    'a nameless call',
    JSON.stringify([user('a'), { role: 'assistant', tool_calls: [{}] }]),
    /Message 2 has a tool call without a name/,
  ],
  ['a list cut short', DIALECTS.tau2.slice(0, -8), /cut short/],
  [
    'too many messages',
    JSON.stringify({ messages: Array(10_001).fill(user('a')) }),
    /at most 10,000 messages/,
  ],
  ['a zip cut short', zipOf(evalMembers).subarray(0, -30), /damaged or cut short/],
  ['another zip', zipOf([['notes.txt', 'a']]), /Unpack it/],
  ['a member that declares too much', zipOf(evalMembers, { size: 1e9 }), /limit of 32 MB/],
  [
    'members that declare too much together',
    zipOf([evalMembers[0], ...padded(9)], { size: 3e7 }),
    /500 times its size/,
  ],
  [
    'a member that lies about its size',
    zipOf([['header.json', ' '.repeat(4e7)]], { size: 10 }),
    /more than the size that it declares/,
  ],
  [
    'a vast zstd window',
    zipOf(evalMembers, { method: 93, pack: () => Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, 0xa0]) }),
    /window/,
  ],
  [
    'members that declare over 4 GB',
    zipOf([HEADER, ...padded(140)], { size: 3e7 }),
    /limit of 4 GB/,
  ],
  ['an unknown method', zipOf(evalMembers, { method: 12 }), /Zip method 12 is not read/],
])('%s is refused whole', async (_, content, message) => {
  expect(await refusalOf(content)).toMatch(message);
});

test.each([
  ['stored', STORED],
  ['deflate', { method: 8 }],
  ['zstd', { method: 93 }],
])('a %s member must have the size and CRC that it declares', async (_, options) => {
  const refusalWith = (lie) => refusalOf(zipOf(evalMembers, { ...options, ...lie }));
  expect(await refusalWith({ size: 10 })).toMatch(/more than the size that it declares/);
  expect(await refusalWith({ size: 1e5 })).toMatch(/damaged or cut short/);
  expect(await refusalWith({ crc: 1 })).toMatch(/damaged or cut short/);
});

test.each([
  ['count', 32, 120_001],
  ['size', 40, 64e6 + 1],
])('too many members are refused on the %s that the directory declares', async (_, at, value) => {
  const zip = zipOf(evalMembers, { zip64: true });
  zip.writeUInt32LE(value, zip.lastIndexOf('PK\x06\x06') + at);
  expect(await refusalOf(zip)).toMatch(/too many members/);
});

async function expectWholeOrNothing(content) {
  await wipe();
  const { imported, problems } = await importContent(content);
  expect(imported.length + problems.length).toBe(1);
  for (const { id } of imported) {
    const report = await reportOfAny(id);
    const copy = await exportText(id);
    await wipe();
    await importContent(copy);
    expect(await reportOfAny(id)).toEqual(report);
  }
  for (const { message } of problems) {
    expect(message).not.toMatch(/undefined|is not a function|not iterable|call stack/);
    expect(await countRows()).toBe(0);
  }
}

test.each([
  'OpenAI, one object',
  'Anthropic, under request.body',
  'tau1',
  'tau2',
  'Inspect JSON, pooled',
  'OTLP, GenAI',
  'Jaeger, indexed',
])('damaged, %s imports whole or is refused in words', (name) =>
  fc.assert(fc.asyncProperty(damaged(ALL[name]), expectWholeOrNothing), { seed: 7, numRuns: 25 }),
);

test.each(['deflate', 'zstd'])(
  'a %s log with a byte changed is read unchanged or refused',
  async (method) => {
    const whole = DIALECTS[`Inspect eval, ${method}`];
    const change = fc.tuple(
      fc.integer({ min: 2, max: whole.length - 1 }),
      fc.integer({ min: 1, max: 255 }),
    );
    const { id } = await read(whole);
    const property = fc.asyncProperty(change, async ([at, bits]) => {
      const { imported, problems } = await importContent(whole.with(at, whole[at] ^ bits));
      expect(imported.map((item) => item.id)).toEqual(problems.length > 0 ? [] : [id]);
    });
    await fc.assert(property, { seed: 7, numRuns: 50 });
  },
);

test('a correction changes the audit, outlives a second import and a backup, and goes with its set', async () => {
  const { id } = await read(line);
  const plain = await exportText(id);
  await setToolWrites(id, 'get_loan', true);
  await expect(setToolWrites(id, 'nothing', true)).rejects.toThrow('call no tool "nothing"');
  await importContent(line, plain);
  const report = await reportOfAny(id);
  expect(report.writes.map(({ tool }) => tool)).toEqual(['get_loan', 'renew_loan']);

  const saved = await backup();
  await remove(id);
  expect(await countRows()).toBe(0);
  await importFiles([saved]);
  expect(await reportOfAny(id)).toEqual(report);

  await setToolWrites(id, 'get_loan', false);
  expect((await importFiles([saved])).imported).toMatchObject([{ id: `${id}-2`, isNew: true }]);
});

test('findings as CSV keep formulas as text', async () => {
  const { id } = await read(
    JSON.stringify([user('Go.'), ...call('send_mail', { to: '=x@example.com' })]),
  );
  expect((await exportText(id, 'csv')).split('\n')[1]).toMatch(
    /^0,Trace 1,0,send_mail,true,false,false,to,'=x@example.com,true,,,invented,/,
  );
  await expect(exportText(id, 'ace')).rejects.toThrow('Traces export as');
});
