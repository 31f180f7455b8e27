import { describe, expect, test } from 'vitest';
import { NO_MODEL, playSpec, reportSpec } from '../../../../test/play';
import { playScience } from '../../../../test/scientist';
import { parseSpec } from '../schema/spec';
import { PRESETS } from './presets';

const TRAP = { study: 'memory', constants: 'classic', scores: 'drawn', episodes: 25 };

test('the trap emerges, and every memory has a scenario that shows its worth or its limit', async () => {
  const preset = PRESETS['belief-trap'];
  const judgedIn = {
    none: [],
    consolidation: ['trap', 'bursts'],
    playbook: ['trap', 'change', 'early-bursts'],
  };
  const arms = preset.arms.filter(
    ({ memory, scenario }) => judgedIn[memory.kind ?? memory]?.includes(scenario) ?? true,
  );
  const report = await reportSpec({ ...preset, arms, sequences: 4 });
  const wrong = (memory, scenario) =>
    report.arms.find((arm) => arm.memory === memory && arm.scenario === scenario).wrong;
  expect(wrong('consolidation', 'trap').n).toBe(4);
  expect(wrong('consolidation', 'trap').k).toBeGreaterThan(2);
  expect(wrong('consolidation', 'bursts').k).toBe(0);
  expect(wrong('playbook', 'trap').k).toBe(0);
  expect(wrong('playbook', 'change').k).toBe(4);
  expect(wrong('playbook', 'early-bursts').k).toBeGreaterThan(1);
  expect(
    report.arms.filter(({ memory }) => memory === 'hierarchical').map((arm) => arm.wrong.k),
  ).toEqual([0, 0, 0, 0, 0, 0]);

  expect(report.caveats.join()).toMatch(/drawn.*fixed constants.*scripted/);
  expect(report.methods.match(/"hierarchical"/g)).toHaveLength(1);
  expect(report.methods).toContain('trap (5 cycler episodes before steady ones)');
  expect(report.arms.every(({ simulated }) => simulated)).toBe(true);
}, 60_000);

test('the finding names the trap once the intervals part, and not before', async () => {
  const arms = ['consolidation', 'playbook'].map((memory) => ({ memory, scenario: 'trap' }));
  const findingOf = async (sequences) => (await reportSpec({ ...TRAP, sequences, arms })).finding;
  expect(await findingOf(2)).toBe(
    'In the trap scenario, "consolidation" ends wrong in 2 of 2 sequences, and "playbook" in 0 of 2. It is too early to tell whether they differ.',
  );
  expect(await findingOf(8)).toMatch(
    /^In the trap scenario, "consolidation" ends wrong in [78] of 8 sequences, and "playbook" in 0 of 8\.$/,
  );
});

test("the finding does not let one scenario's winner pass for the best", async () => {
  const memories = ['consolidation', { kind: 'playbook', split: false }, 'hierarchical'];
  const arms = ['trap', 'cycler'].flatMap((scenario) =>
    memories.map((memory) => ({ memory, scenario })),
  );
  expect((await reportSpec({ ...TRAP, sequences: 8, arms })).finding).toMatch(
    /"playbook" in 0 of 8\. Over both scenarios, the best, "hierarchical", ends wrong in 0 of 16/,
  );
});

test('the finding names no winner among memories that tie', async () => {
  const arms = ['trap', 'clean'].flatMap((scenario) =>
    ['consolidation', 'playbook', 'hierarchical'].map((memory) => ({ memory, scenario })),
  );
  expect((await reportSpec({ ...TRAP, sequences: 8, arms })).finding).toMatch(
    /"playbook" and "hierarchical" tie for the best, at 0 wrong of 16\.$/,
  );
});

test('arms in different scenarios are not compared, and the finding says why', async () => {
  const arms = ['trap', 'clean'].map((scenario) => ({ memory: 'playbook', scenario }));
  expect((await reportSpec({ ...TRAP, episodes: 3, sequences: 2, arms })).finding).toContain(
    'a scenario of its own',
  );
});

