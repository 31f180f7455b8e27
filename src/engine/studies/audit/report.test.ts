import { expect, test } from 'vitest';
import { overviewOf } from './report';

test('pass^k and loads count tasks, and leave out what has no outcome', () => {
  const outcomes = { a: [true, true], b: [true, false], c: [false], d: [null] };
  const traces = Object.entries(outcomes)
    .flatMap(([task, repeats]) =>
      repeats.map((success) => ({ task, success, sc: task === 'd' ? 9 : 3 })),
    )
    .map((facts, trace) => ({
      trace,
      dd: 1,
      calls: 0,
      writes: [],
      signs: { errors: [] },
      ...facts,
    }));
  const { passK, loads, success, successBy } = overviewOf({ tools: [], corrections: {} }, traces);
  expect(passK).toMatchObject([
    { k: 1, tasks: 3, rate: expect.closeTo(0.5) },
    { k: 2, tasks: 2, rate: expect.closeTo(0.5) },
  ]);
  expect(loads).toEqual([
    { sc: 3, dd: 1, n: 5, successes: 3 },
    { sc: 9, dd: 1, n: 1, successes: null },
  ]);
  expect(success).toMatchObject({
    k: 3,
    n: 5,
    low: expect.closeTo(0.17),
    high: expect.closeTo(0.92),
  });
  expect(successBy.sc).toMatchObject([{ from: 3, to: 3, k: 3, n: 5 }]);
});
