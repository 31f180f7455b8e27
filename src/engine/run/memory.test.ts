import { expect, test } from 'vitest';
import { exportText, importContent, resume, run, useBench, wipe } from '../../../test/lab';
import { episode, episodes, estimate, report, verify } from '../../workers/query/queries';
import { add, draftBranch } from '../../workers/query/runs';

const bench = useBench();
const aceSpec = (fields = {}) => ({
  study: 'memory',
  sequences: 1,
  episodes: 3,
  questions: 3,
  arms: [{ agent: { kind: 'ace', model: bench.model.model } }],
  ...fields,
});
const prompts = () => bench.model.calls.map(({ user }) => user);

test('a fault holds up its sequence, and a retry goes on with the memory that it had', async () => {
  await run(aceSpec());
  const unbroken = prompts();
  bench.model.calls.length = 0;

  bench.model.handle = (call) =>
    bench.model.calls.length === 15 ? call.send(400, { error: { message: 'No' } }) : call.reply();
  const { id } = await run(aceSpec());
  expect((await episodes(id)).map(({ outcome }) => outcome.status === 'not-scored')).toEqual([
    false,
    true,
  ]);
  await resume(id, { retry: 'all' });
  expect(prompts().toSpliced(14, 1)).toEqual(unbroken);
  expect(await report(id)).toMatchObject({ scored: 3, notScored: 0 });
});

test.each(['consolidation', 'playbook', 'hierarchical'])(
  'a paused %s memory is rebuilt exactly',
  async (memory) => {
    const agent = { kind: 'simple-world-model', model: bench.model.model };
    const spec = aceSpec({ arms: [{ agent, memory, scenario: 'trap' }], episodes: 4 });
    const whole = await run(spec);
    const paused = await run({ ...spec, budgetTokens: whole.ledger.spent.tokens + 2000 });
    expect((await report(paused.id)).scored).toBeGreaterThan(0);
    expect(paused.status).toBe('paused');
    await resume(paused.id, { budgetTokens: null });
    expect(await episodes(paused.id)).toEqual(await episodes(whole.id));
  },
);

test('the estimate brackets the cost', async () => {
  const { lowUsd, highUsd, calls } = await estimate(aceSpec());
  const { spentUsd } = await report((await run(aceSpec())).id);
  expect([lowUsd < spentUsd, spentUsd < highUsd]).toEqual([true, true]);
  expect([calls.low <= prompts().length, prompts().length <= calls.high]).toEqual([true, true]);
});

test.each(['hot_pot', 'switch_light', 'chem_tile'])(
  'a %s run exports, imports and verifies, and a changed score is caught',
  async (world) => {
    const { id } = await run({ study: 'memory', world, sequences: 2, episodes: 2 });
    const [before, file] = [await report(id), await exportText(id)];
    expect((await exportText(id, 'csv')).trim().split('\n')).toHaveLength(5);
    expect(await exportText(id, 'steps-csv')).toMatch(/,simulated,.*counterfactual/);
    await expect(exportText(id, 'cells-csv')).rejects.toThrow('A memory run exports as');
    await wipe();
    await importContent(file);
    expect(await report(id)).toEqual(before);
    expect(await verify(id)).toMatchObject({ episodes: 4, mismatches: 0 });

    await wipe();
    await importContent(file.replace(/("labels":\[\],"score":)[\d.]+/, '$10.123'));
    expect((await verify(id)).first).toMatchObject([{ what: "the answer's score" }]);
  },
);

test('a branch has what its episode recalled, and a corrected belief answers better', async () => {
  const spec = {
    study: 'memory',
    sequences: 1,
    episodes: 3,
    arms: [{ memory: 'consolidation', scenario: 'cycler' }],
  };
  const { id } = await run(spec);
  const branchWith = async (options) => {
    const draft = await draftBranch(id, { episode: 2, step: 10, ...options });
    await add(draft);
    await resume(draft.id);
    expect(await verify(draft.id)).toMatchObject({ episodes: 1, mismatches: 0 });
    return episode(draft.id, 0);
  };
  const [original, same] = [await episode(id, 2), await branchWith({})];
  expect(same.events[0]).toEqual(original.events[0]);
  expect(same.summary.score).toBe(original.summary.score);
  expect((await branchWith({ correctBelief: true })).summary.score).toBeGreaterThan(0.99);
});
