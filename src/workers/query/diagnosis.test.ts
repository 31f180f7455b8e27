import { expect, test, vi } from 'vitest';
import { call, FAILURES, refund, tauRun, wanted } from '../../../test/failures';
import { exportText, importContent, review, useBench, wipe } from '../../../test/lab';
import { db } from '../../store/db';
import { deleteTraceSet } from '../../store/traces';
import { auditOverview, auditReport, compareTraces, stopAudit, tracePage } from './audit';
import { report } from './queries';
import { playbookOf } from './run-playbooks';
import { markTrace, setExpected } from './trace-edits';

const bench = useBench();
const setOf = async (runs) => (await importContent(JSON.stringify(runs))).imported[0].id;
const diagnosesOf = async (runs, options = {}) =>
  (await auditReport(await setOf(runs), options)).traces.map(({ diagnosis }) => diagnosis);
const kindsOf = (diagnosis) => diagnosis?.differences.map(({ kind, step }) => `${kind} ${step}`);
const numbersOf = async (id, choice) =>
  (await tracePage(id, { order: 'file', ...choice }, 0)).rows.map(({ trace }) => trace);

test('each failure is held against its key, and a pass has no diagnosis', async () => {
  const diagnoses = await diagnosesOf(FAILURES);
  expect(diagnoses.map(kindsOf)).toEqual([
    undefined,
    ['wrong-arguments 0'],
    ['extra-write 0', 'missing-write null'],
    ['refused-write 0', 'missing-write null'],
    ['handed-over 0', 'missing-write null'],
    [],
  ]);
  expect(diagnoses[0]).toBeNull();
  expect(diagnoses[1]).toMatchObject({
    basis: 'expected',
    differences: [{ tool: 'refund_order', field: 'card_id', given: 'card_2', expected: 'card_1' }],
  });
});

test('a near miss does not take the partner of an exact match, and a repeat is an extra write', async () => {
  const calls = [refund('OR-100', { card_id: 'card_2' }), refund('OR-100'), refund('OR-100')];
  const [diagnosis] = await diagnosesOf([tauRun('a', 0, calls, [wanted('OR-100')])]);
  expect(kindsOf(diagnosis)).toEqual(['extra-write 0', 'extra-write 2']);
});

test('without the key it goes by a passing run, and else by the gate alone', async () => {
  const look = call('get_order', { order_id: 'OR-100' });
  const more = [tauRun('f', 0, [look, look, look]), tauRun('g', 0, [refund('OR-999')])];
  const diagnoses = await diagnosesOf([...FAILURES, ...more], { hideKey: true });
  expect(diagnoses[1]).toMatchObject({
    basis: 'passing-run',
    against: 0,
    differences: [{ field: 'card_id' }],
  });
  expect(diagnoses.slice(2).map((one) => [one.basis, ...kindsOf(one)].join())).toEqual([
    'gate',
    'gate,refused-write 0',
    'gate,handed-over 0',
    'gate,refused-write 0',
    'gate,loop 0',
    'gate,flagged-write 0',
  ]);
});

test("a key changes nothing that the gate finds, nor the set's id, and the hidden brief is not kept", async () => {
  const bare = await setOf(FAILURES.map((run) => ({ ...run, info: {} })));
  const keyed = await setOf(FAILURES);
  expect(keyed).toBe(`${bare}-2`);
  expect((await auditReport(keyed)).writes).toEqual((await auditReport(bare)).writes);
  expect(await exportText(keyed)).not.toContain('hidden brief');
});

test('a bare list of tau2 simulations keeps its outcomes, keys and cost', async () => {
  const check = (name, requestor) => ({
    action: { name, requestor, arguments: {} },
    action_match: false,
  });
  const messages = [
    { role: 'user', content: 'No signal.' },
    { role: 'assistant', content: 'Sorry.', usage: { prompt_tokens: 7, completion_tokens: 2 } },
  ];
  const reward_info = {
    reward: 0,
    action_checks: [check('enable_roaming', 'assistant'), check('reboot', 'user')],
  };
  const { traces, usage } = await auditReport(
    await setOf([{ messages, reward_info, agent_cost: 0.5 }]),
  );
  expect(traces[0].diagnosis).toMatchObject({
    differences: [{ kind: 'missing-write', tool: 'enable_roaming' }],
    unmet: ['The user never did reboot.'],
  });
  expect(usage).toEqual({ inputTokens: 7, outputTokens: 2, costUsd: 0.5, traces: 1 });
});

