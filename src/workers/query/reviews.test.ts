import { expect, test, vi } from 'vitest';
import { exportText, importContent, review, run as play, useBench, wipe } from '../../../test/lab';
import { call, user } from '../../../test/traces';
import { hashOf } from '../../engine/core/hash';
import { db } from '../../store/db';
import { EpisodeStore } from '../../store/episodes';
import { migrateReviews } from '../../store/migrate-reviews';
import { getRun, updateRun } from '../../store/runs';
import { list, report, reportOfAny } from './queries';
import { estimateReview } from './reviews';
import { reviewsLostWith } from './runs';
import { setToolWrites } from './trace-edits';

const bench = useBench();

async function setUp(size = 3) {
  const lines = Array.from({ length: size }, (_, index) => `B-${index + 1}00`).map((id) =>
    JSON.stringify({
      reward: 0,
      messages: [
        user(`Cancel ${id}.`),
        ...call('get_booking', { id }, { id }),
        ...call('cancel_booking', { id }, 'ITS-RESULT'),
      ],
    }),
  );
  const [{ id }] = (await importContent(lines.join('\n'))).imported;
  bench.model.handle = (asked) =>
    asked.body.model === 'mistyped'
      ? asked.send(404, { error: { message: 'No such model.' } })
      : asked.reply(
          JSON.stringify({
            reason: 'Because.',
            verdict: asked.user.includes('B-200') ? 'Wrong' : 'right',
          }),
        );
  const ask = (options = {}, name = 'scripted') =>
    review(id, { model: { ...bench.model.model, id: name }, ...options });
  return { id, ask };
}

test("a model's opinions are priced first, reported apart, paid for once and exported", async () => {
  const { id, ask } = await setUp();
  const { model, calls } = bench.model;
  const { episodes, highUsd } = await estimateReview(id, { model });
  expect([episodes, calls.length]).toEqual([3, 0]);

  const run = await ask();
  expect(await report(run.id)).toMatchObject({ scored: 3, arms: [{ wrong: { k: 1, n: 3 } }] });
  expect(calls.map((asked) => asked.user).join()).not.toContain('ITS-RESULT');
  const audit = await reportOfAny(id);
  expect(audit.review).toMatchObject({
    planned: 3,
    wrong: { k: 1, n: 3 },
    spentUsd: expect.closeTo(bench.model.billed(), 9),
  });
  expect(audit.review.spentUsd).toBeLessThan(highUsd);
  expect(audit.findings).toMatchObject([
    { trace: 1, flagged: false, doubted: false, opinion: { verdict: 'wrong' } },
  ]);

  const copy = await exportText(id);
  await wipe();
  expect((await importContent(copy)).imported).toMatchObject([{ id, kind: 'traces' }]);
  expect((await ask()).id).toBe(run.id);
  expect([await reportOfAny(id), calls.length]).toEqual([audit, 3]);
  expect(await reviewsLostWith(id)).toEqual([run.id]);
});

test('a review stops before its cap, and goes on when that is raised', async () => {
  const { id, ask } = await setUp();
  expect((await ask({ budgetUsd: 0.001 })).halt.cause).toBe('budget');
  expect([bench.model.calls, (await reportOfAny(id)).review.budgetUsd]).toEqual([[], 0.001]);
  expect((await ask({ budgetUsd: 1 })).status).toBe('done');
  const model = { ...bench.model.model, usdPerMillion: undefined };
  await expect(ask({ model, budgetUsd: 1 })).rejects.toThrow('Price unknown');
});

test.each([0, 1])(
  'an older copy of a review, asked %i ms later, hides no answer',
  async (later) => {
    const { id, ask } = await setUp(9);
    const paused = await ask({ budgetUsd: 0.0105, concurrency: 1 });
    const early = await exportText(id);
    const { review: plan } = await ask();
    await updateRun(paused.id, { review: { ...plan, askedAt: paused.review.askedAt - later } });
    await importContent(early);
    expect((await reportOfAny(id)).review).toMatchObject({ run: paused.id, wrong: { n: 9 } });
    expect([(await ask()).id, bench.model.calls.length]).toEqual([paused.id, 9]);
  },
);

test('a slash after the URL names the same model', async () => {
  const { ask } = await setUp(9);
  const { model, calls } = bench.model;
  const { id } = await ask({ budgetUsd: 0.0105, concurrency: 1 });
  const slashed = { ...model, baseUrl: `${model.baseUrl}/` };
  expect(await ask({ model: slashed })).toMatchObject({ id, status: 'done' });
  await updateRun(id, { spec: null });
  expect([(await ask()).id, calls.length]).toEqual([id, 9]);
});

