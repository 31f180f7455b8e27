import { mean } from 'd3';
import { describe, expect, test } from 'vitest';
import { exportText, importContent, run, useBench, wipe } from '../../../../../test/lab';
import { createPlaybook, getPlaybook } from '../../../../store/playbooks';
import { consolidate } from '../../../../workers/query/consolidation';
import { episodes } from '../../../../workers/query/queries';
import { playbookOf } from '../../../../workers/query/run-playbooks';
import { Combination } from '../../../playbook/estimates';
import { merged } from '../../../playbook/merge';
import { consolidate as consolidated } from '.';

useBench();
const learn = (fields) =>
  run({ study: 'memory', sequences: 1, episodes: 40, scores: 'drawn', ...fields });
const beliefOf = ({ entries }) => new Combination('mean', entries).estimates();
const linesOf = async (id) =>
  (await exportText(id, 'finetune'))
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
const reading = (high, index, fields = {}) => ({
  id: `obs-${index}`,
  section: 'observations',
  text: 'A reading.',
  origin: 'measured',
  helpful: 0,
  harmful: 0,
  context: 'high power',
  estimates: { high: { mean: high, sd: 0.1 } },
  ...fields,
});
const potOf = (entries) => ({ title: 'Pot', world: 'hot_pot', entries });

describe.each(['hot_pot', 'switch_light', 'chem_tile'])('%s', (world) => {
  test('the new version is far shorter, believes the same, and plays against the original', async () => {
    const {
      playbook,
      original,
      consolidated: shorter,
      tokens,
    } = await consolidate((await learn({ world })).id);
    expect(tokens.after).toBeLessThan(tokens.before / 4);
    const [before, after] = [await getPlaybook(playbook, 1), await getPlaybook(playbook)];
    for (const [name, { mean: value }] of Object.entries(beliefOf(before)))
      expect(beliefOf(after)[name].mean).toBeCloseTo(value, 2);
    expect(after.entries.filter(({ origin }) => origin !== 'measured')).toEqual([]);

    const arms = [original, shorter].map((startFrom) => ({
      name: startFrom,
      memory: { kind: 'playbook', startFrom },
    }));
    const { playbooks } = await learn({ world, episodes: 1, arms });
    expect([playbooks[original], playbooks[shorter]]).toEqual([before, after]);
    expect((await consolidate(playbook)).consolidated).toBe(shorter);
  });

  test('the fine-tuning file has no repeat, and no episode on both sides of its split', async () => {
    const { id } = await learn({ world, episodes: 10 });
    const lines = await linesOf(id);
    for (const { messages } of lines)
      expect(messages.map(({ role }) => role)).toEqual(['system', 'user', 'assistant']);
    expect(new Set(lines.map(({ messages }) => messages[1].content)).size).toBe(lines.length);
    const sourcesOf = (side) =>
      new Set(lines.filter(({ split }) => split === side).map(({ source }) => source.id));
    expect(sourcesOf('validation')).toEqual(new Set([`${id}/4`, `${id}/9`]));
    expect([...sourcesOf('validation')].filter((source) => sourcesOf('train').has(source))).toEqual(
      [],
    );
    expect(new Set(lines.map(({ source }) => `${source.kind} ${source.origin}`))).toEqual(
      new Set(['rule measured', 'episode measured', 'dream synthetic']),
    );
    const saved = await linesOf((await consolidate(id)).playbook);
    expect(saved.map(({ source }) => source)).toEqual(lines.map(({ source }) => source));
  });
});

test('dreams follow a wrong belief, whatever the true world is', () => {
  const believer = potOf([9, 9, 9, 9].map((high, index) => reading(high, index)));
  const dreamsIn = (worldSeed) =>
    consolidated({
      ...believer,
      setting: { worldSeed, constants: 'drawn', physics: 'linear', difficulty: 'standard' },
    }).steps.dreams;
  expect(dreamsIn('1')).toEqual(dreamsIn('2'));
  expect(mean(dreamsIn('1'), ({ parameters }) => parameters.high)).toBeCloseTo(9, 0);
});

test('what was never observed neither makes a rule nor passes one', () => {
  const invented = ['synthetic', 'back-filled', 'constructed', 'written'].map((origin, index) =>
    reading(2, index + 1, { origin }),
  );
  const playbook = potOf([reading(2, 0), ...invented]);
  const { content, steps } = consolidated(playbook);
  expect(steps.rules).toMatchObject([{ status: 'untested', observations: 1 }]);
  expect(content).toEqual(playbook);
});

