import { expect, test } from 'vitest';
import { keyWords, Random, seededState } from '../src/engine/core/random';
import { conformance, readJson } from './data';

const times = (length, draw) => Array.from({ length }, (_, index) => draw(index));

conformance("CPython's random numbers", () => {
  test.each(readJson('vectors/rng.json').seeds)('seed "$seed"', (vector) => {
    const expectDraws = (draw, { out, next_uint32 }) => {
      const random = Random.seeded(vector.seed);
      expect(draw(random)).toEqual(out);
      if (next_uint32 !== undefined) expect(random.uint32()).toBe(next_uint32);
    };
    expect(keyWords(vector.seed)).toEqual(vector.key_words);
    expect([...seededState(vector.seed).slice(0, 4)]).toEqual(vector.state_first4);
    expectDraws((random) => times(10, () => random.uint32()), { out: vector.uint32 });
    expectDraws((random) => times(8, () => random.fraction()), { out: vector.random });
    expectDraws((random) => times(10, () => random.choice(vector.choice.from)), vector.choice);
    for (const [index, out] of Object.entries(vector.uint32_at)) {
      expectDraws((random) => times(1300, () => random.uint32())[index], { out });
    }
    for (const draws of vector.randrange) {
      expectDraws((random) => times(10, () => random.below(draws.n)), draws);
    }
    for (const draws of vector.sample) {
      expectDraws((random) => random.sample(times(draws.n, Number), draws.k), draws);
    }
    for (const draws of vector.shuffle) {
      expectDraws((random) => random.shuffled(times(draws.n, Number)), draws);
    }
  });
});
