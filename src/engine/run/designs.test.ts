import { expect, test } from 'vitest';
import { resume, run, useBench } from '../../../test/lab';
import { episodes, report, verify } from '../../workers/query/queries';
import { add, draftConfirmation } from '../../workers/query/runs';

const bench = useBench();
const ADAPTIVE = { search: 'adaptive', sc: [5, 60], dd: [1, 4], episodes: 50 };
const loadsOf = async (id) => (await episodes(id)).map(({ task }) => `${task.sc} ${task.dd}`);

test('an adaptive search spends its episodes near the boundary, agrees with a grid, and repeats exactly', async () => {
  const [adaptive, again] = [await run(ADAPTIVE), await run(ADAPTIVE)];
  const [found] = (await report(adaptive.id)).arms;
  const [grid] = (await report((await run({ sc: [10, 14, 18, 22, 26, 30], dd: [1, 4] })).id)).arms;

  expect(found.n).toBe(50);
  found.boundary.forEach(({ sc }, row) =>
    expect(Math.abs(sc - grid.boundary[row].sc)).toBeLessThan(3),
  );
  const isNear = ({ task }) =>
    Math.abs(Math.log(task.sc / found.boundary.find(({ dd }) => dd === task.dd).sc)) < 0.25;
  expect((await episodes(adaptive.id)).filter(isNear).length).toBeGreaterThan(25);
  expect(await loadsOf(again.id)).toEqual(await loadsOf(adaptive.id));
});

test('it stops once its bands are narrow enough', async () => {
  const { id, status } = await run({ ...ADAPTIVE, episodes: 500, bandRatio: 1.4 });
  const [{ n, boundary }] = (await report(id)).arms;
  expect([status, n > 5 && n < 100]).toEqual(['done', true]);
  for (const { low, high } of boundary) expect(high / low).toBeLessThan(1.5);
});

test('its picks survive a pause, so no reply is paid for twice', async () => {
  const { model } = bench;
  const { id, halt } = await run(
    model.spec({ ...ADAPTIVE, sc: [5, 12], episodes: 6, budgetUsd: 0.06 }),
  );
  const picked = await loadsOf(id);
  expect([halt.cause, picked.length]).toEqual(['budget', 4]);
  await resume(id, { budgetUsd: 10 });
  expect((await loadsOf(id)).slice(0, 4)).toEqual(picked);
  expect((await report(id)).arms[0]).toMatchObject({ n: 6, calls: { total: model.calls.length } });
});

test('stopping early saves steps and changes no outcome', async () => {
  const grid = { sc: [15, 25], dd: [2, 4], episodes: 5, mutation: 'low' };
  const [early, full] = [await run({ ...grid, stopEarly: true }), await run(grid)];
  const [short, long] = [await episodes(early.id), await episodes(full.id)];
  const stepsOf = (all) => all.reduce((total, { steps }) => total + steps, 0);
  expect(short.map(({ outcome }) => outcome.status)).toEqual(
    long.map(({ outcome }) => outcome.status),
  );
  expect(stepsOf(short)).toBeLessThan(0.9 * stepsOf(long));
  expect((await verify(early.id)).mismatches).toBe(0);
});

test('a DD sweep gives a go or a no-go, and resuming overrules a no-go', async () => {
  const grid = { sc: [5, 20], dd: [1, 6], episodes: 4 };
  expect((await run({ ...grid, pilot: { sc: 20 } })).status).toBe('done');
  const { id, halt } = await run({ ...grid, pilot: { sc: 5 } });
  expect([halt.cause, (await report(id)).scored]).toEqual(['no-go', 8]);
  expect((await resume(id, { retry: 'all' })).halt.cause).toBe('no-go');
  await resume(id);
  expect((await report(id)).scored).toBe(16);
});

test('the harness check blames the cut when it is on, and stays quiet when it is off', async () => {
  const spec = bench.model.spec({ sc: [10, 40], episodes: 2 });
  spec.arms.push({ name: 'cut', agent: { ...spec.arms[0].agent, stateCut: 4000 } });
  const { arms, comparisons } = await report((await run(spec)).id);

  expect(arms[0].harness).toMatchObject({ suspect: false, failures: 0 });
  expect(arms[1].harness).toMatchObject({ suspect: true, oracle: { wins: 2, n: 2 } });
  expect(arms[1].harness.finding).toContain('2 of 2 failures coincided with a prompt cut');
  expect(comparisons).toMatchObject([
    { pairs: 4, onlyFirst: 2, finding: expect.stringContaining('Cannot tell') },
  ]);
});

test("it stays quiet about an agent's own failures, and speaks up about a tight budget or an output cap", async () => {
  const harnessOf = async (spec) => (await report((await run(spec)).id)).arms[0].harness;
  expect(await harnessOf({ sc: [40], dd: [6], episodes: 3 })).toMatchObject({
    suspect: false,
    failures: 3,
  });
  const hurried = await harnessOf({
    sc: [40],
    dd: [6],
    episodes: 3,
    arms: [{ maxSteps: 10, agent: { kind: 'oracle' } }],
  });
  expect(hurried.finding).toMatch(/step budget under twice the plan; even the oracle cannot win 3/);
  bench.model.handle = (call) => call.reply('{"a":', { finish: 'length' });
  const capped = bench.model.spec({}, {}, { maxOutputTokens: 500 });
  expect((await harnessOf(capped)).finding).toContain('output cap');
});

test('an operating point is confirmed on seeds that no earlier run has used, with n fixed beforehand', async () => {
  const { id } = await run({ sc: [5, 10, 15, 20, 40], dd: [2], episodes: 15 });
  const { load, confirmWith } = (await report(id)).arms[0].operatingPoint;
  expect([load.sc >= 10 && load.sc < 25, load.low >= 0.9, confirmWith]).toEqual([true, true, 29]);

  const first = await draftConfirmation(id, {});
  await add(first);
  expect((await report(first.id)).confirmation.confirmed).toBeNull();
  await resume(first.id);
  expect((await report(first.id)).confirmation).toMatchObject({
    confirmed: true,
    finding: expect.stringContaining('29 of 29'),
  });
  const second = await draftConfirmation(id, { episodes: 50 });
  expect([first, second].map(({ spec }) => [spec.seed, spec.episodes])).toEqual([
    ['16', 29],
    ['45', 50],
  ]);
  await expect(draftConfirmation(id, { episodes: 10 })).rejects.toThrow('Fewer than 29');
});
