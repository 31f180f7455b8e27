import { mean, range } from 'd3';
import { expect, test } from 'vitest';
import { Random } from '../../../core/random';
import { fitSurface, Search } from '.';

const DOMAIN = { sc: [5, 40], dd: [1, 2, 4, 6] };
const dearFailures = (_, success) => (success ? 1 : 5);
const edge = (dd) => 24 * dd ** -0.3;
const wallOf =
  (slope) =>
  ({ sc, dd }) =>
    1 / (1 + (sc / edge(dd)) ** slope);

function play(chance, episodes, { domain = DOMAIN, level = 0.5, costOf = dearFailures } = {}) {
  const [search, random] = [new Search(domain, level), Random.seeded('play')];
  const pending = [];
  const trials = range(episodes).map(() => {
    while (pending.length < 4) pending.push(search.next({ pending, costOf, random }));
    const load = pending.shift();
    const success = random.fraction() < chance(load);
    search.observe(load, success);
    return { ...load, successes: Number(success), n: 1 };
  });
  return { search, trials };
}

const picksOf = (search, count, options = {}) => {
  const random = Random.seeded('picks');
  return range(count).map(() =>
    search.next({ pending: [], costOf: dearFailures, random, ...options }),
  );
};

test.each([0.5, 0.9])('the search closes in on a cliff at level %d', (level) => {
  const { surface } = play(wallOf(40), 60, { level }).search;
  for (const { dd, sc } of surface.contour(level))
    expect(Math.abs(Math.log(sc / edge(dd) / (1 / level - 1) ** (1 / 40)))).toBeLessThan(0.1);
  expect(surface.bandWidth(level)).toBeLessThan(1.4);
});

test('its surface agrees with a fit of the same trials', () => {
  const { search, trials } = play(wallOf(7), 80);
  const refit = fitSurface(DOMAIN, trials).contour(0.5);
  search.surface.contour(0.5).forEach(({ sc }, index) => {
    expect(Math.abs(Math.log(sc / refit[index].sc))).toBeLessThan(0.03);
  });
});

test('a surface is a snapshot, and a seed repeats a search', () => {
  const { search, trials } = play(wallOf(7), 12);
  const { surface } = search;
  const before = surface.chanceAt({ sc: 10, dd: 1 });
  range(10).forEach(() => search.observe({ sc: 10, dd: 1 }, false));
  expect(surface.chanceAt({ sc: 10, dd: 1 })).toEqual(before);
  expect(search.surface.chanceAt({ sc: 10, dd: 1 }).mean).toBeLessThan(before.mean);
  expect(play(wallOf(7), 12).trials).toEqual(trials);
});

test.each([
  { sc: [20, 20], dd: [3] },
  { sc: [2.5, 9.5], dd: [1, 2] },
  { sc: [1, 5000], dd: range(1, 51) },
])('picks are whole sizes in range, at known levels: $sc', (domain) => {
  for (const { sc, dd } of play(wallOf(7), 25, { domain }).trials) {
    expect(Number.isInteger(sc) && domain.sc[0] <= sc && sc <= domain.sc[1]).toBe(true);
    expect(domain.dd).toContain(dd);
  }
});

test('with one SC, the search looks for the DD at which success ends', () => {
  const domain = { sc: [20, 20], dd: range(1, 13) };
  const { search, trials } = play(({ dd }) => Number(dd <= 7), 40, { domain });
  const sides = search.surface.contour(0.5).map(({ beyond }) => beyond);
  expect(sides.slice(5, 9)).toEqual(['above', 'above', 'below', 'below']);
  expect(trials.filter(({ dd }) => dd >= 6 && dd <= 9).length).toBeGreaterThan(20);
});

test('when failures cost more, it picks smaller loads', () => {
  const sizeWith = (costOf) =>
    mean(picksOf(new Search(DOMAIN, 0.5), 40, { costOf }), ({ sc }) => sc);
  expect(sizeWith((_, success) => (success ? 1 : 20))).toBeLessThan(0.85 * sizeWith(() => 1));
});

test('free episodes are chosen as if they all cost the same', () => {
  const search = new Search(DOMAIN, 0.5);
  expect(picksOf(search, 10, { costOf: () => 0 })).toEqual(
    picksOf(search, 10, { costOf: () => 1 }),
  );
});

test('a question that is already in flight is not asked again', () => {
  const search = new Search({ sc: [5, 40], dd: [1] }, 0.5);
  const usual = Math.round(mean(picksOf(search, 40), ({ sc }) => sc));
  const near = (picks) => picks.filter(({ sc }) => Math.abs(sc - usual) <= 2).length;
  const pending = range(3).map(() => ({ sc: usual, dd: 1 }));
  expect(near(picksOf(search, 40))).toBeGreaterThan(25);
  expect(near(picksOf(search, 40, { pending }))).toBeLessThan(5);
});

test('a few picks explore far from the boundary', () => {
  const picks = picksOf(play(wallOf(40), 40).search, 300);
  const far = picks.filter(({ sc, dd }) => Math.abs(Math.log(sc / edge(dd))) > 0.4);
  expect(far.length).toBeGreaterThan(2);
  expect(far.length).toBeLessThan(30);
});
