import { expect, test } from 'vitest';
import { exportText, importContent, resume, run, useBench, wipe } from '../../../test/lab';
import { canonicalJson } from '../../engine/core/schema/json';
import { foldSteps } from '../../engine/core/schema/steps';
import { stateForPrompt } from '../../engine/studies/collapse/agents/llm/notes';
import { episode, report, verify } from './queries';
import { add, draftBranch } from './runs';

const bench = useBench();
const STRUGGLING = {
  sc: [20],
  dd: [4],
  episodes: 1,
  mutation: 'medium',
  arms: [{ agent: { kind: 'bounded', capacity: 20 } }],
};

async function branch(id, options) {
  const draft = await draftBranch(id, { episode: 0, ...options });
  await add(draft);
  await resume(draft.id);
  const { summary, events } = await episode(draft.id, 0);
  return { id: draft.id, summary, steps: foldSteps(events) };
}

test.each(['stateful_puzzle', 'tool_dag_b', 'graph_nav', 'tool_dag'])(
  'a fresh run of %s verifies',
  async (world) => {
    const arms = ['bounded', 'random', 'oracle'].map((kind) => ({ agent: { kind } }));
    const { id } = await run({
      world,
      sc: [15],
      dd: [2],
      episodes: 2,
      noise: 'conflict',
      mutation: 'high',
      arms,
    });
    expect(await verify(id)).toEqual({ episodes: 6, mismatches: 0, skipped: 0, first: [] });
  },
);

test.each([
  [
    'an action',
    (records) => (records.filter(({ event }) => event?.type === 'act')[2].event.action = 'noop'),
    { step: 2 },
  ],
  [
    'the first state',
    (records) => (records[3].event.truth.inventory = ['item_0']),
    { step: 0, what: 'the truth', recorded: 'inv:item_0' },
  ],
  ['a belief', (records) => (records[4].event.belief = []), { step: 0 }],
  [
    'the outcome',
    (records) => (records[2].episode.outcome = { status: 'success' }),
    { what: 'the outcome' },
  ],
])('verify shows where %s was changed', async (_, change, found) => {
  const { id } = await run(STRUGGLING);
  const records = (await exportText(id)).trim().split('\n').map(JSON.parse);
  change(records);
  await wipe();
  await importContent(records.map(canonicalJson).join('\n'));
  expect(await verify(id)).toMatchObject({ mismatches: 1, first: [found] });
});

test('a branch repeats the opening, goes on with another agent, and adds nothing to the original', async () => {
  const { id } = await run(STRUGGLING);
  const [before, original] = [await report(id), foldSteps((await episode(id, 0)).events)];
  const rescued = await branch(id, { step: 5, agent: { kind: 'oracle' } });

  expect(rescued.steps.slice(0, 5)).toEqual(original.slice(0, 5));
  expect([before.arms[0].successes, rescued.summary.outcome.status]).toEqual([0, 'success']);
  expect(await report(id)).toEqual(before);
  expect((await verify(rescued.id)).mismatches).toBe(0);
});

test('a model takes over the recorded belief, or the truth when it is corrected, and pays only from there', async () => {
  const { id } = await run(STRUGGLING);
  const original = foldSteps((await episode(id, 0)).events);
  const { agent } = bench.model.spec().arms[0];

  const plain = await branch(id, { step: 5, agent });
  expect(plain.steps.slice(0, 5).flatMap(({ calls }) => calls)).toEqual([]);
  expect(plain.steps[5].calls[0].request.user).toContain(
    `## Previous belief\n${stateForPrompt(original[4].belief)}`,
  );

  const corrected = await branch(id, { step: 5, agent, correctBelief: true });
  expect(corrected.steps[5].calls.map(({ name }) => name)).toEqual(['plan', 'check']);
  expect(corrected.steps[5].belief).toEqual(original[5].truth);
});

test("correcting a bounded agent's belief makes it right for that step", async () => {
  const { id } = await run({ ...STRUGGLING, mutation: 'static' });
  const accuracyWith = async (correctBelief) =>
    (await branch(id, { step: 8, correctBelief })).steps[8].act.measures.accuracy;
  expect(await accuracyWith(false)).toBeLessThan(0.8);
  expect(await accuracyWith(true)).toBe(1);
});

test.each([
  [{ step: 999 }, 'step: Expected a step from 0 to'],
  [{ step: -1 }, 'step:'],
  [{ step: 0, episode: 7 }, 'episode: This run has no episode 7'],
])('a branch from nowhere is refused (%#)', async (options, message) => {
  await expect(branch((await run(STRUGGLING)).id, options)).rejects.toThrow(message);
});
