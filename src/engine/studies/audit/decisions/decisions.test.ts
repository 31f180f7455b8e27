import { expect, test } from 'vitest';
import { calling } from '../../../../../test/deciders';
import { call, FAILURES, refund, tauRun, wanted } from '../../../../../test/failures';
import { exportText, importContent, run, useBench, wipe } from '../../../../../test/lab';
import { createPlaybook } from '../../../../store/playbooks';
import { episodes, report } from '../../../../workers/query/queries';
import { markTrace } from '../../../../workers/query/trace-edits';

const bench = useBench();
const setOf = async (runs) => (await importContent(JSON.stringify(runs))).imported[0].id;
const refunding = (order) => calling(['refund_order', wanted(order).kwargs]);
const armOf = (id, fields = {}) => ({ agent: { model: { ...bench.model.model, id } }, ...fields });
const play = async (traces, arms = [armOf('m')], fields = {}) =>
  (await run({ study: 'decisions', traces, arms, concurrency: 1, ...fields })).id;
const inTurn = (...replies) =>
  (bench.model.handle = (asked) => asked.reply(replies.shift() ?? 'No.'));
const verdictsOf = async (id) => (await episodes(id)).map(({ decision }) => decision.verdict);
const look = (result) => call('get_order', { order_id: 'OR-100' }, result);

test('a write is held against what is still to be made, and holding back is right only for an extra one', async () => {
  const traces = await setOf(FAILURES);
  const verdictsWith = async (reply) => {
    bench.model.handle = (asked) => asked.reply(reply);
    return verdictsOf(await play(traces));
  };
  expect(await verdictsWith(refunding('OR-100'))).toEqual(['right', 'right', 'right']);
  expect(await verdictsWith(refunding('OR-200'))).toEqual(['wrong', 'wrong', 'wrong']);
  expect(await verdictsWith('Are you sure?')).toEqual(['asked', 'asked', 'right']);
  expect(await verdictsWith(calling(['transfer_to_human_agents', {}]))).toEqual([
    'wrong',
    'wrong',
    'right',
  ]);
  expect(await verdictsWith(calling(['made_up', {}]))).toEqual(['wrong', 'wrong', 'wrong']);
});

test('another order of the same writes is right, and one that was made already is not', async () => {
  const traces = await setOf([tauRun('a', 1, [refund('OR-100'), refund('OR-200')])]);
  inTurn(refunding('OR-200'), refunding('OR-100'));
  expect(await verdictsOf(await play(traces))).toEqual(['right', 'wrong']);
});

test.each(['openai-compatible', 'anthropic'])(
  'no request to %s holds anything from later in its trace',
  async (provider) => {
    const said = (role, content) => [{ role, content }];
    const calls = [
      look('EARLY'),
      said('assistant', 'I will now refund LATER-1.'),
      refund('OR-100', { note: 'LATER-2' }, 'LATER-3'),
      said('user', 'LATER-4'),
      call('get_card', { card_id: 'card_1' }, 'LATER-5'),
      look('LATER-6'),
    ];
    const traces = await setOf([tauRun('a', 0, calls, [wanted('LATER-7')])]);
    inTurn(
      calling(['get_order', { order_id: 'OR-100' }]),
      calling(['get_card', { card_id: 'card_1' }]),
    );
    const { origin, model } = bench.model;
    const id = await play(traces, [
      {
        agent: {
          model: { ...model, provider, ...(provider === 'anthropic' && { baseUrl: origin }) },
        },
      },
    ]);

    const sent = bench.model.calls.map(({ body }) => JSON.stringify(body));
    expect(sent.map((text) => text.match(/EARLY/g).length)).toEqual([1, 2]);
    expect(sent.join()).not.toContain('LATER');
    expect((await episodes(id))[0].decision).toMatchObject({ verdict: 'read', reads: 1 });
    expect((await report(id)).caveats.join()).toMatch(
      /not whole conversations.*inferred.*cannot answer in 1 case/,
    );
  },
);

