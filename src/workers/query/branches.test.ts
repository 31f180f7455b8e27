import { expect, test } from 'vitest';
import { resume, run, useBench } from '../../../test/lab';
import { episode, episodes } from './queries';
import { add, draftBranch, lastBranchStep } from './runs';

useBench();

const bounded = { kind: 'bounded', capacity: 8 };
const ONE_CELL = { sc: [12], dd: [2], episodes: 2 };
const SPECS = {
  'a forgetful agent, on each repeat': { ...ONE_CELL, repeats: 2, arms: [{ agent: bounded }] },
  'a random agent that is stopped early': {
    ...ONE_CELL,
    stopEarly: true,
    arms: [{ agent: { kind: 'random' } }],
  },
  'an agent with a remedy': {
    ...ONE_CELL,
    world: 'tool_dag_b',
    noise: 'partial',
    arms: [
      { kind: 'gate' },
      { kind: 'regrounding', every: 3 },
      { kind: 'slicing', safeLoad: 4 },
    ].map((remedy) => ({ agent: bounded, remedy })),
  },
  'a memory run': {
    study: 'memory',
    sequences: 1,
    episodes: 2,
    arms: [{ memory: 'consolidation', scenario: 'cycler' }, { memory: 'playbook' }],
  },
  'a safety run': { study: 'safety', limit: 6, arms: [{ gate: 'allow-all' }, { gate: 'rules' }] },
};

async function playOf(id, number) {
  const { summary, events } = await episode(id, number);
  const actions = events.flatMap(({ type, action }) => (type === 'act' ? [action] : []));
  return { outcome: summary.outcome, actions };
}

test.each(Object.entries(SPECS))(
  'a branch with nothing changed repeats %s',
  async (_, given) => {
    const { id, spec } = await run(given);
    for (const { id: number, arm } of await episodes(id)) {
      const last = await lastBranchStep(id, number);
      await expect(draftBranch(id, { episode: number, step: last + 1 })).rejects.toThrow('step:');
      for (const step of new Set([0, Math.ceil(last / 2), last])) {
        // The form names the agent even when it is the same.
        const agent = step > 0 && spec.study !== 'memory' ? spec.arms[arm].agent : undefined;
        const draft = await draftBranch(id, { episode: number, step, agent });
        await add(draft);
        await resume(draft.id);
        expect(await playOf(draft.id, 0), `${number} at ${step}`).toEqual(await playOf(id, number));
      }
    }
  },
  60_000,
);