test('arms that end alike are too early to tell, with their counts', async () => {
  const arms = ['playbook', 'hierarchical'].map((memory) => ({ memory, scenario: 'clean' }));
  expect((await reportSpec({ ...TRAP, episodes: 3, sequences: 2, arms })).finding).toMatch(
    /^It is too early to tell .* on 2 shared sequences: they ended alike in each\.$/,
  );
});

test('order causes the trap: the same episodes reversed do not spring it', async () => {
  const arms = [{ memory: 'consolidation', scenario: 'trap' }];
  const {
    arms: [reversed],
  } = await reportSpec({ ...TRAP, scenarios: { cyclerOrder: 'last' }, arms });
  expect(reversed.wrong.k).toBeLessThanOrEqual(1);
});

test('arms are paired: they meet the same readings and the same questions', async () => {
  const arms = ['none', 'hierarchical'].map((memory) => ({ memory, scenario: 'clean' }));
  const episodes = await playSpec({ study: 'memory', sequences: 1, episodes: 2, arms });
  const seen = episodes.map(({ events }) =>
    events.flatMap(({ observation }) => observation?.text ?? []),
  );
  expect(seen.slice(2)).toEqual(seen.slice(0, 2));
});

test.each(['hot_pot', 'switch_light', 'chem_tile'])(
  'in %s a memory raises the score, and a shuffled one does not',
  async (world) => {
    const agent = { kind: 'simple-world-model', priorStrength: 1 };
    const memories = ['none', 'hierarchical', { kind: 'hierarchical', shuffled: true }];
    const arms = memories.map((memory) => ({ agent, memory }));
    const actions = { hot_pot: 4, switch_light: 3, chem_tile: 10 }[world];
    const report = await reportSpec({
      study: 'memory',
      world,
      actions,
      sequences: 3,
      episodes: 6,
      arms,
    });
    const [real, control] = report.comparisons.map(({ score }) => score.mean);
    expect(real).toBeGreaterThan(0.005);
    expect(control).toBeLessThan(real / 3);
  },
  60_000,
);

test('reliability follows the method, and not the score: a run that never heats is LOW, and one on high power HIGH', async () => {
  const episodes = await playSpec({
    ...TRAP,
    sequences: 1,
    arms: [{ memory: 'playbook', scenario: 'clean' }],
  });
  expect(episodes.filter(({ summary }) => summary.reliability >= 0.7).length).toBeGreaterThan(15);
  const [cold] = await playSpec({ ...TRAP, sequences: 1, episodes: 1, actions: 1 });
  expect(cold.events.at(-2).lesson.deltas).toMatchObject([
    { entry: { reliability: { value: 0 } } },
  ]);
});

