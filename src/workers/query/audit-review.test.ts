import { expect, test } from 'vitest';
import { exportText, importContent, network, useBench, wipe } from '../../../test/lab';
import { call, user } from '../../../test/traces';
import { estimateReview, playReview } from './audit-review';
import { reportOfAny } from './queries';

const bench = useBench();

async function setUp() {
  const lines = ['B-100', 'B-200', 'B-300'].map((id) =>
    JSON.stringify({
      reward: 0,
      messages: [user(`Cancel ${id}.`), ...call('cancel_booking', { id }, 'ITS-RESULT')],
    }),
  );
  const [{ id }] = (await importContent(lines.join('\n'))).imported;
  bench.model.handle = (asked) =>
    asked.reply(
      JSON.stringify({
        reason: 'Because.',
        verdict: asked.user.includes('B-200') ? 'Wrong' : 'right',
      }),
    );
  const review = (options = {}) =>
    playReview(id, { model: bench.model.model, ...options }, { keys: {}, network });
  return { id, review };
}

test("a model's opinions are priced first, reported apart, paid for once and exported", async () => {
  const { id, review } = await setUp();
  const { model, calls } = bench.model;
  const { episodes, highUsd } = await estimateReview(id, { model });
  expect([episodes, calls.length]).toEqual([3, 0]);

  expect(await review()).toEqual({ answered: 3, unanswered: 0 });
  expect(calls.map((asked) => asked.user).join()).not.toContain('ITS-RESULT');
  const report = await reportOfAny(id);
  expect(report.review).toMatchObject({
    planned: 3,
    wrong: { k: 1, n: 3 },
    spentUsd: expect.closeTo(bench.model.billed(), 9),
  });
  expect(report.review.spentUsd).toBeLessThan(highUsd);
  expect(report.findings).toMatchObject([
    { trace: 1, flagged: false, doubted: false, opinion: { verdict: 'wrong' } },
  ]);

  const copy = await exportText(id);
  await wipe();
  await importContent(copy);
  expect(await review()).toEqual({ answered: 0, unanswered: 0 });
  expect([await reportOfAny(id), calls.length]).toEqual([report, 3]);
});

test('a review stops before its cap, and goes on when that is raised', async () => {
  const { review } = await setUp();
  expect(await review({ budgetUsd: 0.001 })).toMatchObject({ answered: 0, cause: 'budget' });
  expect(bench.model.calls).toEqual([]);
  expect(await review({ budgetUsd: 1 })).toMatchObject({ answered: 3 });
  const model = { ...bench.model.model, usdPerMillion: undefined };
  await expect(review({ model, budgetUsd: 1 })).rejects.toThrow('Price unknown');
});

test('a reply that cannot be read is no opinion, and is asked for again later', async () => {
  const { id, review } = await setUp();
  const answer = bench.model.handle;
  bench.model.handle = (asked) => asked.reply('Hard to say.');
  expect(await review()).toMatchObject({ answered: 0, unanswered: 3 });
  expect((await reportOfAny(id)).review.wrong.n).toBe(0);
  bench.model.handle = answer;
  expect(await review()).toMatchObject({ answered: 3 });
});