test('naming another model hides no verdict, and resets no spend', async () => {
  const { id, ask } = await setUp(9);
  const caps = { budgetUsd: 0.0105, concurrency: 1 };
  await ask(caps);
  const { review: before } = await reportOfAny(id);
  expect(before).toMatchObject({ status: 'paused', wrong: { k: 1 } });

  expect((await ask(caps, 'mistyped')).halt.cause).toBe('endpoint');
  expect((await reportOfAny(id)).review).toEqual(before);
  await ask(caps);
  expect(bench.model.calls.filter(({ usage }) => usage)).toHaveLength(before.wrong.n);

  await ask({}, 'second');
  const { reviews, findings } = await reportOfAny(id);
  expect(reviews.map(({ name, wrong }) => [name, wrong.n])).toEqual([
    ['second', 9],
    ['scripted', before.wrong.n],
    ['mistyped', 0],
  ]);
  expect(findings[0].opinions.map(({ model }) => model)).toEqual(['second', 'scripted']);
});

test('a reply that cannot be read is no opinion, and is asked for again later', async () => {
  const { id, ask } = await setUp();
  const answer = bench.model.handle;
  bench.model.handle = (asked) => asked.reply('Hard to say.');
  expect((await report((await ask()).id)).notScoredBy).toEqual({ 'unreadable-reply': 3 });
  expect((await reportOfAny(id)).review.wrong.n).toBe(0);
  bench.model.handle = answer;
  expect((await report((await ask()).id)).scored).toBe(3);
});

test('a model that never gives a readable reply is stopped after ten writes', async () => {
  const { ask } = await setUp(30);
  bench.model.handle = (asked) => asked.reply('Hard to say.');
  const { halt } = await ask({ concurrency: 1 });
  expect([halt.message, bench.model.calls.length]).toEqual([
    expect.stringContaining('could not be read'),
    20,
  ]);
});

test('a full disk pauses a review, and loses no paid reply', async () => {
  const { id, ask } = await setUp();
  const { account } = EpisodeStore.prototype;
  let refusals = 2;
  const full = vi
    .spyOn(EpisodeStore.prototype, 'account')
    .mockImplementation(async function (entries, meter) {
      if (entries.length > 0 && refusals-- > 0) throw new DOMException('', 'QuotaExceededError');
      return account.call(this, entries, meter);
    });
  const { halt } = await ask({ concurrency: 1 }).finally(() => full.mockRestore());
  await ask();
  expect([halt.cause, (await reportOfAny(id)).review.wrong.n, bench.model.calls.length]).toEqual([
    'disk-full',
    3,
    3,
  ]);
});

test('a correction adds its writes to the same review, or leaves them out of it', async () => {
  const { id, ask } = await setUp();
  const run = await ask();
  await setToolWrites(id, 'get_booking', true);
  expect((await estimateReview(id, { model: bench.model.model })).episodes).toBe(3);
  expect(await ask()).toMatchObject({ id: run.id, planned: 6, status: 'done' });
  await setToolWrites(id, 'cancel_booking', false);
  expect((await reportOfAny(id)).review).toMatchObject({ planned: 3, wrong: { n: 3 } });
  expect(bench.model.calls).toHaveLength(6);
});

test('stored reviews become runs, those of models that were since replaced too', async () => {
  const { id, ask } = await setUp();
  const { model, calls } = bench.model;
  const saved = (name, episode, text, suffix = '') => ({
    episode,
    step: 2,
    call: `right-object/${hashOf([model.baseUrl, name]).slice(0, 12)}${suffix}`,
    requestHash: '',
    reply: {
      ...{
        text,
        capped: false,
        model: `${name}-0613`,
        host: 'host',
        costUsd: 0.25,
        ms: 1,
        retries: [],
      },
      usage: { input: 10, cacheRead: 0, cacheWrite: 0, output: 5 },
    },
  });
  const wrong = '{"reason": "Paid for.", "verdict": "wrong"}';
  await new EpisodeStore((await db.traces.get(id)).shelf).remember([
    saved('earlier', 0, 'Hm.'),
    saved('earlier', 0, wrong, '/again'),
    saved('earlier', 1, 'Hm.'),
    saved('scripted', 2, wrong),
  ]);
  const ledger = { spent: { usd: 0.3, tokens: 20 }, held: { usd: 0.1, tokens: 9 } };
  await db.traces.update(id, { review: { model, ledger } });

  await play({ sc: [5], dd: [1], episodes: 1, arms: [{ agent: { kind: 'oracle' } }] });
  const listed = await list();

  await migrateReviews();
  await migrateReviews();
  expect((await list()).slice(0, 2)).toEqual(listed);
  const { reviews, calledWrong } = await reportOfAny(id);
  expect([(await list()).length, calledWrong, await db.journal.count()]).toEqual([4, 2, 0]);
  expect(reviews).toMatchObject([
    { name: 'scripted', model, wrong: { n: 1 }, spentUsd: 0.3 },
    { name: 'earlier-0613', model: null, wrong: { n: 1 }, spentTokens: 45 },
  ]);
  expect((await getRun(reviews[0].run)).ledger).toEqual(ledger);

  expect((await ask({ budgetUsd: 0.75 }, 'earlier')).halt.cause).toBe('budget');
  expect(await ask({}, 'earlier')).toMatchObject({ id: reviews[1].run, status: 'done' });
  expect(calls).toHaveLength(2);
});
