import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { exportText, importContent, resume, run, useBench, wipe } from '../../../test/lab';
import { shopTraces } from '../../../test/shop';
import { call } from '../../../test/traces';
import { draftOf, inputOf } from '../../ui/studies/collapse/workflows/draft';
import { exportFile } from './exporting';
import { episodes, estimate, report, verify } from './queries';
import { add, draftBranch, draftConfirmation } from './runs';
import { draftWorkflowFrom, readWorkflow, sampleTask, workflows, workflowText } from './workflows';

const bench = useBench();
const SAMPLE = readFileSync('samples/v1.workflow.yaml', 'utf8');

test.each([
  ['as it is', SAMPLE],
  ['with a BOM and CRLF', `\uFEFF${SAMPLE.replaceAll('\n', '\r\n')}`],
  ['fenced', `\`\`\`yaml\n${SAMPLE}\`\`\`\n`],
  ['with no format or version', SAMPLE.replace(/^(format|version):.*\n/gm, '')],
  ['as JSON', JSON.stringify(await readWorkflow(SAMPLE))],
  ['as the editor writes it', await workflowText(await readWorkflow(SAMPLE))],
])('the version 1 sample imports %s, and its export is the same item', async (_, text) => {
  const { imported } = await importContent(text);
  expect(await workflows()).toEqual([{ id: imported[0].id, workflow: await readWorkflow(SAMPLE) }]);
  expect((await importContent(await exportText(imported[0].id))).imported).toEqual([
    { ...imported[0], isNew: false },
  ]);
});

test.each([
  [SAMPLE.replace('belongsTo: member', 'belongsTo: [member'), /not valid YAML.*line \d+/],
  [
    SAMPLE.replace('belongsTo: member', 'belongsTo: reader'),
    /entities\[1\].belongsTo: There is no entity "reader"/,
  ],
  [SAMPLE.replace('version: 1', 'version: 2'), /A newer one may open it/],
  [`${SAMPLE}# ${'x'.repeat(300_000)}`, /at most 56,000 characters/],
  [`${SAMPLE}loop: &a [*a]`, /not valid YAML/],
])('a faulty file is refused with its cause (%#)', async (text, message) => {
  expect((await importContent(text)).problems[0].message).toMatch(message);
  expect(await workflows()).toEqual([]);
});

test('a draft from traces has their entities, relations, tools and prompt', async () => {
  const [{ id }] = (await importContent(shopTraces(12))).imported;
  const { workflow } = await draftWorkflowFrom({ traces: id });
  expect(workflow).toMatchObject({ prompt: 'You help the customers of a shop.', traces: id });
  expect(
    workflow.entities.map(({ name, belongsTo, fields }) => [
      name,
      belongsTo.join(),
      Object.keys(fields).join(),
    ]),
  ).toEqual([
    ['customer', '', 'town'],
    ['order', 'customer', 'placed'],
    ['item', 'order', 'product'],
  ]);
  expect(workflow.tools).toMatchObject([
    {
      name: 'getCustomer',
      bindings: { customerId: 'customer' },
      returns: ['customer', 'order', 'item'],
    },
    { name: 'refundItems', bindings: { orderId: 'order', itemIds: ['item'] }, returns: [] },
  ]);
  expect((await sampleTask(workflow, { sc: 20, dd: 3 })).plan).toHaveLength(2);
});

test('a draft from tool schemas alone guesses what belongs to what', async () => {
  const tool = (name, ...args) => ({
    name,
    input_schema: { properties: Object.fromEntries(args.map((arg) => [arg, { type: 'string' }])) },
  });
  const tools = [
    tool('list_tickets', 'board_id'),
    tool('close_ticket', 'board_id', 'ticket_id', 'reason'),
    tool('get_time'),
  ];
  const { workflow, notes } = await draftWorkflowFrom({ tools: JSON.stringify({ tools }) });
  expect(workflow.entities).toMatchObject([
    { name: 'board', belongsTo: [] },
    { name: 'ticket', belongsTo: ['board'] },
  ]);
  expect(workflow.tools.map(({ returns }) => returns)).toEqual([['ticket'], []]);
  expect(notes.join()).toContain('get_time');
  await expect(draftWorkflowFrom({ tools: [tool('get_time')] })).rejects.toThrow(
    /named like an id/,
  );
});

test('bare ids, odd names and reserved ones give a draft that makes tasks', async () => {
  const names = ['get_user_by_id', 'get_order_details', 'issues.delete', 'pick'];
  const tools = names.map((name) => ({
    name,
    parameters: { properties: { [name === 'pick' ? 'order_id' : 'id']: {} } },
  }));
  const { workflow } = await draftWorkflowFrom({ tools });
  expect(workflow.entities.map(({ name }) => name)).toEqual(['user', 'order', 'issue']);
  expect((await sampleTask(workflow, { sc: 9, dd: 1 })).plan).toHaveLength(1);
});

test('entities are named by real singulars, and optional lists stay lists', async () => {
  const tool = (name, properties) => ({ name, parameters: { properties } });
  const { workflow } = await draftWorkflowFrom({
    tools: [
      tool('list_movies', { series_id: {} }),
      tool('rate_movie', { movie_ids: { anyOf: [{ type: 'array' }, { type: 'null' }] } }),
      tool('delete_analyses', { ids: { type: ['array', 'null'] } }),
      tool('set_status', { status_id: {}, alias_id: {} }),
    ],
  });
  expect(workflow.entities.map(({ name }) => name).join(' ')).toBe(
    'series movie analysis status alias',
  );
  expect(workflow.tools.slice(0, 3)).toMatchObject([
    { returns: ['movie'] },
    { bindings: { movie_ids: ['movie'] } },
    { bindings: { ids: ['analysis'] } },
  ]);
});

