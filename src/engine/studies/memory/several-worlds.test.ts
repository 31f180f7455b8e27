import { mean } from 'd3';
import { expect, test } from 'vitest';
import { resume, run, useBench } from '../../../../test/lab';
import { NO_MODEL, playSpec, reportSpec } from '../../../../test/play';
import { playScience } from '../../../../test/scientist';
import { episodes, report, verify } from '../../../workers/query/queries';
import { playbookOf } from '../../../workers/query/run-playbooks';
import { entriesOnEntering } from '../../playbook/schema/method';
import { parseSpec } from '../schema/spec';
import { PRESETS } from './presets';

const bench = useBench();
const WORLDS = ['hot_pot', 'switch_light', 'chem_tile'];
const SMALL = { study: 'memory', sequences: 3, episodes: 2 };
const MOVE = { ...SMALL, world: 'chem_tile', transfer: { from: 'hot_pot', episodes: 5 } };
const recalled = ({ events }) => events.find(({ type }) => type === 'recall').recollection;

test('each world of a run plays as it would alone, and the overall score is their mean', async () => {
  const arms = [{ memory: 'none' }, { memory: 'playbook' }];
  const whole = await reportSpec({ ...SMALL, worlds: WORLDS, arms });
  for (const world of WORLDS) {
    const alone = await reportSpec({ ...SMALL, world, arms });
    const { byWorld, ...figures } = alone.arms[1];
    expect(whole.arms[1].byWorld[world]).toEqual(figures);
    expect(byWorld).toEqual({ [world]: figures });
    expect(whole.comparisons[0].byWorld[world]).toEqual(alone.comparisons[0].byWorld[world]);
  }
  const { score, wrong, error, byWorld } = whole.arms[1];
  expect(score.mean).toBeCloseTo(mean(WORLDS, (world) => byWorld[world].score.mean));
  expect([score.n, wrong.n, error]).toEqual([3, 9, null]);
  expect(whole.published.rows).toMatchObject([{ overall: 0.846 }]);
});

test.each([
  ['memory-validation-9', 9],
  ['memory-validation-30', 30],
])('%s shares its episodes among the three worlds', (id, total) => {
  const { worlds, episodes: each, arms } = parseSpec(PRESETS[id]);
  expect([worlds, each * 3]).toEqual([WORLDS, total]);
  expect(arms.map(({ memory }) => memory.kind)).toContain('consolidation');
});

test.each([
  [{ worlds: [] }, /at least one world/],
  [{ worlds: ['hot_pot', 'hot_pot'] }, /twice/],
  [{ world: 'hot_pot', worlds: ['chem_tile'] }, /not one of/],
  [{ worlds: WORLDS, disturbances: [{ kind: 'offset' }] }, /SwitchLight has no "offset"/],
  [{ transfer: { from: 'hot_pot' } }, /must differ/],
  [{ ...MOVE, arms: [{ memory: 'hierarchical' }] }, /only numbers/],
  [{ difficulty: 'hard', disturbances: [{ kind: 'noise' }] }, /above 6/],
  [{ arms: [{ learnsInTarget: true }] }, /needs a run with/],
])('%j is refused', (fields, message) => {
  expect(() => parseSpec({ ...SMALL, ...fields })).toThrow(message);
});

test('after a move no number is recalled, and the agent explores in the way that was most reliable', async () => {
  const played = await playSpec({ ...MOVE, sequences: 1 });
  const [practice, [first, second]] = [played.slice(0, 5), played.slice(5)];
  expect(new Set(practice.slice(0, 4).map(({ summary }) => summary.policy)).size).toBe(4);
  const lessons = new Map(
    practice
      .flatMap(({ events }) => events.at(-2).lesson.deltas)
      .flatMap(({ entry: { exploring } }) =>
        exploring ? [[exploring.policy, exploring.reliability]] : [],
      ),
  );
  expect(lessons.get(first.summary.policy)).toBe(Math.max(...lessons.values()));
  expect([recalled(first).estimates, first.summary.lessonsCarried]).toEqual([{}, 4]);
  expect(Object.keys(recalled(second).estimates).length).toBeGreaterThan(0);
});

test('the arms of a transfer meet the same episodes, and practice counts in no score', async () => {
  const spec = { ...PRESETS['memory-transfer'], sequences: 2, budgetUsd: undefined };
  const { id, planned } = await run(spec);
  const all = await episodes(id);
  expect([all.length, (await verify(id)).mismatches]).toEqual([planned, 0]);
  const tasksOf = (arm) =>
    all.filter((one) => one.arm === arm && !one.isPractice).map(({ task }) => task);
  for (const arm of [1, 2, 3]) expect(tasksOf(arm)).toEqual(tasksOf(0));
  const atHome = all.filter(
    ({ arm, sequence, testedIn }) => arm === 1 && sequence === 0 && testedIn === 'chem_tile',
  );
  expect(new Set(atHome.map(({ truth }) => truth)).size).toBe(1);

  const { arms, finding } = await report(id);
  expect(arms.map(({ scored }) => scored)).toEqual([12, 12, 12, 12]);
  expect(finding).toMatch(/from HotPot.*"other world".*SwitchLight.*ChemTile/);
  const { world, entries, title } = await playbookOf(id, {
    arm: 2,
    sequence: 1,
    world: 'chem_tile',
  });
  expect([world, title]).toEqual(['chem_tile', expect.stringContaining('ChemTile, sequence 2')]);
  expect(entries.filter(({ estimates }) => estimates?.high)).toEqual([]);
  expect(entries.filter(({ exploring }) => exploring?.world === 'hot_pot')).toHaveLength(4);
});

