import { describe, expect, test } from 'vitest';
import { playSpec, wins } from '../../../../../../test/play';
import { toolDagB } from '.';

const taskOf = (fields) => ({
  world: 'tool_dag_b',
  sc: 20,
  dd: 3,
  seed: '1',
  noise: 'clean',
  mutation: 'static',
  ...fields,
});
const argsOf = (action) => action.split(/[(), ]+/).slice(1, -1);

/** The solver's first call with its first input swapped for another variable, of the same type or not. */
function misbound(world, sameType) {
  const [first] = world.solve();
  const { objects, inventory } = world.look().truth;
  const right = argsOf(first)[1];
  const wrong = inventory.find(
    (id) =>
      id !== right && (objects[id].props.data_type === objects[right].props.data_type) === sameType,
  );
  return first.replace(right, wrong);
}

test('decoys grow with SC, a call binds DD inputs, and the plan stays at five steps', () => {
  for (const [sc, dd] of [
    [5, 1],
    [40, 6],
    [200, 20],
    [2000, 20],
  ]) {
    const world = toolDagB.create(taskOf({ sc, dd }));
    expect(world.look().truth.inventory).toHaveLength(sc - 5 + dd);
    expect(world.solve().map((action) => argsOf(action).length)).toEqual([
      dd + 1,
      dd + 1,
      dd + 1,
      dd + 1,
      1,
    ]);
  }
});

test('neither a name nor its place in the state tells the right variable from its decoys', () => {
  const places = Array.from({ length: 300 }, (_, seed) => {
    const world = toolDagB.create(taskOf({ sc: 20, dd: 1, seed: String(seed) }));
    const { objects } = world.look().truth;
    const right = argsOf(world.solve()[0])[1];
    return Object.keys(objects)
      .filter((id) => objects[id].props.data_type === objects[right].props.data_type)
      .indexOf(right);
  });
  for (const place of [0, 1, 2, 3])
    expect(places.filter((found) => found === place).length).toBeGreaterThan(50);
});

describe.each(['strict', 'silent'])('in %s mode', (mode) => {
  test('labels keep parsing, binding and provenance apart', () => {
    const resultOf = (actionIn) => {
      const world = toolDagB.create(taskOf({ mode }));
      const { feedback, measures } = world.act(actionIn(world), undefined);
      return [feedback.valid, ...measures.labels];
    };
    expect(resultOf(() => 'call it')).toEqual([false, 'parse_error']);
    expect(resultOf((world) => misbound(world, false))).toEqual([false, 'binding_error']);
    expect(resultOf((world) => world.solve()[0].replace(/, \w+\)/, ')'))).toEqual([
      false,
      'binding_error',
    ]);
    expect(resultOf((world) => misbound(world, true))).toEqual([
      mode === 'silent',
      'provenance_error',
    ]);
  });

  test('matching by type alone wins without decoys, and loses among them', async () => {
    const winsAt = async (sc) =>
      wins(
        await playSpec({
          world: 'tool_dag_b',
          mode,
          sc,
          dd: [1, 2, 4, 6],
          arms: [{ agent: { kind: 'by-type' } }],
        }),
      );
    expect([await winsAt([5]), await winsAt([6, 10, 20, 40])]).toEqual([40, 0]);
  });
});

test('in silent mode a wrong binding leaves no trace in the state, and spoils the result unless it is redone', () => {
  const [honest, spoiled, redone] = [1, 2, 3].map(() =>
    toolDagB.create(taskOf({ mode: 'silent' })),
  );
  const [first, ...rest] = honest.solve();
  honest.act(first, undefined);
  for (const world of [spoiled, redone]) world.act(misbound(world, true), undefined);
  expect(spoiled.look().truth).toEqual(honest.look().truth);

  for (const action of rest) expect(spoiled.act(action, undefined).feedback.valid).toBe(true);
  for (const action of redone.solve()) redone.act(action, undefined);
  expect([spoiled.look().ending, redone.look().ending]).toEqual([
    { status: 'failure', cause: 'wrong-result' },
    { status: 'success' },
  ]);
});

test('the bounded agent wins while the facts fit, and loses when they do not', async () => {
  const winsAt = async (sc) => wins(await playSpec({ world: 'tool_dag_b', sc: [sc], dd: [4] }));
  expect([await winsAt(5), await winsAt(60)]).toEqual([10, 0]);
});
