import { beforeEach, expect, test } from 'vitest';
import { onsetsOf } from '../src/engine/studies/collapse/analysis/onsets';
import { episodes, report, verify } from '../src/workers/query/queries';
import { exportText, importContent, wipe } from '../test/lab';
import { conformance, readJson, readLines, readText } from './data';

const toText = (records) => records.map((record) => JSON.stringify(record)).join('\n');
const importId = async (...texts) => (await importContent(...texts)).imported[0].id;

conformance("logs written by the paper's code", () => {
  const [steps, summaries] = [readText('logs/steps.jsonl'), readText('logs/episodes.jsonl')];
  const successes = readLines('logs/episodes.jsonl').filter((line) => line.final_success).length;
  beforeEach(wipe);

  test.each([
    ['together', [steps, summaries], 18],
    ['steps alone', [steps], 18],
    ['episodes alone', [summaries], 0],
  ])('they import %s as one run, and verify', async (_, texts, verified) => {
    const id = await importId(...texts);
    expect(await report(id)).toMatchObject({
      notScored: 0,
      spentUsd: null,
      arms: [{ n: 18, successes }],
    });
    expect(await verify(id)).toMatchObject({ episodes: verified, mismatches: 0 });
  });

  test.each([
    ['paper-steps', 'logs/steps.jsonl'],
    ['paper-episodes', 'logs/episodes.jsonl'],
  ])('%s exports back field for field, cost aside', async (format, path) => {
    const rounded = (name, value) =>
      name === 'total_cost_usd' ? undefined : typeof value === 'number' ? value.toFixed(9) : value;
    const parse = (text) =>
      text
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line, rounded));
    expect(parse(await exportText(await importId(steps, summaries), format))).toEqual(
      parse(readText(path)),
    );
  });

  test.each([
    ['action', (line) => (line.agent_action = line.agent_action === 'noop' ? 'noop()' : 'noop')],
    [
      'true state',
      (line) =>
        (line.gold_world_state.objects.sw_0.props.on =
          !line.gold_world_state.objects.sw_0.props.on),
    ],
    ['belief', (line) => (line.agent_world_state.objects = {})],
    ['validity', (line) => (line.action_valid = !line.action_valid)],
  ])('a changed %s is caught at its step', async (_, change) => {
    const [lines, endings] = [readLines('logs/steps.jsonl'), readLines('logs/episodes.jsonl')];
    for (const index of [0, 3, 50, 121]) {
      await wipe();
      const changed = structuredClone(lines[index]);
      change(changed);
      // Its episode, and a sound one to tell it from.
      const kept = ({ run_id }) => [changed.run_id, lines.at(-1).run_id].includes(run_id);
      const logs = [lines.with(index, changed), endings].map((log) => toText(log.filter(kept)));
      const id = await importId(...logs);
      const { first, mismatches } = await verify(id);
      expect([mismatches, first[0].step]).toEqual([1, changed.step]);
      expect((await episodes(id))[first[0].episode].logged.runId).toBe(changed.run_id);
    }
  });

  test('onsets are the expected ones, for each episode and in sum', async () => {
    const id = await importId(steps, summaries);
    const expected = readJson('logs/expected_onsets.json');
    const found = (await episodes(id)).map((episode) => {
      const { belief = null, action = null } = onsetsOf(episode);
      return {
        task_id: episode.logged.taskId,
        tau_accuracy: episode.firstSigns['low-accuracy'] ?? null,
        tau_self_check: episode.firstSigns['self-check-failing'] ?? null,
        tau_w: belief,
        tau_a: action,
        lag: belief === null || action === null ? null : belief - action,
        delta_bic: episode.shape && expect.closeTo(episode.shape.deltaBic, 6),
        break_step: episode.shape?.breakStep ?? null,
      };
    });
    expect(expected.episodes).toEqual(found);

    const { collapsed, paired, medianLag, beliefFirst, withinOneStep, actionFirst } = (
      await report(id)
    ).arms[0].onsets;
    const shares = [beliefFirst, withinOneStep, actionFirst].map(({ k, n }) => k / n);
    expect([collapsed, paired, medianLag, ...shares]).toEqual(Object.values(expected.summary));
  });
});
