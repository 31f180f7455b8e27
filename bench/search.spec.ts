import { test } from '@playwright/test';
import { cross, range } from 'd3';
import { Random } from '../src/engine/core/random';
import { fitSurface, Search } from '../src/engine/studies/collapse/boundary';
import { median, seconds, show } from './measure';
import { climb } from './search/climb';
import { compare } from './search/compare';
import { costOf, GRID_SIZES } from './search/designs';
import { DOMAIN, LEVEL } from './search/score';
import { KINDS } from './search/truths';

/** Keep these seeds for reporting, and tune the search on others. */
const SEEDS = range(200).map((index) => `report ${index}`);

const TARGETS = {
  'soft wall': { saving: '3×', coverage: '90%' },
  'sharp cliff': { saving: '10×', coverage: '90%' },
  'L shape': { coverage: '90%' },
  inexpressible: {},
};

const percent = (share) => `${(100 * share).toFixed(1)}%`;
const describe = ({ error, cost, episodes }) =>
  `error ${error.toFixed(4)} for a cost of ${cost.toFixed(0)} in ${episodes.toFixed(0)} episodes`;

for (const [kind, targets] of Object.entries(TARGETS)) {
  test(`adaptive search against the grid: ${kind}`, () => {
    const { grid, search, matched } = compare(kind, SEEDS);
    const saving = `${(grid.cost / search.cost).toFixed(2)}×`;
    show(`${kind}, grid`, describe(grid));
    show(`${kind}, search`, describe(search));
    show(`${kind}, saving`, matched ? saving : "never reached the grid's error", targets.saving);
    show(`${kind}, coverage of the grid`, percent(grid.coverage), targets.coverage);
    show(`${kind}, coverage of the search`, percent(search.coverage), targets.coverage);
  });
}

for (const kind of ['soft wall', 'sharp cliff']) {
  test(`a climb towards SC 2,000: ${kind}`, () => {
    for (const arms of [1, 2]) {
      const { error, coverage } = climb(kind, SEEDS.slice(0, 100 / arms), arms);
      show(
        `${kind}, ${arms} at once`,
        `error ${error.toFixed(4)}, coverage ${percent(coverage)}`,
        '90%',
      );
    }
  });
}

test('the time that a fit and a pick of the search take', async () => {
  const random = Random.seeded('timing');
  const truth = KINDS['soft wall'](random);
  const medianOf = async (repeats, work) => {
    const times = [];
    while (times.length < repeats) times.push(await seconds(work));
    return `${(1000 * median(times)).toFixed(1)} ms`;
  };

  for (const n of [10, 5000]) {
    const trials = cross(GRID_SIZES, DOMAIN.dd, (sc, dd) => {
      return { sc, dd, successes: Math.round(n * truth({ sc, dd })), n };
    });
    const time = await medianOf(9, () => {
      const surface = fitSurface(DOMAIN, trials);
      for (const level of [0.5, 0.9, 0.95]) surface.contour(level);
    });
    show(`fit and three contours, 24 cells of ${n}`, time, '150 ms');
  }

  const search = new Search(DOMAIN, LEVEL);
  const pending = [10, 20, 30].map((sc) => ({ sc, dd: 2 }));
  show('one pick', await medianOf(99, () => search.next({ pending, costOf, random })), 'a few ms');
});
