import type { Random } from '../../src/engine/core/random';
import type { Load } from '../../src/engine/studies/collapse/boundary';

/** The true chance of success. */
export type Truth = (load: Load) => number;

const MIDDLE_DD = Math.sqrt(6);

const between = (random: Random, low: number, high: number) =>
  low + (high - low) * random.fraction();
const logBetween = (random: Random, low: number, high: number) =>
  low * (high / low) ** random.fraction();

/** Logistic in ln SC around `edge`, under a ceiling of 98% to 100%. */
function falling(random: Random, slope: number, edge: (dd: number) => number): Truth {
  const ceiling = between(random, 0.98, 1);
  return ({ sc, dd }) => ceiling / (1 + (sc / edge(dd)) ** slope);
}

function tilted(random: Random): (dd: number) => number {
  const [centre, tilt] = [logBetween(random, 10, 32), between(random, 0, 0.6)];
  return (dd) => centre * (dd / MIDDLE_DD) ** -tilt;
}

/** The published puzzle cells have a slope near 7, and the tool cells go from 10/10 to 0/10. */
export const KINDS: Record<string, (random: Random) => Truth> = {
  'soft wall': (random) => falling(random, logBetween(random, 4, 10), tilted(random)),

  'sharp cliff': (random) => falling(random, logBetween(random, 25, 60), tilted(random)),

  /** Safe at low SC whatever the DD, and at low DD whatever the SC, with a rounded corner. */
  'L shape': (random) => {
    const [arm, corner] = [logBetween(random, 8, 20), logBetween(random, 1.4, 3.5)];
    const bend = between(random, 3, 8);
    return falling(random, logBetween(random, 8, 40), (dd) => arm * (1 + (corner / dd) ** bend));
  },

  /** Success falls in two stages with a shelf between, and one middle DD is easier than DD 1. */
  inexpressible: (random) => {
    const [wall, easy] = [tilted(random), random.choice([2, 4])];
    const [relief, gap] = [between(random, 1.1, 1.4), between(random, 1.8, 2.6)];
    const edge = (dd: number) => (dd === easy ? wall(1) * relief : wall(dd));
    const [slope, shelf] = [logBetween(random, 10, 25), between(random, 0.6, 0.8)];
    const early = falling(random, slope, (dd) => edge(dd) / gap);
    const late = falling(random, slope, edge);
    return (load) => (1 - shelf) * early(load) + shelf * late(load);
  },
};
