import { deviation, mean, range } from 'd3';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createScienceWorld, SCIENCE_KINDS } from '.';
import { normalDensity } from './numbers';
import { grade } from './scoring';

function played(world, actions, fields = {}) {
  const task = {
    world,
    seed: '1',
    position: 1,
    constants: 'classic',
    physics: 'linear',
    actions: 10,
    questions: 10,
    disturbances: {},
  };
  const game = createScienceWorld({ ...task, ...fields });
  const feedback = actions.map((action) => game.act(action, undefined).feedback);
  const { observation, truth } = game.look();
  return {
    game,
    feedback,
    truth,
    trials: observation.state.trials,
    last: observation.state.trials.at(-1)?.result,
  };
}

function counterfactualsOf(game) {
  return game.solve().flatMap((action) => {
    const { observation, truth } = game.look();
    game.act(action, undefined);
    const { question } = observation.state;
    return question?.type === 'counterfactual' ? { ...question, key: truth.key } : [];
  });
}

const HIGH = ['toggle_stove()', 'toggle_stove()'];

test('HotPot heats at the published rates, and a toggle spends its second at the old power', () => {
  expect(played('hot_pot', [...HIGH, 'wait(10)']).truth.state).toEqual({
    power: 'high',
    temperature: 46,
    time: 12,
  });
});

test('arguments are validated: time never runs backwards, and a named one is read', () => {
  const { feedback, truth } = played('hot_pot', [
    'wait(-50)',
    'wait(soon)',
    'wait()',
    'wait(seconds=30)',
    'Measure_temp',
  ]);
  expect(feedback.map(({ valid }) => valid)).toEqual([false, false, false, true, true]);
  expect(truth.state.time).toBe(31);
});

test('a realistic pot boils, and cools when the stove is off', () => {
  const heat = (actions) =>
    played('hot_pot', [...HIGH, ...actions], { physics: 'realistic' }).truth.state.temperature;
  expect(heat(['wait(60)'])).toBe(100);
  expect(heat(['wait(60)', 'toggle_stove()', 'wait(60)'])).toBeCloseTo(20 + 80 * Math.exp(-0.6), 2);
});

test('each sensor fault does what it says', () => {
  const errors = (disturbances) =>
    range(1, 400).map(
      (position) =>
        played(
          'hot_pot',
          range(10).map(() => 'measure_temp()'),
          { position, disturbances, questions: 0 },
        ).last.measured_temp - 20,
    );
  expect(deviation(errors({}))).toBeCloseTo(2, 0);
  expect(deviation(errors({ noise: 5 }))).toBeCloseTo(5, 0);
  expect(mean(errors({ offset: 10 }))).toBeCloseTo(10, 0);
  expect(mean(errors({ bursts: 0.3 }), (error) => error > 9)).toBeCloseTo(0.3, 1);

  const misread = range(1, 400).map((position) => {
    const { last, truth } = played('switch_light', ['observe_light()'], {
      position,
      disturbances: { noise: 0.15 },
    });
    return last.light_on !== truth.state.lit;
  });
  expect(mean(misread)).toBeCloseTo(0.15, 1);
});

test("HotPot's counterfactual reuses the reading's own noise", () => {
  const { game, truth } = played(
    'hot_pot',
    ['toggle_stove()', 'measure_temp()', 'measure_temp()'],
    { disturbances: { noise: 20 } },
  );
  const counterfactuals = counterfactualsOf(game);
  expect(counterfactuals).toHaveLength(2);
  for (const { about, key } of counterfactuals)
    expect(key).toBeCloseTo(
      SCIENCE_KINDS.hot_pot.method('linear').predict(about, truth.parameters),
      1,
    );
});