test('the shuffled control carries ratings under other ways, and learns unharmed after the move', async () => {
  const arms = [{}, { memory: { kind: 'playbook', shuffled: true } }];
  const tested = (await playSpec({ ...MOVE, sequences: 6, arms })).filter(
    ({ summary }) => !summary.isPractice,
  );
  const [plain, shuffled] = [0, 1].map((arm) =>
    tested.filter(({ summary }) => summary.arm === arm),
  );
  const waysOf = (played) => new Set(played.map(({ summary }) => summary.policy));
  expect(waysOf(shuffled).size).toBeGreaterThan(waysOf(plain).size);
  const { observed, held } = shuffled[0].events.at(-2).lesson;
  expect(Object.keys(held)).toEqual(Object.keys(observed));
});

test('after a short practice it keeps to a way that it has tried', async () => {
  const played = await playSpec({
    ...MOVE,
    sequences: 1,
    transfer: { from: 'hot_pot', episodes: 3 },
  });
  const ways = played.map(({ summary }) => summary.policy);
  expect(ways.slice(0, 3)).toContain(ways[3]);
});

test('a move neither overwrites an entry of the starting playbook nor revives one', () => {
  const entry = (id, section, fields = {}) => ({ id, section, text: id + section, ...fields });
  const start = { world: 'chem_tile', entries: [entry('a', 'facts'), entry('b', 'method')] };
  const held = [entry('a', 'method'), entry('b', 'method', { retired: true }), entry('c', 'facts')];
  expect(entriesOnEntering('chem_tile', start, held)).toEqual([
    start.entries[0],
    held[1],
    { ...held[0], id: 'a-2' },
  ]);
});

test("a sequence's playbook leads back to its own world, changed or not", async () => {
  const spec = {
    ...SMALL,
    worlds: WORLDS,
    physics: 'realistic',
    disturbances: [{ kind: 'change' }],
  };
  const { id } = await run(spec);
  const { change, ...setting } = (await playbookOf(id, { sequence: 1, world: 'chem_tile' }))
    .setting;
  const again = {
    ...SMALL,
    ...setting,
    seed: 99,
    world: 'chem_tile',
    disturbances: [{ kind: 'change', size: change }],
  };
  const learned = (await episodes(id)).find(
    (one) => one.sequence === 1 && one.testedIn === 'chem_tile',
  );
  expect((await playSpec(again))[0].summary.truth).toBe(learned.truth);
});

test('harm is told as plainly as a gain', async () => {
  const idle = { agent: { kind: 'idle' } };
  const findingOf = async (arms) => (await reportSpec({ ...MOVE, arms })).finding;
  expect(await findingOf([idle, {}])).toMatch(/a gain/);
  expect(await findingOf([{}, idle])).toMatch(/shows harm in ChemTile/);
  expect(await findingOf([{}, { name: 'twin' }])).toMatch(/no clear gain or harm/);
});

test("of a model's lessons only those of method move, and a move with none is warned of", async () => {
  const spec = { ...MOVE, sequences: 1, arms: [{ agent: { kind: 'ace', model: NO_MODEL } }] };
  const changes = ['method', 'facts'].map((section) => ({
    op: 'add',
    section,
    text: `On ${section}.`,
  }));
  const curating = (request, call) =>
    call === 'curate' ? JSON.stringify({ changes }) : playScience(request);
  const { text } = recalled((await playSpec(spec, curating))[5]);
  expect([text.includes('On method.'), text.includes('On facts.')]).toEqual([true, false]);
  expect((await reportSpec(spec, playScience)).caveats.join()).toMatch(/no lesson of method/);
});

test('a transfer that is stopped and resumed plays as one that was not', async () => {
  const agent = { kind: 'simple-world-model', model: bench.model.model, policy: 'learned' };
  const spec = { ...MOVE, sequences: 1, questions: 1, concurrency: 1, arms: [{ agent }] };
  const whole = await run(spec);
  const requests = bench.model.calls.splice(0).map(({ user }) => user);
  const { ledger } = whole;
  const stopped = await run({
    ...spec,
    budgetTokens: 4096 + Math.round(0.9 * ledger.spent.tokens),
  });
  expect(stopped.status).toBe('paused');
  expect(bench.model.calls.length).toBeGreaterThan(3);
  await resume(stopped.id, { budgetTokens: null });
  expect(bench.model.calls.map(({ user }) => user)).toEqual(requests);
});

test('a cap of ten keeps the most reliable observations in use, and deletes none', async () => {
  const memory = { kind: 'playbook', split: false, maxObservations: 10 };
  const { id } = await run({
    ...SMALL,
    sequences: 1,
    episodes: 16,
    arms: [{ memory, scenario: 'trap' }],
  });
  const { entries } = await playbookOf(id);
  const inUse = entries.filter(({ retired }) => !retired);
  expect([entries.length, inUse.length]).toEqual([16, 10]);
  expect(new Set(inUse.map(({ context }) => context))).toEqual(new Set(['one condition']));
  expect((await episodes(id)).at(-1).held.mean).toBeCloseTo(
    mean(inUse, ({ estimates }) => estimates.high.mean),
  );
});

test('a SwitchLight episode that left the wiring open has no weight', async () => {
  const played = await playSpec({
    ...SMALL,
    world: 'switch_light',
    sequences: 20,
    arms: [{ scenario: 'clean' }],
  });
  const open = played
    .map(({ summary }) => summary)
    .filter(({ observed }) => Math.abs(observed - 0.5) < 0.05);
  expect(open.length).toBeGreaterThan(3);
  for (const { reliability } of open) expect(reliability).toBeLessThan(0.01);
});
