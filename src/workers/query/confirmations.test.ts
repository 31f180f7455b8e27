import { expect, test } from 'vitest';
import { exportText, importContent, resume, run, useBench, wipe } from '../../../test/lab';
import { findingLines } from '../../cli/wording';
import { mergeConfirmations } from '../../engine/run/schema/merge-confirmations';
import { judgeConfirmation } from '../../engine/studies/collapse/analysis/confirmations';
import { db } from '../../store/db';
import { updateRun } from '../../store/runs';
import { verdictsByRun } from './confirmations';
import { backup } from './exporting';
import { overview, report } from './queries';
import { add, draftConfirmation, remove } from './runs';

useBench();
globalThis.navigator ??= {};
navigator.locks ??= { request: (_, work) => work() };

const GRID = { sc: [5, 10, 15, 20, 40], dd: [2], episodes: 15 };
const pointOf = async (id, options) => (await report(id, options)).arms[0].operatingPoint;

/** With `isLost`, the agent has changed since the run, and wins nothing. */
async function confirmed(id, isLost = false, options = {}) {
  const draft = await draftConfirmation(id, options);
  if (isLost) draft.spec.arms = [{ ...draft.spec.arms[0], agent: { kind: 'idle' } }];
  await add(draft);
  await resume(draft.id);
  return draft;
}

test('a load that fails its confirmation is withdrawn from all advice, at any target that it missed', async () => {
  const { id } = await run(GRID);
  const { sc } = (await overview(id)).arms[0].operatingPoint.load;
  const test = await confirmed(id, true);

  const warning = `${sc} things to track with 2 conditions at once: 0 of 29 fresh episodes`;
  for (const target of [undefined, 0.8]) {
    const { recommendation, arms } = await overview(id, { target });
    const { load, safeSizes, withdrawn } = arms[0].operatingPoint;
    expect(Math.max(load?.sc ?? 0, ...safeSizes.map((size) => size.sc))).toBeLessThan(sc);
    expect(load?.standing ?? 'guess').toBe('guess');
    expect(withdrawn).toMatchObject([{ run: test.id, verdict: 'refuted', confirmed: false }]);
    for (const text of [recommendation, arms[0].finding])
      expect(text).toMatch(new RegExp(`^Do not rely on [^.]*${warning}`));
    expect(arms[0].finding).toContain('In this run alone, success falls to half');
    expect(recommendation).not.toContain(`up to ${sc} things`);
  }
  expect(findingLines(await report(id), [{ n: 0 }]).join()).toContain('This load is withdrawn');
  expect((await report(test.id)).recommendation).toMatch(/^Not confirmed/);
});

test('a run that won everything stops vouching for a load that fails its confirmation', async () => {
  const { id } = await run({ ...GRID, sc: [5, 10], arms: [{ agent: { kind: 'oracle' } }] });
  expect((await overview(id)).arms[0].noCliff).toMatchObject({ sc: 10 });
  await confirmed(id, true);

  expect((await overview(id)).arms[0]).toMatchObject({
    noCliff: null,
    finding: expect.stringMatching(
      /^Do not rely on 10 things.* In this run alone, 30 of 30 episodes succeeded\.$/,
    ),
  });
});

test('a verdict and its seeds outlive deletion, an export and a backup', async () => {
  const { id } = await run(GRID);
  const untested = await exportText(id);
  const test = await confirmed(id, true);
  const point = await pointOf(id);
  const [exported, whole] = [await exportText(id), await backup()];
  expect((await importContent(exported)).imported).toMatchObject([{ id, isNew: false }]);
  await remove(test.id);
  expect(await pointOf(id)).toEqual(point);

  for (const files of [[exported], [whole], [untested, exported], [exported, untested]]) {
    await wipe();
    for (const file of files) await importContent(file);
    expect(await pointOf(id)).toEqual(point);
    expect((await db.runs.toArray()).filter(({ confirms }) => !confirms)).toHaveLength(1);
  }
});

test('a pass is overturned by a failure at its load, in its own report and export too', async () => {
  const { id } = await run(GRID);
  const passed = await confirmed(id);
  expect([...(await verdictsByRun())]).toEqual([[passed.id, 'confirmed']]);
  const failed = await confirmed(id, true, { sc: passed.spec.sc[0] });
  expect(Object.fromEntries(await verdictsByRun())).toEqual({
    [id]: 'withdrawn',
    [passed.id]: 'overturned',
    [failed.id]: 'refuted',
  });
  expect((await report(id)).arms[0].confirmations[0]).toMatchObject({ confirmed: false });

  await remove(id);
  await remove(failed.id);
  expect([...(await verdictsByRun())]).toEqual([[passed.id, 'overturned']]);
  const exported = await exportText(passed.id);
  await wipe();
  await importContent(exported);
  const { recommendation, arms } = await report(passed.id);
  expect(recommendation).toMatch(/^No longer confirmed/);
  expect(arms[0].finding).toMatch(/^Do not rely on/);
});