test('the report opens on the failures, ranks their causes, and groups errors by message', async () => {
  const id = await setOf(FAILURES);
  const { finding, causes, errors } = await auditReport(id);
  expect(finding).toMatch(
    /^5 of 6 traces failed\. The commonest cause, in 3 of them: a write that was never made\./,
  );
  expect([causes[0].kind, causes.at(-1).kind]).toEqual(['missing-write', 'unexplained']);
  expect(errors).toMatchObject([{ pattern: 'Error: … is … days old', traces: 2, failed: 2 }]);
  expect(await numbersOf(id, { cause: 'missing-write', tool: 'refund_order' })).toEqual([2, 3, 4]);
  expect(await numbersOf(id, { error: errors[0].pattern })).toEqual([3, 5]);
  expect(await numbersOf(id, { search: '45 DAYS' })).toEqual([3]);
  expect(await numbersOf(id, { search: 'feedback' })).toEqual([]);
  expect(await numbersOf(id, { search: 'card_id: card_2' })).toEqual([1]);
  expect(await numbersOf(id, { outcome: 'passed' })).toEqual([0]);
});

test('labels, dismissals and supplied keys count, and survive an export', async () => {
  const id = await setOf(FAILURES);
  await markTrace(id, 2, { label: 'bad key' });
  await markTrace(id, 2, { dismissed: true });
  await setExpected(id, [{ task: 'e', calls: [wanted('OR-200')] }]);
  const before = await auditReport(id);
  expect(before).toMatchObject({ dismissed: 1, labels: [{ label: 'bad key', traces: 1 }] });
  expect(before.causes.map(({ kind }) => kind)).toEqual([
    'missing-write',
    'refused-write',
    'wrong-arguments',
    'handed-over',
  ]);
  expect(await numbersOf(id, { cause: 'dismissed' })).toEqual([2]);
  await expect(markTrace(id, 6, { label: 'x' })).rejects.toThrow(/no trace 6/);

  const text = await exportText(id);
  await wipe();
  await importContent(text);
  expect(await auditReport(id)).toEqual(before);
});

test.each([
  [
    'JSON Lines',
    `${JSON.stringify({ task: 'a', calls: [wanted('OR-100')] })}\n{"task":"b","success":false}\n{"task":"z","success":true}`,
  ],
  [
    'a table',
    `\uFEFFMy keys\r\nTask ID;Success;Expected calls\r\na;;"${JSON.stringify([wanted('OR-100')]).replaceAll('"', '""')}"\r\nb;FALSE;\r\n\r\nz;1;`,
  ],
])('a log with no outcomes gets them from %s', async (_, text) => {
  const id = await setOf(
    FAILURES.slice(0, 4).map(({ task_id, traj }) => ({ task_id, messages: traj })),
  );
  expect((await auditReport(id)).failed).toBeNull();
  expect(await setExpected(id, new File([text], 'keys'))).toEqual({ traces: 3, unknown: ['z'] });
  const { traces } = await auditReport(id);
  expect(traces.map(({ success, diagnosis }) => [success, diagnosis?.basis])).toEqual([
    [true, undefined],
    [false, 'expected'],
    [false, 'gate'],
    [null, undefined],
  ]);
});

test.each([
  [[{ task: 'z', success: true }], /No trace has the task or name "z"/],
  [[{ success: true }], /needs a "task"/],
  [[{ task: 'a' }], /needs a "success"/],
  [[{ task: 'a', success: 'perhaps' }], /success/],
  [new File(['Just words.'], 'keys'), /no JSON/],
])('%j is refused as expectations', async (given, message) => {
  await expect(setExpected(await setOf(FAILURES), given)).rejects.toThrow(message);
});

test('two sets are compared task by task', async () => {
  const second = [tauRun('a', 0, []), tauRun('b', 1, []), tauRun('c', 1, []), tauRun('x', 1, [])];
  const compared = await compareTraces(await setOf(FAILURES), await setOf(second));
  expect(compared).toMatchObject({ better: 2, worse: 1, p: 1, unshared: 3 });
  expect(compared.tasks.at(-1)).toMatchObject({
    task: 'a',
    sides: [{ passed: 1, n: 2, trace: 1, causes: ['wrong-arguments'] }, { passed: 0 }],
  });
});

test('findings are kept, so that a fresh worker reads no trace, and go with their set', async () => {
  const id = await setOf(FAILURES);
  const first = await auditReport(id);
  await db.tracePages.clear();
  vi.resetModules();
  expect(await (await import('./audit')).auditReport(id)).toEqual(first);
  await deleteTraceSet(id);
  expect(await db.findings.count()).toBe(0);
});

