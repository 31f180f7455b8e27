import { beforeEach, expect, test, vi } from 'vitest';
import { countRows, resume, run, useBench } from '../../../test/lab';
import { db } from '../../store/db';
import { deleteRun } from '../../store/runs';
import { cachedOverview } from './overview-cache';
import { overview } from './queries';

const bench = useBench();
const SMALL = { sc: [5], dd: [1], episodes: 2 };
beforeEach(() => vi.restoreAllMocks());

test('the overview of a run at rest is worked out once, and that of an active run every time', async () => {
  const done = await run(SMALL);
  const workOut = vi.fn(async () => ({ scored: workOut.mock.calls.length }));
  const scoredOf = async (one) => (await cachedOverview(one, workOut)).scored;
  const running = { ...done, status: 'running' };
  expect([await scoredOf(done), await scoredOf(done)]).toEqual([1, 1]);
  expect([await scoredOf(running), await scoredOf(running)]).toEqual([2, 3]);
});

test('it follows a run that goes on, and a target of its own', async () => {
  const { id } = await run(bench.model.spec({ budgetUsd: 0 }));
  expect((await overview(id)).scored).toBe(0);
  await resume(id, { budgetUsd: 10 });
  const usual = await overview(id);
  expect(usual.scored).toBe(1);
  expect((await overview(id, { target: 0.6 })).arms[0].operatingPoint.target).toBe(0.6);
  expect(await overview(id)).toEqual(usual);
});

test('a run opens on a full disk', async () => {
  const { id } = await run(SMALL);
  vi.spyOn(db.overviews, 'put').mockRejectedValue(new DOMException('', 'QuotaExceededError'));
  expect((await overview(id)).scored).toBe(2);
});

test('nothing is left of a deleted run, even one whose overview was being worked out', async () => {
  const [first, second] = [await run(SMALL), await run(SMALL)];
  await overview(first.id);
  await deleteRun(first);
  await cachedOverview(second, () => deleteRun(second));
  expect(await countRows()).toBe(0);
});
