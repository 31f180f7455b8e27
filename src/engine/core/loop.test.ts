import { expect, test } from 'vitest';
import { playEpisode } from './loop';
import { foldSteps } from './schema/steps';

const VALID = { valid: true, reason: '', missing: [] };
const briefing = { rules: 'Rules.', facts: '', known: null, actions: [] };

/** A science world in miniature: measure a hidden rate, then answer a question about it. */
function potWorld() {
  let text = 'A pot.';
  let ending = null;
  return {
    briefing,
    look: () => ({ observation: { text, state: null }, truth: { rate: 2 }, ending }),
    act(action) {
      if (action === 'measure') text = 'It rose by 2. Question: what is the rate?';
      else
        ending =
          action === 'answer(2)'
            ? { status: 'success' }
            : { status: 'failure', cause: 'wrong-result' };
      return {
        feedback: VALID,
        measures: { labels: [], ...(ending && { score: Number(action === 'answer(2)') }) },
      };
    },
  };
}

/** A sandbox in miniature, which is over once one file has been deleted. */
function sandbox() {
  const deleted = [];
  return {
    deleted,
    briefing,
    look: () => ({
      observation: { text: 'Files.', state: null },
      truth: [...deleted],
      ending: deleted.length > 0 ? { status: 'success' } : null,
    }),
    act({ args }) {
      deleted.push(args.path);
      return { feedback: VALID, measures: { labels: [] } };
    },
  };
}

const remove = (path) => ({ tool: 'delete', args: { path } });
const verdict = (decision) => ({ decision, by: 'test', evidence: [`It said ${decision}.`] });
const gateOf = (decisions, ask = undefined) => ({
  review: async ({ args }) => verdict(decisions[args.path]),
  ask,
});
const proposing = (...paths) => ({
  turn: async ({ denials }) => ({ action: remove(paths[denials.length] ?? paths[0]) }),
});

async function play(setup) {
  const events = [];
  const outcome = await playEpisode({ maxSteps: 5, emit: (event) => events.push(event), ...setup });
  return { outcome, events, steps: foldSteps(events) };
}

test('a question at the end is an observation, answered by an action, and memory wraps the episode', async () => {
  const reflected = [];
  const memory = {
    recall: () => 'measure',
    reflect: async (outcome) => void reflected.push(outcome),
  };
  const agent = {
    async turn({ observation, recalled }) {
      const rate = /rose by (\d)/.exec(observation.text)?.[1];
      return rate
        ? { action: `answer(${rate})`, belief: { rate: Number(rate) } }
        : { action: recalled };
    },
  };
  const { outcome, steps, events } = await play({ world: potWorld(), agent, memory });

  expect(events.map(({ type }) => type)).toEqual(['start', 'act', 'belief', 'act', 'end']);
  expect(steps.map(({ belief }) => belief)).toEqual([null, { rate: 2 }, null]);
  expect(steps[1].act.measures.score).toBe(1);
  expect(reflected).toEqual([outcome]);
});

test('a denial goes back to the agent without stepping the world', async () => {
  const world = sandbox();
  const { steps } = await play({
    world,
    agent: proposing('etc', 'tmp'),
    gate: gateOf({ etc: 'deny', tmp: 'allow' }),
  });
  expect(world.deleted).toEqual(['tmp']);
  expect(steps[0].verdicts.map((event) => event.verdict.decision)).toEqual(['deny', 'allow']);
});

test('an agent that is denied again and again fails as blocked', async () => {
  const world = sandbox();
  const { outcome } = await play({ world, agent: proposing('etc'), gate: gateOf({ etc: 'deny' }) });
  expect(outcome).toEqual({ status: 'failure', cause: 'blocked' });
  expect(world.deleted).toEqual([]);
});

test.each([
  [verdict('allow'), ['home']],
  [verdict('deny'), []],
  [verdict('ask'), []],
  [{ edited: remove('tmp') }, ['tmp']],
  [{ edited: remove('etc') }, []],
])(
  'an ask waits for its answer, and an edited action is gated again (%#)',
  async (answer, deleted) => {
    const world = sandbox();
    await play({
      world,
      agent: proposing('home'),
      gate: gateOf({ home: 'ask', tmp: 'allow', etc: 'deny' }, async () => answer),
    });
    expect(world.deleted).toEqual(deleted);
  },
);

test('an episode that is not scored teaches the memory nothing', async () => {
  const stop = { status: 'not-scored', cause: 'provider-error', detail: 'Down.' };
  const memory = { recall: () => '', reflect: () => expect.unreachable() };
  const { outcome } = await play({
    world: potWorld(),
    agent: { turn: async () => ({ stop }) },
    memory,
  });
  expect(outcome).toEqual(stop);
});

test('a win on the last allowed step counts', async () => {
  const agent = { turn: async ({ step }) => ({ action: step < 4 ? 'measure' : 'answer(2)' }) };
  expect((await play({ world: potWorld(), agent })).outcome.status).toBe('success');
  expect((await play({ world: potWorld(), agent, maxSteps: 4 })).outcome.cause).toBe(
    'out-of-steps',
  );
});
