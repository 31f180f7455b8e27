import { readFileSync } from 'node:fs';
import { range } from 'd3';
import { expect, test } from 'vitest';
import { exportText, importContent, resume, run, useBench, wipe } from '../../../test/lab';
import { shopTraces } from '../../../test/shop';
import { call, user } from '../../../test/traces';
import { draftOf, inputOf, renameEntity } from '../../ui/studies/collapse/workflows/draft';
import { exportFile } from './exporting';
import { episodes, estimate, report, verify } from './queries';
import { saveRules } from './rules';
import { add, draftBranch, draftConfirmation } from './runs';
import {
  draftWorkflowFrom,
  readWorkflow,
  sampleTask,
  saveWorkflow,
  workflows,
  workflowText,
} from './workflows';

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
  [SAMPLE.replace('version: 1', 'version: 3'), /A newer one may open it/],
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
    ['order', 'customer', 'reference,placed'],
    ['item', 'order', 'reference,product'],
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

/** Made-up traces in which only trips that are booked get other legs. */
function tripTraces() {
  const traces = range(12).map((number) => {
    const [trip_id, status] = [`T-${100 + number}`, ['booked', 'flown', 'void'][number % 3]];
    const legs = [{ leg_id: `L-${100 + number}`, day: `${1 + number} May`, to: `Gate ${number}` }];
    const args = {
      trip_id,
      legs: [{ leg_id: legs[0].leg_id, day: legs[0].day }],
      seats: 1 + (number % 2),
    };
    return {
      success: true,
      messages: [
        user(`Change trip ${trip_id}.`),
        ...call('get_trip', { trip_id }, { trip_id, status, legs }),
        ...(status === 'booked' ? [...call('change_legs', args, 'Done.')] : []),
        ...(number === 1 ? call('remove_leg', { leg_id: legs[0].leg_id }, 'Done.') : []),
      ],
    };
  });
  return [...traces, ...traces.map((one) => JSON.parse(JSON.stringify(one).replaceAll('-1', '-2')))]
    .map((trace) => JSON.stringify(trace))
    .join('\n');
}

test('a draft keeps nested entities and typed arguments, and guesses preconditions or warns', async () => {
  const [{ id }] = (await importContent(tripTraces())).imported;
  const { workflow, notes } = await draftWorkflowFrom({ traces: id });
  expect(workflow.entities[1]).toMatchObject({ name: 'leg', belongsTo: ['trip'], within: 'legs' });
  expect(workflow.tools[1]).toMatchObject({
    bindings: { trip_id: 'trip', legs: ['leg'] },
    members: { legs: ['day'] },
    arguments: { seats: [1, 2] },
  });
  expect(workflow.rules).toMatchObject([{ require: 'record(args.trip_id).status == "booked"' }]);
  expect(notes.join()).toMatch(/guessed from what held.*No precondition is known for remove_leg,/);
  expect(workflow.load.dd).toEqual([1, 2]);
  expect(await readWorkflow(inputOf(draftOf(workflow)))).toEqual(workflow);
  expect(await readWorkflow(await workflowText(workflow))).toEqual(workflow);
});

test("a draft takes the set's rules, or those that it is given", async () => {
  const [{ id }] = (await importContent(tripTraces())).imported;
  const rule = (name, require) => ({ id: name, tool: 'change_legs', require, message: 'No.' });
  const fileOf = (...rules) => ({ format: 'faultline-rules', version: 1, rules });
  const idsWith = async (rules) =>
    (await draftWorkflowFrom({ traces: id, rules })).workflow.rules.map((one) => one.id);
  const older = await saveRules(fileOf(rule('few', 'args.seats < 2')));
  await saveRules(fileOf(rule('some', 'args.seats > 0'), rule('said', "reply == 'yes'")));

  expect(await idsWith(undefined)).toEqual(['some']);
  expect((await draftWorkflowFrom({ traces: id })).notes.join()).toMatch(/confirmed: said\./);
  expect(await idsWith(older)).toEqual(['few']);
  expect(await idsWith(JSON.stringify(fileOf(rule('any', 'true'))))).toEqual(['any']);
  expect(await idsWith(null)).toEqual(['change_legs-trip_id-status']);
  await expect(idsWith(fileOf(rule('bad', 'args.')))).rejects.toThrow(/Rule "bad", require/);
  const { notes } = await draftWorkflowFrom({ traces: id, rules: fileOf(rule('none', 'false')) });
  expect(notes.join()).toMatch(/met their rules: change_legs\./);
});

test('a workflow whose rule does not compile is refused', async () => {
  const text = readFileSync('samples/v2.workflow.yaml', 'utf8').replace('< 3', '<');
  await expect(readWorkflow(text)).rejects.toThrow(/^Rule "renewals", require/);
  expect((await importContent(text)).problems[0].message).toMatch(/Rule "renewals"/);
});

test('saving an edit replaces the workflow that was edited', async () => {
  const first = await saveWorkflow(SAMPLE);
  expect(await saveWorkflow(SAMPLE, first)).toBe(first);
  const second = await saveWorkflow(SAMPLE.replace('weeks: [1, 2, 3]', 'weeks: [1, 2]'), first);
  expect((await workflows()).map(({ id }) => id)).toEqual([second]);
});

test("references follow a renamed entity, even when its name passes through another's", async () => {
  const before = await readWorkflow(SAMPLE);
  const draft = draftOf(before);
  const [member, other] = draft.entities;
  for (const typed of ['', 'r', other.name, 'reader']) renameEntity(draft, member, typed);
  const expected = JSON.parse(JSON.stringify(before).replaceAll('"member"', '"reader"'));
  expect(await readWorkflow(inputOf(draft))).toEqual(expected);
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
    expect.stringMatching(/^No precondition is known for close_0, /),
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

test("a chat's estimate grows with what the user says and the tools show", async () => {
  const arms = [{ agent: { kind: 'llm', loop: 'chat', model: bench.model.model } }];
  const perCall = async (sc) => {
    const spec = { workflow: 'support-amended', sc: [sc], dd: [3], episodes: 1, arms };
    const { tokens, calls } = await estimate(spec);
    return tokens.low / calls.low;
  };
  expect(await perCall(200)).toBeGreaterThan(5 * (await perCall(20)));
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

test('a chat that takes over an amended task is told every message so far, once', async () => {
  const { id } = await run({
    workflow: 'support-amended',
    sc: [30],
    dd: [3],
    episodes: 1,
    arms: [{ agent: { kind: 'oracle' } }],
  });
  expect(await verify(id)).toMatchObject({ episodes: 1, mismatches: 0 });
  const { model } = bench;
  model.handle = (asked) => asked.reply('I cannot.');
  const agent = { kind: 'llm', loop: 'chat', model: model.model };
  const branch = await draftBranch(id, { episode: 0, step: 3, agent });
  await add(branch);
  await resume(branch.id);
  const { user: told } = model.calls[0];
  expect(told.match(/Please go ahead/g)).toHaveLength(2);
  expect(told).toMatch(/Request 1, for later.*get_customer\(.*"orders".*The user then said/s);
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
