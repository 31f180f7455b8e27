import { cross, pairs, range } from 'd3';
import { expect, test } from 'vitest';
import { Random } from '../../../core/random';
import { fitSurface } from '.';

const DOMAIN = { sc: [5, 40], dd: [1, 2, 4, 6] };
const SIZES = [5, 10, 15, 20, 25, 40];
const UNKNOWN = { sc: null, low: null, high: null, beyond: 'unknown' };

const gridOf = (chance, n = 10, levels = DOMAIN.dd, sizes = SIZES) =>
  cross(sizes, levels, (sc, dd) => ({ sc, dd, successes: n * chance(sc, dd), n }));
const edge = (dd) => 30 * dd ** -0.3;
const wall = (sc, dd) => 1 / (1 + (sc / edge(dd)) ** 7);

function expectInside({ low, high }, truth) {
  expect(low).toBeLessThan(truth);
  expect(high).toBeGreaterThan(truth);
}

test('a tilted wall is found at each level of success', () => {
  const surface = fitSurface(DOMAIN, gridOf(wall, 30));
  for (const level of [0.5, 0.9, 0.95])
    for (const crossing of surface.contour(level))
      expectInside(crossing, edge(crossing.dd) * (1 / level - 1) ** (1 / 7));
  expect(surface.bandWidth(0.5)).toBeLessThan(1.25);
  expectInside(surface.chanceAt({ sc: 22, dd: 3 }), wall(22, 3));
});

test('an L of 10/10 and 0/10 cells keeps its corner, and its bands stay open', () => {
  const surface = fitSurface(
    DOMAIN,
    gridOf((sc, dd) => Number(sc <= 10 || dd <= 2)),
  );
  const [first, second, ...deep] = surface.contour(0.5);
  expect([first.beyond, second.beyond]).toEqual(['above', 'above']);
  for (const { low, high } of deep) {
    expect(low).toBeGreaterThan(9.5);
    expect(high).toBeLessThan(15.5);
    expect(high - low).toBeGreaterThan(2);
  }
});

test('success never rises with load, even if the data do', () => {
  const random = Random.seeded('noise');
  const surface = fitSurface(
    DOMAIN,
    gridOf(() => random.fraction()),
  );
  const means = SIZES.map((sc) => DOMAIN.dd.map((dd) => surface.chanceAt({ sc, dd }).mean));
  const columns = DOMAIN.dd.map((_, index) => means.map((row) => row[index]));
  for (const [easier, harder] of [...means, ...columns].flatMap((line) => pairs(line)))
    expect(harder).toBeLessThanOrEqual(easier);
});

test.each([
  [1, 'above'],
  [0, 'below'],
])('a crossing outside the range is not made up when every rate is %d', (rate, beyond) => {
  const trials = gridOf(() => rate);
  for (const crossing of fitSurface(DOMAIN, trials).contour(0.5))
    expect(crossing).toMatchObject({ sc: null, beyond });
});

test.each([
  DOMAIN,
  { sc: [20, 20], dd: [3] },
  { sc: [0.5, 1e5], dd: [0, 1] },
  { sc: [5, 40], dd: range(1, 51) },
])('without data nothing is known: $sc', (domain) => {
  const surface = fitSurface(domain, [{ sc: domain.sc[0], dd: domain.dd[0], successes: 0, n: 0 }]);
  for (const level of [0.5, 0.9, 0.95])
    expect(surface.contour(level)).toEqual(domain.dd.map((dd) => ({ dd, ...UNKNOWN })));
  expect(surface.bandWidth(0.5)).toBe(domain.sc[1] / domain.sc[0]);
});

test('a stray failure at low load does not move the boundary', () => {
  const trials = [...gridOf(wall), { sc: 5, dd: 1, successes: 0, n: 1 }];
  for (const { dd, sc } of fitSurface(DOMAIN, trials).contour(0.5))
    expect(Math.abs(Math.log(sc / edge(dd)))).toBeLessThan(0.06);
});

test('an agent that fails one time in eight at any load has no 95% contour', () => {
  const surface = fitSurface(
    DOMAIN,
    gridOf((sc, dd) => 0.875 * wall(sc, dd), 100),
  );
  for (const { beyond } of surface.contour(0.95)) expect(beyond).toBe('below');
  expectInside(surface.chanceAt({ sc: 5, dd: 1 }), 0.875);
});

test('thousands of trials a cell give narrow bands that still hold the truth', () => {
  const surface = fitSurface(DOMAIN, gridOf(wall, 5000));
  for (const crossing of surface.contour(0.5)) expectInside(crossing, edge(crossing.dd));
  expect(surface.bandWidth(0.5)).toBeGreaterThan(1.005);
  expect(surface.bandWidth(0.5)).toBeLessThan(1.03);
});

test('no number of trials places a sheer drop between two tested sizes', () => {
  const trials = gridOf((sc) => Number(sc <= 25), 5000, [1]);
  const [{ low, high }] = fitSurface({ sc: [5, 40], dd: [1] }, trials).contour(0.5);
  expect(low).toBeLessThan(29);
  expect(high).toBeGreaterThan(35);
});

test('the order of the trials makes no difference', () => {
  const trials = [...gridOf(wall, 0.7), ...gridOf(wall, 3.1), ...gridOf(() => 1, 0.7)];
  const read = (surface) => [surface.contour(0.9), surface.chanceAt({ sc: 20, dd: 2 })];
  expect(read(fitSurface(DOMAIN, Random.seeded('order').shuffled(trials)))).toEqual(
    read(fitSurface(DOMAIN, trials)),
  );
});

test('a sweep of DD at one SC tells on which side each level lies', () => {
  const domain = { sc: [20, 20], dd: range(1, 7) };
  const trials = gridOf((_, dd) => Number(dd <= 2), 10, domain.dd, [20]);
  const surface = fitSurface(domain, trials);
  const sides = surface.contour(0.5).map(({ beyond }) => beyond);
  expect(sides).toEqual(['above', 'above', 'below', 'below', 'below', 'below']);
  expect(surface.bandWidth(0.5)).toBe(1);
});

test.each([0.001, 1000])('imported sizes may be on any scale: %d', (unit) => {
  const trials = range(5, 40, 0.02).map((sc) => {
    return { sc: sc * unit, dd: 1, successes: wall(sc, 1), n: 1 };
  });
  const [crossing] = fitSurface({ sc: [5 * unit, 40 * unit], dd: [1] }, trials).contour(0.5);
  expectInside(crossing, 30 * unit);
  expect(crossing.high / crossing.low).toBeLessThan(1.1);
});

test('a count that is not finite is refused', () => {
  expect(() => fitSurface(DOMAIN, [{ sc: 5, dd: 1, successes: 1, n: Infinity }])).toThrow(
    RangeError,
  );
});