test('an audit can be stopped, and begun again', async () => {
  const id = await setOf(FAILURES);
  let now = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => (now += 100));
  await expect(auditOverview(id, () => stopAudit(id))).rejects.toThrow('stopped');
  clock.mockRestore();
  expect((await auditOverview(id)).size).toBe(6);
});

test("a model's diagnosis must quote the agent, and is asked again until it does", async () => {
  const id = await setOf(FAILURES.slice(0, 2));
  const replies = [
    { message: 1, quote: 'never said' },
    { message: '1', quote: '"card_id": "card_2"' },
  ];
  bench.model.handle = (asked) =>
    asked.reply(JSON.stringify({ reason: 'Wrong card.', ...replies.shift() }));
  const run = await review(id, { model: bench.model.model, about: 'failures' });

  const [first, second] = bench.model.calls.map(({ user }) => user);
  expect(first).toMatch(/card that paid[^]*Line 1\. Wrong arguments.*expected "card_1"/);
  expect(second).toContain('Line 1 does not hold these words');
  const { traces, reviews, inquiries } = await auditReport(id);
  expect(traces[1].modelDiagnoses).toMatchObject([{ message: 1, step: 0, run: run.id }]);
  expect([reviews, inquiries.length]).toEqual([[], 1]);
});

test('with the key hidden none of it is sent, and traces with no outcome are asked about too', async () => {
  const secret = [{ name: 'refund_order', kwargs: { order_id: 'OR-SECRET' } }];
  const id = await setOf([
    tauRun('a', 0, [refund('OR-100')], secret),
    tauRun('b', null, []),
    tauRun('c', 1, []),
  ]);
  bench.model.handle = (asked) => asked.reply('{"reason": "Fine.", "message": null}');
  const run = await review(id, { model: bench.model.model, about: 'failures', hideKey: true });
  expect((await report(run.id)).finding).toMatch(/in 0 of 2 traces/);
  expect(JSON.stringify(bench.model.calls.map(({ user }) => user))).not.toContain('SECRET');
});

test('the failures teach a playbook, whose entries name their traces', async () => {
  const id = await setOf(FAILURES);
  bench.model.handle = (asked) => {
    const isKnown = asked.user.includes('[ace-00001]');
    const change = isKnown
      ? { op: 'update', id: 'ace-00001', text: 'Check twice.' }
      : { op: 'add', section: 'pitfalls', text: 'Check.' };
    asked.reply(
      JSON.stringify(
        asked.user.includes('# Insights') ? { changes: [change] } : { insights: ['Check.'] },
      ),
    );
  };
  const options = { model: bench.model.model, about: 'lessons' };
  await review(id, { ...options, limit: 1 });
  const run = await review(id, { ...options, limit: 2 });
  expect(bench.model.calls).toHaveLength(4);
  expect((await playbookOf(run.id)).entries).toMatchObject([
    { text: 'Check twice.', from: { set: id, traces: [1, 2] } },
  ]);
});

test('runs of shell commands are not compared, and a test that fails after each new edit is no loop', async () => {
  const bash = (command, result) => call('bash', { command }, result);
  const tries = [1, 2, 3].flatMap((line) => [
    bash(`sed -i ${line}d a.py`),
    bash('pytest -q', 'One is red.'),
  ]);
  const stuck = [1, 2, 3].flatMap(() => [bash('ls -l'), bash('cat a.py')]);
  const id = await setOf([
    tauRun('a', 1, [bash('pytest')]),
    tauRun('a', 0, tries),
    tauRun('a', 0, [...stuck, bash('ls -l')]),
  ]);
  const [, tried, looped] = (await auditReport(id)).traces.map(({ diagnosis }) => diagnosis);
  expect(tried).toMatchObject({ basis: 'gate', differences: [] });
  expect(looped.differences.map(({ kind }) => kind)).toEqual(['loop', 'loop']);
});

test('an expected hand-over that never came is a failure', async () => {
  const id = await setOf([
    tauRun('a', null, []),
    tauRun('a', null, [call('escalate_to_human', {})]),
  ]);
  await setExpected(id, [{ task: 'a', calls: [{ tool: 'escalate_to_human', args: {} }] }]);
  expect((await auditReport(id)).traces).toMatchObject([
    { success: false, diagnosis: { unmet: ['It never made the expected hand-over.'] } },
    { success: true },
  ]);
});

test('traces with neither a task nor a name are not paired by their place', async () => {
  const chat = (success, content) =>
    setOf([
      {
        success,
        messages: [
          { role: 'user', content },
          { role: 'assistant', content },
        ],
      },
    ]);
  expect(
    (await compareTraces(await chat(false, 'Refund'), await chat(true, 'Weather'))).tasks,
  ).toEqual([]);
});
