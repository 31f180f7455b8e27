import { groups, max, range } from 'd3';
import { expect, test } from 'vitest';
import { run, useBench } from '../../../../test/lab';
import { playSpec, reportSpec } from '../../../../test/play';
import { episodes, report, verify } from '../../../workers/query/queries';
import { parseSpec } from '../schema/spec';
import { adaptivePhase } from './adaptive';
import { summarise } from './summary';

const bench = useBench();
const SEARCH = { world: 'tool_dag_b', search: 'adaptive', sc: [5, 100], dd: [1, 3] };
const CLIMB = { ...SEARCH, sc: [5, 2000] };
const bounded = (...capacities) =>
  capacities.map((capacity, arm) => ({ name: `arm ${arm}`, agent: { kind: 'bounded', capacity } }));
const tasksByArm = (summaries) =>
  groups(summaries, ({ arm }) => arm).map(([, own]) => own.map(({ task }) => task));

/** Runs the search alone, with `lanes` episodes in flight and no world. */
function search(input, resultOf, { lanes = 1, stored = [] } = {}) {
  const phase = adaptivePhase(parseSpec(input), stored);
  const [ended, flying] = [[], []];
  const land = () => {
    const planned = flying.shift();
    ended.push({ ...summarise(planned, []), ...resultOf(planned.task) });
    phase.observe(ended.at(-1));
  };
  for (const planned of phase.episodes) if (flying.push(planned) === lanes) land();
  while (flying.length > 0) land();
  return ended;
}
const cliffAt =
  (edge) =>
  ({ sc }) => ({ outcome: { status: sc < edge ? 'success' : 'failure' } });
const sizesOf = (summaries) => summaries.map(({ task }) => task.sc);

test('unequal arms play the same tasks, and each finds its own boundary', async () => {
  const spec = {
    ...SEARCH,
    dd: [2],
    noise: 'partial',
    mode: 'silent',
    episodes: 60,
    arms: bounded(30, 120),
  };
  const { arms, comparisons } = await reportSpec(spec);
  expect(comparisons[0].pairs).toBe(30);
  const [weak, strong] = arms.map(({ boundary }) => boundary[0]);
  expect(weak.high).toBeLessThan(strong.low);
});

test('one model entered twice plays the same tasks, and gets the same safe size', async () => {
  const WAIT = { toolCall: { name: 'noop', arguments: '{}' } };
  bench.model.handle = (call) => call.reply(call.user.length > 6000 ? WAIT : undefined);
  const agent = { kind: 'llm', loop: 'tools', model: bench.model.model };
  const arms = ['first', 'second'].map((name) => ({ name, agent }));
  const { id } = await run({ ...SEARCH, dd: [1], episodes: 41, maxSteps: 5, arms });
  const [tasks, again] = tasksByArm(await episodes(id));
  expect([tasks.length, again]).toEqual([20, tasks]);
  const [first, second] = (await report(id)).arms;
  expect(first.successes).toBeLessThan(20);
  expect(first.operatingPoint.load.sc).toBe(second.operatingPoint.load.sc);
});

test('stored picks are kept, even where arms had their own, and a round that was begun is shared', () => {
  const spec = { ...SEARCH, episodes: 6, arms: bounded(40, 40) };
  const stored = search(spec, cliffAt(30))
    .slice(0, 3)
    .map((one) => ({ ...one, task: { ...one.task, sc: 11 + one.id } }));
  const sizes = sizesOf(search(spec, cliffAt(30), { stored }));
  expect(sizes).toEqual([11, 12, 13, 13, sizes[4], sizes[4]]);
});

test('a range past 200 is climbed by doubling, at the highest DD', async () => {
  const { id } = await run({ ...CLIMB, episodes: 15, arms: [{ agent: { kind: 'oracle' } }] });
  expect(sizesOf(await episodes(id)).slice(0, 11)).toEqual([
    ...range(9).map((rung) => 5 * 2 ** rung),
    2000,
    2000,
  ]);
  const [{ finding, noCliff }] = (await report(id)).arms;
  expect(finding).toMatch(
    /^No cliff up to SC 2,000: 15 of 15 .* 3 conditions .* at least \d\d% \(6 tasks/,
  );
  expect(noCliff.low).toBeLessThan(0.95);
  expect((await verify(id)).mismatches).toBe(0);
});

test.each([20, 700])('the climb stops near a cliff at %i, with four in flight', (edge) => {
  const sizes = sizesOf(search({ ...CLIMB, episodes: 50 }, cliffAt(edge), { lanes: 4 }));
  expect(max(sizes)).toBeLessThan(4 * edge);
  expect(sizes.filter((sc) => Math.abs(Math.log(sc / edge)) < 0.25).length).toBeGreaterThan(15);
});

test.each([
  [{ budgetUsd: 2 }, ({ sc }) => ({ costUsd: sc / 1000 })],
  [{ budgetTokens: 2000 }, ({ sc }) => ({ inputTokens: sc, outputTokens: 0 })],
])('it climbs no higher than %j can pay for five times', (cap, outlayOf) => {
  const resultOf = (task) => ({ ...cliffAt(Infinity)(task), ...outlayOf(task) });
  expect(max(sizesOf(search({ ...CLIMB, ...cap, episodes: 12 }, resultOf)))).toBe(320);
});

test('a full context window ends the climb, and is reported as no collapse', async () => {
  bench.model.handle = (call) =>
    call.user.length > 12_000
      ? call.send(400, { error: { code: 'context_length_exceeded', message: 'Too long.' } })
      : call.reply();
  const arms = [{ agent: { kind: 'llm', loop: 'tools', model: bench.model.model } }];
  const { id, status } = await run({ ...CLIMB, episodes: 20, concurrency: 1, arms });
  const {
    notScoredBy,
    arms: [arm],
  } = await report(id);
  expect([status, notScoredBy]).toEqual(['done', { 'context-window': arm.fullWindow.episodes }]);
  expect(arm.fullWindow.episodes).toBeLessThan(6);
  expect(arm.noCliff.sc).toBeLessThan(arm.fullWindow.from);
  expect(arm.finding).toMatch(/^No cliff up to SC \d+: .* context window was full/);
});

test('a released search of one arm picks what it always did', async () => {
  const played = await playSpec({ ...SEARCH, episodes: 8 });
  expect(played.map(({ summary: { task } }) => `${task.sc}/${task.dd}`).join(' ')).toBe(
    '5/3 9/3 5/3 23/3 16/1 18/1 27/1 12/3',
  );
});

test('the episodes that a released search passed over for a settled arm are not played later', () => {
  const spec = { ...SEARCH, dd: [1], episodes: 120, bandRatio: 2, arms: bounded(10, 20) };
  const resultOf = ({ sc }) => ({
    outcome: sc < 20 ? { status: 'success' } : { status: 'failure', cause: 'wrong-result' },
  });
  const whole = search({ ...spec, bandRatio: undefined }, resultOf);
  const stored = whole.filter(({ id, arm }) => arm === 1 || id < 80 || id >= 118);
  expect(search(spec, resultOf, { stored }).map(({ id }) => id)).toEqual(
    stored.map(({ id }) => id),
  );
});
