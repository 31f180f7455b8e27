import { beforeEach, expect, test } from 'vitest';
import { countRows, importContent, wipe } from '../../../test/lab';
import {
  EPISODE_FILES,
  memoryEpisode,
  PLAYBOOK_FILES,
  runnerLog,
} from '../../../test/playbook-files';
import { foldSteps } from '../../engine/core/schema/steps';
import { run } from './listing';
import { entryPage } from './playbooks';
import { episode, episodes, report } from './queries';

beforeEach(wipe);

const importRecords = (...records) =>
  importContent(...records.map((record) => JSON.stringify(record)));

test('made-up episodes get arms of their own, and teach the others nothing', async () => {
  const [{ id }] = (await importContent(...Object.values(EPISODE_FILES))).imported;
  const { arms } = await report(id);
  expect(arms.map(({ name, held }) => [name, held && Math.round(held.mean)])).toEqual([
    ['ACE', 3],
    ['Unnamed agent', 3],
    ['Unnamed agent, beliefs only', null],
    ['Unnamed agent, constructed', 8],
    ['Unnamed agent, synthetic', 6],
  ]);
  expect((await episodes(id)).map(({ score }) => score)).toEqual([0.75, 0.7, 0.8, 0.7, null]);
  expect(await run(id)).toMatchObject({ study: 'memory', spec: null, planned: 5 });
});

test('each world makes a run in time order, whatever the order of the drop', async () => {
  const records = [
    memoryEpisode('a-late', '2026-02-01T10:00:00'),
    memoryEpisode('z-early', Date.UTC(2026, 0, 1) / 1000),
    { episode_id: 'lamp', score: 60, beliefs: { wiring_probs: { layout_A: 0.2, layout_B: 0.8 } } },
  ];
  const { imported } = await importRecords(...records, records[0]);
  const names = await Promise.all(
    imported.map(async ({ id }) => (await episodes(id)).map(({ task }) => task.name)),
  );
  expect(names).toEqual([['lamp'], ['z-early', 'a-late']]);
  const reports = await Promise.all(imported.map(({ id }) => report(id)));
  expect(reports.map(({ caveats }) => /rewires SwitchLight/.test(caveats.join()))).toEqual([
    true,
    false,
  ]);
  expect((await importRecords(records.toReversed())).imported).toEqual(
    imported.map((item) => ({ ...item, isNew: false })),
  );
});

test("a runner log replays with its thoughts, questions and truth, and gives ACE's playbook", async () => {
  const [log, playbook] = (await importRecords(runnerLog)).imported;
  const { summary, events } = await episode(log.id, 0);
  const steps = foldSteps(events);
  expect(summary).toMatchObject({ steps: 12, inputTokens: 900, task: { seed: null } });
  expect(steps[4]).toMatchObject({
    belief: { surprisal: 2.25, estimates: {} },
    act: { claims: { thought: 'Thought 4' } },
  });
  expect(steps[4].observation.state.trials).toHaveLength(4);
  expect(steps[11]).toMatchObject({
    observation: { state: { question: { text: 'What next?' } } },
    act: { action: { args: { text: 'Stir' } }, measures: { score: 0.5 } },
    truth: { state: { power: 'high', temperature: 71 } },
  });
  expect((await entryPage(playbook.id, {}, 0)).rows).toMatchObject([
    { origin: 'reflected', helpful: 2, episode: { run: log.id, id: 0 } },
  ]);
});

test('an entry finds an episode of its name once that is imported', async () => {
  const [{ id }] = (await importContent(PLAYBOOK_FILES['world-model'])).imported;
  const firstLink = async () => (await entryPage(id, {}, 0)).rows[0].episode;
  expect(await firstLink()).toBeNull();
  const [log] = (await importContent(EPISODE_FILES.played)).imported;
  expect(await firstLink()).toEqual({ run: log.id, id: 0 });
});

test('one faulty episode keeps the whole drop out, and is named', async () => {
  const faulty = memoryEpisode('short', 0);
  faulty.trajectory.actions.pop();
  expect((await importRecords(runnerLog, faulty)).problems).toEqual([
    { file: 'file0', message: 'Not imported, because it belongs with file1.' },
    { file: 'file1', message: 'Line 1: trajectory: Expected one observation for each action' },
  ]);
  expect(await countRows()).toBe(0);
});
