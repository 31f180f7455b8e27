import { expect, test, vi } from 'vitest';
import { network, resume, run, useBench } from '../../../test/lab';
import { db } from '../../store/db';
import { getRun, updateRun } from '../../store/runs';
import { episode, episodes, report } from '../../workers/query/queries';
import { Random } from '../core/random';

const bench = useBench();

const FAULTS = {
  rateLimit: (call) => call.send(429, { error: { message: 'Slow down.' } }),
  outage: (call) => call.send(503, 'Bad gateway', { 'content-type': 'text/plain' }),
  errorIn200: (call) => call.send(200, { error: { code: 429, message: 'busy' } }),
  html: (call) => call.send(200, '<html>', { 'content-type': 'text/html' }),
  stall: ({ response }) =>
    response.writeHead(200, { 'content-type': 'application/json' }).write('{"a":'),
  drop: ({ response }) => response.destroy(),
  empty: (call) => call.reply(''),
  refusal: (call) => call.reply('', { finish: 'content_filter' }),
  truncation: (call) => call.reply('{}', { usage: { prompt_tokens: 256, completion_tokens: 1 } }),
};

/** Makes the server fail its next calls in these ways. */
function failWith(...faults) {
  bench.model.handle = (call) => (faults.shift() ?? ((plain) => plain.reply()))(call);
}

test('with 30% of calls meeting mixed faults, the report is the fault-free one once retried', async () => {
  const { model } = bench;
  const spec = model.spec({ sc: [5, 10], dd: [1, 2], episodes: 2, maxSteps: 6, concurrency: 8 });
  const withoutCost = ({ spentUsd, spentTokens, recommendation, ...rest }) => ({
    ...rest,
    recommendation: recommendation.replace(/ and [\d.]+ s /, ' '),
  });
  const clean = await report((await run(spec)).id);
  expect(clean.arms[0].successes).toBeGreaterThan(0);
  expect(clean.arms[0].successes).toBeLessThan(8);

  const random = Random.seeded('faults');
  const met = new Set();
  model.handle = (call) => {
    if (random.fraction() >= 0.3) return call.reply();
    const name = random.choice(Object.keys(FAULTS));
    met.add(name);
    FAULTS[name](call);
  };
  const { id } = await run(spec);
  expect((await report(id)).notScored).toBeGreaterThan(0);
  for (let round = 0; round < 30 && (await report(id)).scored < 8; round++)
    await resume(id, { retry: 'all' });

  expect(met.size).toBe(Object.keys(FAULTS).length);
  expect(withoutCost(await report(id))).toEqual(withoutCost(clean));
});

test.each([
  ['outage', 'provider-error', 5],
  ['empty', 'empty-reply', 3],
  ['refusal', 'refusal', 1],
  ['truncation', 'prompt-shortened', 1],
])(
  'a lasting %s leaves the episode not scored as %s, after %i tries',
  async (fault, cause, tries) => {
    bench.model.handle = FAULTS[fault];
    const { id, status } = await run(bench.model.spec());
    expect([status, bench.model.calls.length]).toEqual(['done', tries]);
    expect(await report(id)).toMatchObject({
      notScoredBy: { [cause]: 1 },
      arms: [{ cells: [{ n: 0 }] }],
    });
  },
);

test('a resume leaves faulted episodes be, and a retry can take just one', async () => {
  failWith(FAULTS.refusal, FAULTS.refusal);
  const { id } = await run(bench.model.spec({ episodes: 3, concurrency: 1 }));
  const statuses = async () => (await episodes(id)).map(({ outcome }) => outcome.status);
  await resume(id);
  expect(await statuses()).toEqual(['not-scored', 'not-scored', 'success']);
  await resume(id, { retry: [1] });
  expect(await statuses()).toEqual(['not-scored', 'success', 'success']);
});

test('backoff doubles with jitter, and waits longer when the server asks', async () => {
  const waits = [];
  const sleep = (ms, signal) =>
    ms >= 15_000 ? network.clock.sleep(ms, signal) : void waits.push(ms);
  failWith(FAULTS.outage, FAULTS.outage, FAULTS.outage, (call) =>
    call.send(429, {}, { 'retry-after': '7' }),
  );
  await run(bench.model.spec(), { network: { ...network, clock: { ...network.clock, sleep } } });

  const shares = waits.slice(0, 3).map((ms, tries) => ms / (500 * 2 ** tries));
  expect(shares.every((share) => share >= 0.5 && share < 1)).toBe(true);
  expect(new Set(shares).size).toBe(3);
  expect(waits[3]).toBe(7000);
});

test('fault 6, a resume that fails at once hides no finished work', async () => {
  const { model } = bench;
  const badKey = (call) => call.send(401, { error: { message: 'No.' } });
  model.handle = (call) => (model.calls.length > 24 ? badKey(call) : call.reply());
  const { id } = await run(model.spec({ episodes: 10, maxSteps: 1, concurrency: 1 }));
  expect((await resume(id)).halt.cause).toBe('key');
  expect((await report(id)).scored).toBe(8);

  model.calls.length = 0;
  await resume(id);
  expect([(await report(id)).scored, model.calls.length]).toEqual([10, 6]);
});