test('a rule that misses the held-out readings is not kept, and its observations stay', () => {
  const playbook = potOf([2, 2, 2, 2, 2, 2, 4, 4].map((high, index) => reading(high, index)));
  const { content, steps } = consolidated(playbook);
  expect(steps.rules).toMatchObject([{ status: 'failed', check: { predicted: 2, found: 4 } }]);
  expect(steps.contradictions).toMatchObject([{ entries: ['obs-6', 'obs-7'] }]);
  expect(content).toEqual(playbook);
});

test('a memory that is consolidated while it is trapped is still corrected by better evidence', async () => {
  const memory = { kind: 'playbook', split: false };
  const world = { constants: 'classic' };
  const early = await consolidate(
    (await learn({ ...world, episodes: 5, arms: [{ memory, scenario: 'trap' }] })).id,
  );
  expect(early.rules.find(({ parameter }) => parameter === 'high')).toMatchObject({
    status: 'kept',
    estimate: { mean: expect.closeTo(1.5, 0) },
  });

  const arms = [{ memory: { ...memory, startFrom: early.consolidated }, scenario: 'clean' }];
  const { id } = await learn({ ...world, seed: 2, episodes: 8, arms });
  expect((await episodes(id)).at(-1).held.mean).toBeCloseTo(2.5, 0);
  const { steps } = consolidated(await playbookOf(id));
  expect(steps.contradictions[0].text).toMatch(
    /1\.\d+ under "mixed", but 2\.\d+ under "one condition"/,
  );
});

test("a memory that keeps no observations is consolidated from its episodes' readings", async () => {
  const { rules } = await consolidate(
    (await learn({ episodes: 8, arms: [{ memory: 'hierarchical', scenario: 'cycler' }] })).id,
  );
  expect(rules).toMatchObject(Array(2).fill({ status: 'kept', observations: 8 }));
});

test('a playbook of advice alone exports, and says why it cannot be consolidated', async () => {
  const advice = { id: 'tip', section: 'tips', text: 'Look twice.' };
  const id = await createPlaybook({ title: 'Tips', entries: [advice] }, 'Created');
  await expect(consolidate(id)).rejects.toThrow(/no estimates/);
  expect(await linesOf(id)).toMatchObject([
    { source: { kind: 'advice', origin: 'written', id: 'tip' } },
  ]);
  await expect(
    linesOf(await createPlaybook({ title: '', entries: [] }, 'Created')),
  ).rejects.toThrow(/nothing/);
});

test('readings that a merge brings back are not counted again', async () => {
  const whole = await playbookOf((await learn({ episodes: 20 })).id);
  const { content } = consolidated(whole);
  for (const both of [merged(content, whole).content, merged(whole, content).content])
    expect([beliefOf(both), beliefOf(consolidated(both).content)]).toEqual(
      Array(2).fill(beliefOf(content)),
    );
});

test('an estimate whose rule failed is not taught', async () => {
  const { id } = await learn({
    constants: 'classic',
    episodes: 20,
    disturbances: [{ kind: 'change', from: 15 }],
    arms: [{ scenario: 'clean' }],
  });
  const rates = (await linesOf(id)).flatMap(({ source, messages: [, user, reply] }) => {
    const [, seconds] = /It gets (\d+) s on high\. What is its true/.exec(user.content) ?? [];
    const isLate = source.kind === 'episode' && Number(source.id.split('/')[1]) >= 14;
    return isLate && seconds ? (JSON.parse(reply.content).value - 20) / seconds : [];
  });
  expect(mean(rates)).toBeGreaterThan(3.4);
});

test.each(['kayba', 'world-model'])(
  'a consolidated playbook comes back whole from %s',
  async (format) => {
    const { playbook } = await consolidate((await learn({ episodes: 8, difficulty: 'hard' })).id);
    const [text, { setting, entries }] = [
      await exportText(playbook, format),
      await getPlaybook(playbook),
    ];
    await wipe();
    const back = await getPlaybook((await importContent(text)).imported[0].id);
    expect([back.setting, back.entries.map(({ evidence }) => evidence)]).toEqual([
      setting,
      entries.map(({ evidence }) => evidence),
    ]);
  },
);
