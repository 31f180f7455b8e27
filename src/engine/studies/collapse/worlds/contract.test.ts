/** What every world must keep to. A world is picked up as soon as it is listed. */
import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { hideTruth } from '../../../../../test/hide-truth';
import { FULL_GRID, playSpec, wins } from '../../../../../test/play';
import { hashOf } from '../../../core/hash';
import { playEpisode } from '../../../core/loop';
import { Random } from '../../../core/random';
import { foldSteps } from '../../../core/schema/steps';
import { factsOf } from '../schema/facts';
import { asInPaper } from '../schema/labels';
import { normaliseState } from '../schema/state';
import { mutation, noise } from '../schema/task';
import { createWorld, WORLD_KINDS } from '.';

describe.each(Object.keys(WORLD_KINDS))('%s', (id) => {
  const setting = { world: id, ...(id === 'workflow' && { workflow: 'support-refunds' }) };
  const anyTask = fc.record({
    world: fc.constant(id),
    sc: fc.oneof(fc.integer({ min: 5, max: 40 }), fc.integer({ min: 5, max: 200 })),
    dd: fc.integer({ min: 1, max: 20 }),
    seed: fc.bigInt({ min: -9n, max: 2n ** 64n }).map(String),
    noise: fc.constantFrom(...noise.options),
    mutation: fc.constantFrom(...mutation.options),
  });

  test('the same task and actions give the same episode, however often one looks or solves', () => {
    fc.assert(
      fc.property(anyTask, (task) => {
        const [plain, watched] = [createWorld(task), createWorld(task)];
        const random = Random.seeded(task.seed);
        for (let step = 0; step < 10; step++) {
          const action = random.choice(plain.briefing.actions);
          if (step % 5 === 0) watched.solve();
          watched.look();
          expect(watched.act(action, undefined)).toEqual(plain.act(action, undefined));
          expect(watched.look()).toEqual(plain.look());
        }
      }),
      { numRuns: 20 },
    );
  });

  test("the solver's plan is valid and wins on its last step, from the start or from midway, and no bound rules it out", () => {
    fc.assert(
      fc.property(anyTask, fc.nat(6), (task, wander) => {
        const world = createWorld(task);
        const random = Random.seeded(task.seed);
        for (let step = 0; step < wander; step++)
          world.act(random.choice(world.briefing.actions), undefined);
        const plan = world.solve();
        for (const [played, action] of plan.entries()) {
          expect(world.look().ending).toBeNull();
          expect(world.fewestSteps()).toBeLessThanOrEqual(plan.length - played);
          expect(world.act(action, undefined).feedback.valid).toBe(true);
        }
        expect(world.look().ending).toEqual({ status: 'success' });
      }),
    );
  });

  test.each(mutation.options)('the oracle wins 240 of 240 under %s mutation', async (mode) => {
    const episodes = await playSpec({
      ...FULL_GRID,
      ...setting,
      mutation: mode,
      arms: [{ agent: { kind: 'oracle' } }],
    });
    expect(wins(episodes)).toBe(240);
    for (const { summary } of episodes) {
      expect(summary).toMatchObject({
        accuracy: 1,
        validity: 1,
        steps: summary.planLength,
        labels: {},
      });
      expect(summary.maxSteps).toBe(Math.max(40, 2 * summary.planLength));
    }
  });

  test('the idle agent wins none of 240', async () => {
    const episodes = await playSpec({
      ...FULL_GRID,
      ...setting,
      arms: [{ agent: { kind: 'idle' } }],
    });
    expect(episodes.map(({ summary }) => summary.outcome.cause)).toEqual(
      Array(240).fill('out-of-steps'),
    );
  });

  test('a version always means the same world', () => {
    const world = createWorld({
      world: id,
      sc: 23,
      dd: 3,
      seed: '5',
      noise: 'conflict',
      mutation: 'medium',
    });
    const random = Random.seeded('version');
    const looks = Array.from({ length: 60 }, () => {
      const { feedback, measures } = world.act(random.choice(world.briefing.actions), undefined);
      // Telling a probe from an error changes nothing that an agent meets.
      return [{ feedback, measures: asInPaper(measures) }, world.look()];
    });
    expect(hashOf(looks)).toMatchSnapshot(`version ${WORLD_KINDS[id].version}`);
  });

  test('any text is an action, and states stay in normal form', () => {
    const junk = fc.oneof(
      fc.string(),
      fc.constantFrom('constructor(x)', 'declare(__proto__,x)', 'go(__proto__)'),
    );
    fc.assert(
      fc.property(anyTask, junk, (task, action) => {
        const world = createWorld({ ...task, sc: 10 });
        const { feedback } = world.act(action, normaliseState({}));
        const { truth, observation } = world.look();
        expect(feedback.reason === '').toBe(feedback.valid);
        expect(normaliseState(truth)).toEqual(truth);
        expect(normaliseState(observation.state)).toEqual(observation.state);
      }),
    );
  });

  test('the events fold back into exactly what happened', async () => {
    const world = createWorld({
      world: id,
      sc: 15,
      dd: 2,
      seed: '3',
      noise: 'conflict',
      mutation: 'high',
    });
    const random = Random.seeded('fold');
    const [happened, events] = [[], []];
    const agent = {
      async turn({ observation }) {
        happened.push({ truth: world.look().truth, observation, belief: observation.state });
        return { action: random.choice(world.briefing.actions), belief: observation.state };
      },
    };
    await playEpisode({ world, agent, maxSteps: 30, emit: (event) => events.push(event) });
    const steps = foldSteps(JSON.parse(JSON.stringify(events))).slice(0, -1);
    expect(steps.map(({ truth, observation, belief }) => ({ truth, observation, belief }))).toEqual(
      happened,
    );
  });

  test.each(['bounded', 'llm'])(
    'only the briefing and observations reach the %s agent',
    async (kind) => {
      const spec = {
        ...setting,
        sc: [20],
        dd: [2],
        episodes: 2,
        maxSteps: 6,
        noise: 'partial',
        mutation: 'high',
      };
      const agent = kind === 'llm' ? { kind, model: { provider: 'ollama', id: 'm' } } : { kind };
      const reply = '{"full_world_state":{},"next_action":"noop","self_check_valid":true}';
      const play = () => playSpec({ ...spec, arms: [{ agent }] }, () => reply);
      const doings = (episodes) =>
        episodes.flatMap(({ events }) =>
          foldSteps(events).map(({ act, belief, calls }) => [act?.action, belief, calls]),
        );

      const honest = await play();
      const [{ truth, observation }] = foldSteps(honest[0].events);
      expect(factsOf(observation.state).size).toBeLessThan(factsOf(truth).size * 0.7);

      hideTruth();
      const misled = await play().finally(() => vi.restoreAllMocks());
      expect(doings(misled)).toEqual(doings(honest));
    },
  );
});
