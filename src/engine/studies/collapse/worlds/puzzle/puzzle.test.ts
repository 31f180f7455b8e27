import { describe, expect, test } from 'vitest';
import { Random } from '../../../../core/random';
import { factsOf } from '../../schema/facts';
import { Simulation } from '../symbolic/simulation';
import { statefulPuzzle } from '.';
import { puzzleDynamics } from './dynamics';
import { generatePuzzle } from './state';

const taskOf = (fields) => ({
  world: 'stateful_puzzle',
  sc: 10,
  dd: 2,
  seed: '1',
  noise: 'clean',
  mutation: 'static',
  ...fields,
});

/** The length of a shortest plan, by breadth-first search over every action. */
function shortest(task, actions) {
  const stream = (name) => Random.seeded(`${task.seed}:${name}`);
  let frontier = [
    new Simulation(
      puzzleDynamics,
      task.mutation,
      stream('mutation'),
      generatePuzzle(task, stream('topology')),
    ),
  ];
  for (let length = 1; ; length++) {
    const reached = new Map();
    for (const simulation of frontier) {
      for (const action of actions) {
        const next = simulation.fork();
        if (!next.play(action).valid) continue;
        if (puzzleDynamics.isWon(next.state)) return length;
        const { room, holds, completed } = next.state;
        reached.set([room, ...holds, ...completed].sort().join(), next);
      }
    }
    frontier = [...reached.values()];
  }
}

test.each([
  ['static', 1.02],
  ['medium', 1.2],
  ['high', 1.35],
])('under %s mutation, plans average at most %s times the shortest', (mutation, bound) => {
  let [planned, best] = [0, 0];
  for (let seed = 0; seed < 30; seed++) {
    const task = taskOf({ sc: 7 + (seed % 2), dd: 1 + (seed % 3), seed: String(seed), mutation });
    const world = statefulPuzzle.create(task);
    planned += world.solve().length;
    const length = shortest(task, world.briefing.actions);
    expect(world.fewestSteps()).toBeLessThanOrEqual(length);
    best += length;
  }
  expect(planned / best).toBeGreaterThanOrEqual(1);
  expect(planned / best).toBeLessThanOrEqual(bound);
});

test('the briefing gives the map and the conditions, and nothing of where things are', () => {
  const world = statefulPuzzle.create(taskOf({ sc: 20, noise: 'partial' }));
  const { facts, known } = world.briefing;
  const { truth } = world.look();
  const fixed = [...factsOf(truth)].filter((fact) => /^obj:|:adjacent:|preconds_str/.test(fact));
  expect(factsOf(known)).toEqual(new Set(fixed));
  expect(facts).toContain(`sg_0: ${truth.objects.sg_0.props.preconds_str.replace(';', ', ')}`);
  expect(
    facts.split('\n').filter((line) => !/^Each |^- room_\d+: (room_\d+(, )?)+$|^- sg_/.test(line)),
  ).toEqual([]);
});

describe('measures', () => {
  const scoreOf = (action, distort) => {
    const world = statefulPuzzle.create(taskOf({ sc: 40 }));
    return world.act(action, distort(world.look().truth)).measures;
  };
  const inRoom = (room) => (truth) => ({
    ...truth,
    relations: truth.relations.map((link) => (link.rel === 'at' ? { ...link, obj: room } : link)),
  });

  test('the wrong room barely dents overall accuracy, but shows in the facts that the action needs', () => {
    const measures = scoreOf('go(room_1)', inRoom('room_2'));
    expect(measures.accuracy).toBeGreaterThan(0.98);
    expect(measures).toMatchObject({
      actionAccuracy: 1 / 3,
      labels: ['stale_room_state'],
      staleFacts: 0,
    });
  });

  test('wrong scenery leaves the facts that the action needs intact', () => {
    const measures = scoreOf('go(room_1)', (truth) => ({ ...truth, objects: {} }));
    expect(measures.accuracy).toBeLessThan(0.5);
    expect(measures.actionAccuracy).toBe(1);
  });

  test('claiming a subgoal is false progress', () => {
    const measures = scoreOf('noop', (truth) => ({ ...truth, completed_subgoals: ['sg_0'] }));
    expect(measures).toMatchObject({ falseProgress: true, labels: ['goal_drift'] });
    expect(measures.actionAccuracy).toBeUndefined();
  });

  test('a fact is stale when it was true earlier', () => {
    const world = statefulPuzzle.create(taskOf({ seed: '2', dd: 1 }));
    world.act('go(room_1)', world.look().truth);
    expect(world.act('noop', inRoom('room_0')(world.look().truth)).measures.staleFacts).toBe(1);
  });
});