test("ChemTile's counterfactual reuses the mix's own luck", () => {
  const { predict } = SCIENCE_KINDS.chem_tile.method('linear');
  const settled = range(1, 40)
    .flatMap((position) => {
      const { game, truth } = played('chem_tile', ['cool()', 'mix(A, B)'], { position });
      return counterfactualsOf(game).map(({ about, key }) => [
        predict(about, truth.parameters),
        key,
      ]);
    })
    .filter(([chance]) => chance === 0 || chance === 1);
  expect(settled.length).toBeGreaterThan(40);
  for (const [chance, key] of settled) expect(key).toBe(chance);
});

test('ChemTile has the published odds, takes a pair in either order, counts its stock and restocks', () => {
  expect(played('chem_tile', []).truth.parameters).toMatchObject({
    'A+B low product': 0.757,
    'C+B high explode': 0.31,
  });
  expect(played('chem_tile', ['mix(b, a)']).last).toEqual(played('chem_tile', ['mix(A, B)']).last);
  const { feedback } = played('chem_tile', [
    'mix(A, A)',
    'mix(A, B)',
    'mix(A, B)',
    'restock()',
    'mix(A, B)',
  ]);
  expect(feedback.map(({ valid }) => valid)).toEqual([false, true, false, true, true]);
});

test("HotPot's belief keeps the powers apart, and its intervals cover the truth", () => {
  const steady = [...HIGH, ...range(4).flatMap(() => ['wait(3)', 'measure_temp()'])];
  const guesses = range(1, 300).map((position) => {
    const posterior = SCIENCE_KINDS.hot_pot.method('linear').believe();
    for (const trial of played('hot_pot', steady, { position, questions: 0 }).trials)
      posterior.observe(trial);
    return posterior.estimates();
  });
  expect(mean(guesses, ({ high }) => high.mean)).toBeCloseTo(2.5, 1);
  expect(mean(guesses, ({ high }) => Math.abs(high.mean - 2.5) < 2 * high.sd)).toBeGreaterThan(
    0.93,
  );
  expect(mean(guesses, ({ low }) => low.sd)).toBeGreaterThan(2);
});

test('surprisal is the negative log of what the belief predicted, before it is updated', () => {
  const mix = {
    action: 'mix(A, B)',
    result: { reaction: 'A+B', temperature: 'low', outcome: 'C' },
  };
  const tile = SCIENCE_KINDS.chem_tile.method('linear').believe();
  expect([tile.observe(mix), tile.observe(mix)]).toEqual([-Math.log(1 / 3), -Math.log(2 / 4)]);
  expect(tile.observe({ action: 'heat()', result: { temperature: 'medium' } })).toBeNull();

  const circuit = SCIENCE_KINDS.switch_light.method('linear').believe();
  const jiggle = { action: 'jiggle_relay()', result: { freed: true } };
  expect(circuit.observe(jiggle)).toBeCloseTo(-Math.log(0.5 * 0.5));
});

test('the scoring rule is proper: no forecast beats the true one in expectation', () => {
  const chance = fc.double({ min: 0, max: 1, noNaN: true });
  const choice = { form: 'choice', options: ['a', 'b', 'c'] };
  fc.assert(
    fc.property(chance, chance, (truth, said) => {
      const yesOrNo = (probability) =>
        truth * grade({}, { probability }, 1).score +
        (1 - truth) * grade({}, { probability }, 0).score;
      const chosen = (confidence) =>
        truth * grade(choice, { choice: 1, confidence }, 1).score +
        (1 - truth) * grade(choice, { choice: 1, confidence }, 2).score;
      const number = (value, sd) =>
        range(-30, 30, 0.1).reduce(
          (total, key) =>
            total + 0.1 * normalDensity(key, 16) * grade({}, { value, sd }, key, 3).score,
          0,
        );
      expect(yesOrNo(said)).toBeLessThanOrEqual(yesOrNo(truth) + 1e-12);
      expect(chosen(said)).toBeLessThanOrEqual(chosen(truth) + 1e-12);
      expect(number(4 * truth - 2, 10 * said)).toBeLessThanOrEqual(number(0, 4) + 1e-9);
    }),
  );
});