test('a verdict holds for every copy of the run', async () => {
  const { id } = await run(GRID);
  const finished = await exportText(id);
  await updateRun(id, { status: 'paused' });
  await db.episodes.limit(1).delete();
  const earlier = await exportText(id);
  await wipe();
  await importContent(earlier);
  const [copy] = (await importContent(finished)).imported;
  expect(copy.id).not.toBe(id);

  await confirmed(copy.id, true);
  expect((await pointOf(id)).withdrawn).toHaveLength(1);
  await remove((await confirmed(id, true, { sc: 5 })).id);
  expect((await pointOf(copy.id)).withdrawn).toHaveLength(2);
  await remove(copy.id);
  expect((await pointOf(id)).withdrawn).toHaveLength(2);
  expect((await pointOf((await run(GRID)).id)).withdrawn).toEqual([]);
});

test('a pass never replaces a failure of the same test from another browser', () => {
  const played = { arm: 0, sc: 9, dd: 1, target: 0.9, seed: '7', episodes: 29 };
  const [pass, failure] = [
    { ...played, n: 29, successes: 29 },
    { ...played, n: 5, successes: 1 },
  ];
  expect(mergeConfirmations([failure], [pass])).toEqual([failure]);
  expect(mergeConfirmations([pass], [failure])).toEqual([failure]);
});

test('the failures of a test count at a target that it met', async () => {
  const { id } = await run({
    ...GRID,
    sc: [5, 10],
    episodes: 30,
    arms: [{ agent: { kind: 'oracle' } }],
  });
  const before = await pointOf(id, { target: 0.8 });
  const record = { run: 'gone', arm: 0, sc: 10, dd: 2, target: 0.95, seed: '99', episodes: 59 };
  await updateRun(id, { confirmations: [{ ...record, n: 59, successes: 53 }] });
  const after = await pointOf(id, { target: 0.8 });
  expect([before.load.sc, after.load.sc, after.withdrawn]).toEqual([10, 10, []]);
  expect(before.load.low).toBeGreaterThan(53 / 59);
  expect(after.load.low).toBeLessThan(53 / 59);
  await updateRun(id, { confirmations: [{ ...record, n: 20, successes: 19 }] });
  expect(await pointOf(id, { target: 0.8 })).toEqual(before);
});

test('a confirmed load says so, and the seeds of a deleted test are not fresh', async () => {
  const { id } = await run(GRID);
  await remove((await confirmed(id)).id);
  expect((await report(id)).recommendation).toContain('fresh seeds has confirmed it');
  expect((await pointOf(id, { target: 0.95 })).load?.standing).not.toBe('confirmed');
  expect((await draftConfirmation(id, {})).spec.seed).toBe('45');
});

test('a test that cannot go on is stopped, and not pending', async () => {
  const { id } = await run(GRID);
  const draft = await draftConfirmation(id, {});
  await add(draft);
  const verdict = async () => (await overview(id)).arms[0].confirmations[0].verdict;
  expect(await verdict()).toBe('pending');
  const exported = await exportText(id);
  await updateRun(draft.id, { status: 'cancelled' });
  expect(await verdict()).toBe('stopped');
  expect((await report(draft.id)).confirmation.finding).toContain('cancelled after 0 of 29');
  await wipe();
  await importContent(exported);
  expect(await verdict()).toBe('stopped');
});

test.each([
  [29, 29, 'confirmed'],
  [27, 29, 'inconclusive'],
  [26, 29, 'refuted'],
  [20, 20, 'stopped'],
  [0, 2, 'stopped'],
  [0, 3, 'refuted'],
])('%i of %i, with 29 planned for 90%%, is %s', (successes, n, verdict) => {
  const record = { sc: 9, dd: 1, target: 0.9, episodes: 29, successes, n, isOpen: false };
  expect(judgeConfirmation(record).verdict).toBe(verdict);
});

test('a small run is confirmed at a larger load of its range, which becomes the advice', async () => {
  const { id } = await run({
    sc: [5, 10, 20],
    dd: [1, 2],
    episodes: 3,
    target: 0.8,
    arms: [{ agent: { kind: 'oracle' } }],
  });
  const { load, finding } = await pointOf(id);
  expect(load.sc * load.dd).toBeLessThan(40);
  expect(finding).toContain('It may also hold at 20 things to track with 2 conditions');
  await expect(draftConfirmation(id, { sc: 21 })).rejects.toThrow('sc: Must be from 5 to 20');
  await expect(draftConfirmation(id, { dd: 3 })).rejects.toThrow('dd: Must be one that');

  await confirmed(id, false, { sc: 20, dd: 2 });
  expect((await pointOf(id)).load).toMatchObject({ sc: 20, dd: 2, standing: 'confirmed' });
  expect((await pointOf(id, { target: 0.95 })).load?.standing).not.toBe('confirmed');

  await confirmed(id, true, { sc: 20, dd: 2 });
  const retreat = (await pointOf(id)).load;
  expect(retreat.standing).toBe('guess');
  expect(retreat.chance).toBeGreaterThanOrEqual(0.8);
});

test('the failure of a load that was never advised leaves the advice standing', async () => {
  const { id } = await run(GRID);
  await confirmed(id, false, { sc: 40 });
  expect(await pointOf(id)).toMatchObject({
    withdrawn: [{ sc: 40 }],
    load: { standing: 'fitted' },
  });
});