test('fault 7, a run killed after its last episode ends with no calls and a full result', async () => {
  const { id } = await run(bench.model.spec({ episodes: 2 }));
  const [before, calls] = [await report(id), bench.model.calls.length];
  await updateRun(id, { status: 'running' });
  expect((await resume(id)).status).toBe('done');
  expect([await report(id), bench.model.calls.length]).toEqual([before, calls]);
});

test('fault 8, each repeat of a prompt gets its own answer', async () => {
  const { model } = bench;
  const answers = ['A', 'B', 'C'];
  model.handle = (call) =>
    call.reply(
      call.user.includes('"next_action"') ? `{"next_action":"${answers.shift()}"}` : undefined,
    );
  const { id } = await run(model.spec({ repeats: 3, maxSteps: 1, concurrency: 1 }));
  const played = await Promise.all([0, 1, 2].map((number) => episode(id, number)));
  expect(played.map(({ events }) => events.find(({ type }) => type === 'act').action)).toEqual([
    'A',
    'B',
    'C',
  ]);
  expect(
    new Set(
      model.calls.filter(({ user }) => user.includes('"next_action"')).map(({ user }) => user),
    ).size,
  ).toBe(1);
});

test.each([
  ['fault 9, a stalled body times out and frees its slot', 'stall', 'stalled'],
  ['fault 11, an error inside a 200 is retried and is no move', 'errorIn200', 'busy'],
])('%s', async (_, fault, words) => {
  failWith(FAULTS[fault]);
  const { summary, events } = await episode(
    (await run(bench.model.spec({ concurrency: 1 }))).id,
    0,
  );
  expect(summary).toMatchObject({
    outcome: { status: 'success' },
    validity: 1,
    calls: { unreadable: 0 },
  });
  expect(events[1].reply.retries).toEqual([expect.stringContaining(words)]);
});

test('fault 10, a spent quota pauses the run after one attempt, with the reason', async () => {
  bench.model.handle = (call) =>
    call.send(429, { error: { type: 'insufficient_quota', code: 'credit_balance_exhausted' } });
  const { status, halt } = await run(bench.model.spec({ episodes: 5, concurrency: 1 }));
  expect([status, halt.cause, bench.model.calls.length]).toEqual(['paused', 'billing', 1]);
  expect(halt.message).toContain('Add credit');
});

test('an endpoint that never answers pauses the run instead of spoiling every episode', async () => {
  bench.model.handle = FAULTS.drop;
  const { halt } = await run(bench.model.spec({ episodes: 20, concurrency: 1 }));
  expect([halt.cause, bench.model.calls.length]).toEqual(['endpoint', 5]);
});

test('a saved reply to another prompt pauses the run, until unfinished episodes are restarted', async () => {
  const { id } = await run(bench.model.spec({ budgetUsd: 0.015 }));
  expect(
    await db.journal.toCollection().modify({ requestHash: 'of another version' }),
  ).toBeGreaterThan(0);
  const calls = bench.model.calls.length;

  expect((await resume(id, { budgetUsd: 1 })).halt.cause).toBe('journal-mismatch');
  expect(bench.model.calls).toHaveLength(calls);
  await resume(id, { restartUnfinished: true });
  expect([(await getRun(id)).status, (await report(id)).scored]).toEqual(['done', 1]);
});

test('an endpoint that is down uses up none of the cap', async () => {
  const spec = bench.model.spec({ episodes: 8, budgetUsd: 0.05 });
  bench.model.close();
  const { halt, ledger } = await run(spec);
  expect([halt.cause, ledger.held.usd]).toEqual(['endpoint', 0]);
});

test('a run in which every episode is lost pauses after ten', async () => {
  bench.model.handle = FAULTS.truncation;
  const { halt } = await run(bench.model.spec({ episodes: 30, concurrency: 1 }));
  expect([halt.message, bench.model.calls.length]).toEqual([
    expect.stringContaining('context size'),
    10,
  ]);
});

test('a run does not mix versions of its prompts or its world unnoticed', async () => {
  const { id, versions } = await run(bench.model.spec({ budgetUsd: 0 }));
  await updateRun(id, { versions: { ...versions, world: 0 } });
  expect((await resume(id, { budgetUsd: null })).halt.message).toContain(
    'another version of its world',
  );

  await updateRun(id, { versions: { ...versions, app: '0.0.1', prompts: { plan: 'old' } } });
  expect([(await resume(id)).halt.cause, bench.model.calls]).toEqual(['journal-mismatch', []]);
  const accepted = await resume(id, { restartUnfinished: true });
  expect(accepted).toMatchObject({
    status: 'done',
    versions: { prompts: { ...versions.prompts, 'plan@0.0.1': 'old' } },
  });
});

test('a write that a full disk refuses pauses the run', async () => {
  const onRunner = () =>
    vi
      .spyOn(db.Table.prototype, 'bulkPut')
      .mockRejectedValueOnce(new DOMException('', 'QuotaExceededError'));
  const paused = await run(bench.model.spec({ episodes: 4 }), { onRunner }).finally(() =>
    vi.restoreAllMocks(),
  );
  expect(paused.halt.cause).toBe('disk-full');
  expect((await resume(paused.id)).status).toBe('done');
});
