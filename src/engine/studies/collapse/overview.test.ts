import { expect, test } from 'vitest';
import { newRun } from '../create';
import { parseSpec } from '../schema/spec';
import { overviewOf } from './overview';
import { planEpisodes } from './plan';
import { summarise } from './summary';

const [WON, LOST] = [{ status: 'success' }, { status: 'failure', cause: 'out-of-steps' }];

async function reportWith(input, outcomeOf) {
  const spec = parseSpec({ dd: [1], ...input });
  const summaries = [...planEpisodes(spec)].map((planned) => ({
    ...summarise(planned, []),
    outcome: outcomeOf(planned),
  }));
  return overviewOf(await newRun(spec, 'r', null), summaries);
}

test('arms share their tasks, and seeds count up past 2^53', () => {
  const arms = [{ agent: { kind: 'idle' } }, { agent: { kind: 'oracle' } }];
  const plan = [
    ...planEpisodes(parseSpec({ sc: [5], dd: [1], episodes: 2, seed: '9007199254740993', arms })),
  ];
  expect(plan.map(({ arm, task }) => `${arm} ${task.seed}`)).toEqual([
    '0 9007199254740993',
    '1 9007199254740993',
    '0 9007199254740994',
    '1 9007199254740994',
  ]);
});

test('what is not scored is counted beside a rate, never in it', async () => {
  const outcomes = [WON, LOST, { status: 'not-scored', cause: 'refusal', detail: '' }, null];
  const report = await reportWith({ sc: [5], episodes: 4 }, ({ id }) => outcomes[id]);
  expect(report).toMatchObject({
    planned: 4,
    scored: 2,
    notScored: 1,
    notScoredBy: { refusal: 1 },
  });
  expect(report.arms[0]).toMatchObject({
    simulated: true,
    cells: [{ n: 2, successes: 1, notScored: 1 }],
  });
});

test('repeats add to n but do not narrow an interval', async () => {
  const [once, thrice] = await Promise.all(
    [1, 3].map(
      async (repeats) => (await reportWith({ sc: [5], repeats }, () => WON)).arms[0].cells[0],
    ),
  );
  expect([once.n, thrice.n, thrice.low]).toEqual([10, 30, once.low]);
});

test.each([
  [
    {},
    ({ task }) => (task.sc < 15 ? WON : LOST),
    /^Success falls to half at about 1[345] things to track \(1\d–\d\d\) with 1 condition at once.$/,
  ],
  [
    {},
    () => WON,
    /^No cliff up to SC 40: 40 of 40 episodes succeeded\. .* at least [789]\d% \(10 tasks played\)/,
  ],
  [{}, () => LOST, 'Success is under half even at 5 things to track: 0 of 40 episodes succeeded.'],
  [
    { episodes: 1 },
    () => WON,
    'Cannot tell yet where success falls to half: 4 of 4 episodes succeeded.',
  ],
  [
    {},
    ({ task }) => (task.sc === 40 ? null : WON),
    'No cliff up to SC 20: 30 of 30 episodes succeeded',
  ],
  [
    { episodes: 2 },
    () => WON,
    /^No cliff up to SC (10: 8 of 8.*Larger sizes have too few|40: 8 of 8)/,
  ],
  [
    {},
    ({ task }) => (task.sc === 40 ? { status: 'not-scored', cause: 'context-window' } : WON),
    /^No cliff up to SC 20: .* The context window was full in 10 episodes, from SC 40\./,
  ],
  [{ search: 'adaptive', sc: [5, 10, 200], episodes: 2 }, () => WON, 'Cannot tell yet'],
  [{ episodes: 20 }, ({ task }) => (task.sc === 5 ? LOST : WON), 'But the fit contradicts'],
  [{}, () => null, 'No episode has been scored yet.'],
])('the finding claims no more than the data (%#)', async (spec, outcomeOf, finding) => {
  expect((await reportWith(spec, outcomeOf)).arms[0].finding).toMatch(finding);
});

test('an operating point needs successes behind it, whatever the prior allows', async () => {
  const pointAfter = async (episodes) =>
    (await reportWith({ sc: [5, 40], episodes }, () => WON)).arms[0].operatingPoint.finding;
  expect(await Promise.all([1, 2, 30].map(pointAfter))).toEqual([
    expect.stringContaining('No tested load'),
    expect.stringContaining('may meet'),
    expect.stringContaining('known to meet 90% success is 40 things'),
  ]);
});

test('the fitted load follows the boundary, and promises no more than any safe size', async () => {
  const { arms } = await reportWith(
    { sc: [5, 8, 12, 17, 24, 34, 48, 68, 96], dd: [1, 2, 4] },
    ({ task }) => (task.sc * task.dd ** 0.5 < 40 ? WON : LOST),
  );
  const { safeSizes, fittedLoad } = arms[0].operatingPoint;
  expect(Math.abs(fittedLoad.exponent - 0.5)).toBeLessThan(0.15);
  expect(
    safeSizes.map(({ sc, dd }) => fittedLoad.budget / dd ** fittedLoad.exponent <= sc),
  ).toEqual([true, true, true]);
  expect(fittedLoad.budget).toBeGreaterThan(25);
});
