import { expect, test } from 'vitest';
import { exportText, importContent, resume, run, useBench, wipe } from '../../../test/lab';
import { findingLines } from '../../cli/wording';
import { judgeConfirmation } from '../../engine/studies/collapse/analysis/confirmations';
import { db } from '../../store/db';
import { updateRun } from '../../store/runs';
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