describe('each setting has an effect', () => {
  const SIMULATED = { study: 'memory', sequences: 1, episodes: 8, questions: 1 };
  const swm = (fields = {}) => ({ kind: 'simple-world-model', ...fields });
  const scripted = (memory, scenario = 'trap') => ({ arms: [{ memory, scenario }] });
  const ace = (memory = {}, agent = {}) => ({
    episodes: 3,
    arms: [
      { agent: { kind: 'ace', model: NO_MODEL, ...agent }, memory: { kind: 'ace', ...memory } },
    ],
  });
  const actor = (fields) => ({
    episodes: 1,
    arms: [{ agent: { kind: 'actor', model: NO_MODEL, ...fields } }],
  });
  const drawn = (fields) => ({ scores: 'drawn', ...fields });
  const early = (scenario, scenarios) => ({
    ...scripted('none', scenario),
    scenarios: { burstChance: 1, ...scenarios },
  });

  const records = new Map();
  async function recordOf(fields) {
    const key = JSON.stringify(fields);
    if (!records.has(key)) {
      const episodes = await playSpec({ ...SIMULATED, ...fields }, playScience);
      records.set(key, JSON.stringify(episodes.map(({ events }) => events)));
    }
    return records.get(key);
  }

  test.each([
    ['constants', {}, { constants: 'classic' }],
    ['physics', {}, { physics: 'realistic' }],
    ['actions', {}, { actions: 9 }],
    ['questions', {}, { questions: 2 }],
    ['scores', {}, drawn()],
    ['seed', {}, { seed: 2 }],
    ...['change', 'noise', 'offset', 'bursts'].map((kind) => [
      kind,
      {},
      { disturbances: [{ kind }] },
    ]),
    ['from', { disturbances: [{ kind: 'noise' }] }, { disturbances: [{ kind: 'noise', from: 2 }] }],
    ['size', { disturbances: [{ kind: 'noise' }] }, { disturbances: [{ kind: 'noise', size: 9 }] }],
    ['cyclerEpisodes', early('trap'), early('trap', { cyclerEpisodes: 1 })],
    ['cyclerOrder', early('trap'), early('trap', { cyclerOrder: 'shuffled' })],
    ['burstChance', early('bursts'), early('bursts', { burstChance: 0 })],
    ['burstsFrom', early('bursts'), early('bursts', { burstsFrom: 2 })],
    ['changeFrom', early('change'), early('change', { changeFrom: 2 })],
    ['policy', {}, { arms: [{ agent: swm({ policy: 'steady' }) }] }],
    ['priorStrength', {}, { arms: [{ agent: swm({ priorStrength: 1 }) }] }],
    [
      'minScore',
      drawn(scripted('consolidation')),
      drawn(scripted({ kind: 'consolidation', minScore: 0.9 })),
    ],
    [
      'zLimit',
      drawn(scripted('consolidation')),
      drawn(scripted({ kind: 'consolidation', zLimit: 0 })),
    ],
    [
      'byContext',
      drawn(scripted('consolidation')),
      drawn(scripted({ kind: 'consolidation', byContext: true })),
    ],
    ...[{ split: false }, { combine: 'median' }, { shuffled: true }, { frozenAfter: 2 }].map(
      (fields) => [
        JSON.stringify(fields),
        scripted('playbook'),
        scripted({ kind: 'playbook', ...fields }),
      ],
    ),
    ['robust', scripted('hierarchical'), scripted({ kind: 'hierarchical', robust: false })],
    ['modelPriors', actor({}), actor({ modelPriors: true })],
    ['maxOutputTokens', actor({}), actor({ maxOutputTokens: 100 })],
    ...[{ rounds: 2 }, { promptCap: 50 }, { shuffled: true }, { frozenAfter: 1 }].map((fields) => [
      `ACE's ${JSON.stringify(fields)}`,
      ace({ curation: 'no_curate' }),
      ace({ curation: 'no_curate', ...fields }),
    ]),
  ])('%s', async (_, plain, changed) => {
    expect(await recordOf(changed)).not.toBe(await recordOf(plain));
  });
});

test.each([
  [
    { arms: [{ agent: { kind: 'actor' }, memory: 'playbook' }] },
    /arms\[0\]\.memory: The agent actor takes none/,
  ],
  [{ arms: [{ agent: { kind: 'ace' } }] }, /arms\[0\]\.agent\.model/],
  [{ world: 'chem_tile', arms: [{ scenario: 'bursts' }] }, /scenario: ChemTile has no bursts/],
  [{ sweep: { promptCap: [100] } }, /sweep: A simulated agent reads no prompt/],
  [{ episodes: 1001 }, /episodes: Must be at most 1000/],
  [{ episodes: 1000, sequences: 101 }, /at most 100,000 episodes/],
  [{ study: 'dreams' }, /study: Expected one of collapse, memory/],
])('%j is refused by its field', (fields, message) => {
  expect(() => parseSpec({ study: 'memory', ...fields })).toThrow(message);
});

test.each(Object.keys(PRESETS))('the preset %s is valid, and reads back the same', (id) => {
  const spec = parseSpec(PRESETS[id]);
  expect(parseSpec(spec)).toEqual(spec);
});