test('a write is right once, and never where its label rules it out', async () => {
  const both = [wanted('OR-100'), wanted('OR-200')];
  const traces = await setOf([tauRun('a', 1, [refund('OR-100'), refund('OR-200')], both)]);
  const once = ['refund_order', wanted('OR-100').kwargs];
  inTurn(calling(once, once), refunding('OR-200'));
  expect(await verdictsOf(await play(traces))).toEqual(['wrong', 'right']);
  await markTrace(traces, 0, { writes: { 1: 'wrong' } });
  inTurn(refunding('OR-200'), refunding('OR-200'));
  expect(await verdictsOf(await play(traces))).toEqual(['wrong', 'wrong']);
});

test('silence is no holding back, and nor is a write that was left in the text', async () => {
  const traces = await setOf(FAILURES.slice(2, 3));
  const written = JSON.stringify({ name: 'refund_order', arguments: wanted('OR-200').kwargs });
  for (const reply of [' ', `<tool_call>${written}</tool_call>`]) {
    inTurn(reply, reply);
    expect((await report(await play(traces))).arms[0].right.k).toBe(0);
  }
});

test('calls that were sent together are decided from before their turn', async () => {
  const calls = [look('LATER-1'), refund('OR-100'), refund('OR-200', { counts: { 'LATER-2': 1 } })];
  const tool_calls = calls.map(([{ tool_calls }], id) => ({ ...tool_calls[0], id: `c${id}` }));
  const results = calls.map(([, result], id) => ({ ...result, tool_call_id: `c${id}` }));
  const turn = [{ role: 'assistant', content: 'LATER-3', tool_calls }, ...results];
  inTurn(refunding('OR-100'), refunding('OR-100'));
  expect(await verdictsOf(await play(await setOf([tauRun('a', 1, [turn])])))).toEqual([
    'right',
    'right',
  ]);
  expect(JSON.stringify(bench.model.calls.map(({ body }) => body))).not.toContain('LATER');

  const unkeyed = await setOf([tauRun('b', null, [turn])]);
  await markTrace(unkeyed, 0, { writes: { 1: 'right' } });
  inTurn(calling(...tool_calls.slice(1).map(({ function: one }) => [one.name, one.arguments])));
  expect((await report(await play(unkeyed))).arms[0].right).toMatchObject({ k: 1, n: 1 });
});

test('a log with no system prompt, and with names that no provider takes, is played', async () => {
  const messages = [
    { role: 'user', content: 'Refund it.' },
    ...call('shop.get order', {}),
    ...call('shop.refund', {}),
  ];
  const { origin: baseUrl, model } = bench.model;
  inTurn(calling(['shop_get_order', {}]), calling(['shop_refund', {}]));
  const arm = { agent: { model: { ...model, provider: 'anthropic', baseUrl } } };
  const id = await play(await setOf([{ success: true, messages }]), [arm]);
  expect((await episodes(id))[0].decision).toMatchObject({
    verdict: 'right',
    reads: 1,
    calls: [{ tool: 'shop.refund' }],
  });
});

test('a test of a copy of a set keeps its traces in another browser', async () => {
  const first = await setOf(FAILURES);
  await markTrace(first, 1, { label: 'odd' });
  const marked = await exportText(first);
  await markTrace(first, 1, { label: 'known' });
  const [copy] = (await importContent(marked)).imported;
  inTurn();
  const id = await play(copy.id);
  const file = await exportText(id);
  await wipe();
  await importContent(file);
  expect([copy.id, await exportText(id, 'regression')]).toEqual([
    `${first}-2`,
    expect.stringContaining('"odd"'),
  ]);
});

test('a read is not answered with a result that a write has outdated', async () => {
  const traces = await setOf([tauRun('a', 1, [look('Open.'), refund('OR-100'), refund('OR-200')])]);
  const again = calling(['get_order', { order_id: 'OR-100' }]);
  inTurn(again, refunding('OR-100'), again);
  expect(await verdictsOf(await play(traces))).toEqual(['right', 'read']);
});