test("a draft reads Python's notation, and makes no tool of a result without a call", async () => {
  const loan = (id, title) =>
    call('get_loan', { loan_id: id }, `{'loan_id': '${id}', 'title': '${title}'}`);
  const messages = [
    { role: 'tool', tool_call_id: 'lost', content: '{"loan_id": "LN-0"}' },
    ...loan('LN-1', 'Emma'),
    ...loan('LN-2', 'Persuasion'),
    ...call('get_loan', { loan_id: 'LN-3' }, '['.repeat(1e5) + ']'.repeat(1e5)),
  ];
  const [{ id }] = (await importContent(JSON.stringify(messages))).imported;
  expect((await draftWorkflowFrom({ traces: id })).workflow).toMatchObject({
    entities: [{ name: 'loan', fields: { title: ['Emma', 'Persuasion'] } }],
    tools: [{ name: 'get_loan' }],
  });
});

test('a draft says which tools were past the limit', async () => {
  const tools = Array.from({ length: 61 }, (_, number) => ({
    name: `close_${number}`,
    parameters: { properties: { ticket_id: {} } },
  }));
  expect((await draftWorkflowFrom({ tools })).notes.slice(1)).toEqual([
    expect.stringMatching(/at most .* 60 tools: close_60\.$/),
  ]);
});

test("an estimate allows for a gate's denials, and for a playbook's text and calls", async () => {
  const agent = { kind: 'llm', loop: 'tools', model: bench.model.model };
  const estimateOf = (episodes, remedy) =>
    estimate({ workflow: 'sales-records', sc: [8], dd: [1], episodes, arms: [{ agent, remedy }] });
  const [bare, gated] = [await estimateOf(20), await estimateOf(20, { kind: 'gate' })];
  expect([gated.lowUsd, gated.highUsd]).toEqual([bare.lowUsd, expect.closeTo(2 * bare.highUsd, 9)]);
  const practised = await estimateOf(10, { kind: 'playbook', practice: 10 });
  expect(practised.calls.high).toBe(bare.calls.high + 20);
  expect(practised.tokens.low - bare.tokens.low).toBeGreaterThan(500 * bare.calls.low);
});

test('sample values stay as they were written, through the form too', async () => {
  const written = SAMPLE.replace(
    'weeks: [1, 2, 3]',
    'weeks: [01234, 19.90, "a; b", \'"c", d\']\n      shelf:',
  );
  const workflow = await readWorkflow(written);
  expect(workflow.entities[1].fields).toMatchObject({
    weeks: ['01234', '19.90', 'a; b', '"c", d'],
    shelf: [],
  });
  expect(await readWorkflow(inputOf(draftOf(workflow)))).toEqual(workflow);
});

test('native tool calls verify after an export, and their estimate covers a sliced run', async () => {
  const agent = { kind: 'llm', loop: 'tools', model: bench.model.model };
  const spec = {
    workflow: 'support-refunds',
    sc: [30],
    dd: [3],
    episodes: 1,
    arms: [{ agent, remedy: { kind: 'slicing', safeLoad: 8 } }],
  };
  const { id } = await run(spec);
  expect((await estimate({ ...spec, maxSteps: 2 })).calls.high).toBeGreaterThan(
    bench.model.calls.length,
  );
  await expect(exportText(id, 'paper-steps')).rejects.toThrow(/no place for a workflow/);
  const file = await exportFile(id);
  await wipe();
  await importContent(file);
  expect(await verify(id)).toMatchObject({ episodes: 1, mismatches: 0 });
});

test('a run on a workflow is exported, verified, branched and confirmed like any other', async () => {
  const agent = { kind: 'bounded', capacity: 500 };
  const arms = [{ agent }, { agent, remedy: { kind: 'regrounding', every: 1 } }];
  const { id } = await run({
    workflow: await readWorkflow(SAMPLE),
    sc: [5, 20],
    dd: [2],
    episodes: 6,
    arms,
  });
  const [before, file] = [await report(id), await exportFile(id)];
  await wipe();
  await importContent(file);
  expect(await report(id)).toEqual(before);
  expect(await verify(id)).toMatchObject({ episodes: 24, mismatches: 0 });

  for (const content of [
    await draftBranch(id, { episode: 1, step: 2 }),
    await draftConfirmation(id, { target: 0.6 }),
  ]) {
    await add(content);
    await resume(content.id);
    expect((await report(content.id)).arms[0].successes).toBe(content.planned);
  }
});

test('a fault in practice holds up only its arm, and a retry learns the same playbook', async () => {
  const { model } = bench;
  const agent = { kind: 'llm', loop: 'tools', model: model.model };
  const spec = {
    workflow: 'sales-records',
    sc: [8],
    dd: [1],
    episodes: 2,
    arms: [{ agent }, { agent, remedy: { kind: 'playbook', practice: 2 } }],
  };
  model.handle = (call) =>
    call.user.includes('[ace-00001]') ? call.send(400, { error: { message: 'No' } }) : call.reply();
  const { id } = await run(spec);
  expect((await report(id)).arms.map(({ n }) => n)).toEqual([2, 0]);

  model.handle = (call) => call.reply();
  await resume(id, { retry: 'all' });
  expect((await report(id)).arms.map(({ n }) => n)).toEqual([2, 2]);
  expect((await episodes(id)).flatMap(({ lessons = [] }) => lessons)).toHaveLength(1);
  expect(model.calls.at(-1).user).toContain('Compare every field');
});
