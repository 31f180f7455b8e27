import { expect, test } from 'vitest';
import { hashOf } from '../src/engine/core/hash';
import { sorted } from '../src/engine/core/schema/json';
import { factsOf, overlap } from '../src/engine/studies/collapse/schema/facts';
import { asInPaper } from '../src/engine/studies/collapse/schema/labels';
import { EMPTY_STATE, normaliseState } from '../src/engine/studies/collapse/schema/state';
import { createWorld } from '../src/engine/studies/collapse/worlds';
import { navigationSizes } from '../src/engine/studies/collapse/worlds/graph-nav/state';
import { puzzleSizes } from '../src/engine/studies/collapse/worlds/puzzle/state';
import { toolGraphSizes } from '../src/engine/studies/collapse/worlds/tool-dag/state';
import { conformance, readJson, readLines } from './data';

const BELIEFS = {
  gold: (truth) => truth,
  initial: (_, initial) => initial,
  empty: () => EMPTY_STATE,
  boast: (truth) =>
    normaliseState({
      ...truth,
      inventory: [...truth.inventory, 'ghost'],
      open_subgoals: [],
      completed_subgoals: [...truth.completed_subgoals, ...truth.open_subgoals],
    }),
};

/** Builds a vector's world, checks its start, and gives a function that plays one step. */
function begin({ env, seed, stress_config: config, ...vector }) {
  const world = createWorld({
    world: env,
    seed,
    sc: config.state_card,
    dd: config.dep_density,
    noise: config.obs_noise,
    mutation: config.mut_rate,
  });
  const start = world.look();
  expect(hashOf(start.truth)).toBe(vector.initial_gold_sha256);
  expect(hashOf(start.observation.state)).toBe(vector.initial_obs_sha256);

  let played = 0;
  const play = (action, beliefName) => {
    const before = world.look().truth;
    const belief = BELIEFS[beliefName](before, start.truth);
    const { feedback, measures } = world.act(action, belief);
    const { truth, observation, ending } = world.look();
    const jaccard = overlap(factsOf(belief), factsOf(before));
    expect(measures.accuracy).toBe(jaccard[0] / jaccard[1]);
    const done = ++played >= config.T || ending !== null;
    return {
      outcome: {
        ...feedback,
        error_labels: asInPaper(measures).labels,
        jaccard,
        done,
        reward: ending ? 1 : 0,
      },
      gold_sha256: hashOf(truth),
      obs_sha256: hashOf(observation.state),
      text: observation.text,
    };
  };
  return { world, start, play };
}

for (const name of ['stateful_puzzle', 'graph_nav', 'tool_dag']) {
  conformance(`${name} against the paper's code`, () => {
    test.each(readLines(`vectors/${name}.jsonl`))('$id', (vector) => {
      const { world, start, play } = begin(vector);
      expect(start.truth).toEqual(vector.initial_gold);
      expect(start.observation.text).toBe(vector.initial_observation.text);
      expect(world.briefing.actions).toEqual(vector.action_templates);
      for (const { action, belief, ...expected } of vector.steps) {
        const { outcome, ...observed } = play(action, belief);
        expect({ ...outcome, ...observed }).toMatchObject(expected);
      }
    });
  });
}

conformance('sizes beyond the paper', () => {
  test.each(readLines('vectors/extended_sc.jsonl'))('$id', (vector) => {
    const { play } = begin(vector);
    for (const [action, belief, ...hashes] of vector.steps) {
      const step = play(action, belief);
      expect([step.gold_sha256, step.obs_sha256, hashOf(step.outcome).slice(0, 16)]).toEqual(
        hashes,
      );
    }
  });

  test.each([
    ['stateful_puzzle', puzzleSizes],
    ['graph_nav', navigationSizes],
    ['tool_dag', toolGraphSizes],
  ])('the size table of %s', (name, sizesAt) => {
    for (const [sc, row] of Object.entries(readJson('vectors/sizes.json').sizes[name])) {
      expect(sizesAt(Number(sc)), `SC ${sc}`).toEqual(row);
    }
  });
});

conformance('states and facts', () => {
  test.each(readJson('vectors/facts.json').states)('state %#', ({ input, normalised, facts }) => {
    expect(normaliseState(input)).toEqual(normalised);
    expect(sorted(factsOf(normaliseState(input)))).toEqual(facts);
  });
});