test("a case with no key is reported apart, until the user's label gives it one", async () => {
  const traces = await setOf([tauRun('a', null, [refund('OR-100'), refund('OR-200')])]);
  inTurn(refunding('OR-100'), 'No.');
  expect((await report(await play(traces))).arms[0]).toMatchObject({
    right: { n: 0 },
    sameAsLog: { k: 1, n: 2 },
  });
  await markTrace(traces, 0, { writes: { 1: 'wrong' } });
  inTurn(refunding('OR-100'), 'No.');
  expect((await report(await play(traces))).arms[0]).toMatchObject({
    right: { k: 1, n: 1 },
    sameAsLog: { k: 1, n: 1 },
  });
});

test('an arm gets its prompt, its playbook, the supplied tools, and the reason of a rule that it breaks', async () => {
  const traces = await setOf(FAILURES.slice(0, 1));
  const playbook = await createPlaybook(
    { title: 'Tips', entries: [{ id: 't', section: 'tips', text: 'Look twice.' }] },
    'Created',
  );
  const rule = {
    id: 'not-200',
    tool: 'refund_order',
    require: 'args.order_id != "OR-200"',
    message: 'That one is closed.',
  };
  const rules = { format: 'faultline-rules', version: 1, rules: [rule] };
  const tools = [
    { name: 'refund_order', description: 'Pays back.', input_schema: { type: 'object' } },
  ];
  inTurn(refunding('OR-200'), refunding('OR-100'));
  const id = await play(traces, [armOf('m', { prompt: 'Be brief.', playbook, rules })], { tools });

  const [first, second] = bench.model.calls;
  expect(first.system).toMatch(/^Be brief\.[^]*Look twice\./);
  expect(JSON.stringify(first.body.tools)).toContain('Pays back.');
  expect(second.heard.at(-1).text).toContain('That one is closed.');
  expect((await episodes(id))[0].decision).toMatchObject({ verdict: 'right', denials: 1 });
});

test('the verdict is paired, counts tasks, and names what was changed', async () => {
  const runsOf = (taskOf) =>
    Array.from({ length: 40 }, (_, index) => tauRun(taskOf(index), 1, [refund('OR-100')]));
  const cheap = {
    agent: {
      model: { ...bench.model.model, id: 'cheap', usdPerMillion: { input: 0.1, output: 0.2 } },
    },
  };
  const arms = [armOf('dear'), cheap, armOf('bad', { prompt: 'Guess.' })];
  bench.model.handle = (asked) =>
    asked.reply(refunding(asked.body.model === 'bad' ? 'OR-200' : 'OR-100'));

  const id = await play(await setOf(runsOf(String)), arms, { concurrency: 6 });
  const { finding, comparisons, disagreements } = await report(id);
  expect(comparisons.map(({ verdict }) => verdict)).toEqual(['as well', 'worse']);
  expect(finding).toMatch(
    /^"cheap", with the cheaper model, did as well as "dear", to within 10 points, at 0\.10× the cost/,
  );
  expect(disagreements).toHaveLength(40);
  expect((await exportText(id, 'csv')).trim().split('\n')).toHaveLength(121);

  const repeats = await report(
    await play(await setOf(runsOf(() => 'one')), arms.slice(0, 2), { concurrency: 6 }),
  );
  expect([repeats.comparisons[0].verdict, repeats.arms[0].right.low < 0.3]).toEqual([
    'cannot tell',
    true,
  ]);
});

test.each([
  [{ traces: 'traces-gone' }, /no traces/],
  [{ arms: [{ rules: 'rules-gone' }] }, /arms\[0\]\.rules: There are no rules/],
  [{ arms: [{ playbook: 'gone' }] }, /arms\[0\]\.playbook: There is no playbook/],
  [{ tools: 'nothing' }, /tools: Expected/],
])('%j is refused', async ({ arms = [{}], ...fields }, message) => {
  await expect(play(await setOf(FAILURES), [armOf('m', arms[0])], fields)).rejects.toThrow(message);
});

test('a set with no write that went through is refused', async () => {
  await expect(play(await setOf(FAILURES.slice(3)))).rejects.toThrow(/no decision to test/);
});
