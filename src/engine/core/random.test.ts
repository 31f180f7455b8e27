import { expect, test } from 'vitest';
import { Random } from './random';

test("it draws what CPython's random.Random('faultline') does", () => {
  const random = Random.seeded('faultline');
  const list = Array.from({ length: 30 }, (_, index) => index);
  expect([
    random.fraction(),
    random.below(8),
    random.sample(list, 3),
    random.sample(list, 6),
    random.shuffled([0, 1, 2, 3]),
  ]).toEqual([0.9486517305649919, 5, [1, 12, 27], [29, 1, 11, 8, 19, 18], [0, 2, 3, 1]]);
});

test('a copy draws the same, across a twist, and leaves the original alone', () => {
  const original = Random.seeded('1');
  original.uint32();
  const draw = (random) => Array.from({ length: 700 }, () => random.uint32());
  expect(draw(original.copy())).toEqual(draw(original));
});
