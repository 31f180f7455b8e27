import { cross, sum } from 'd3';
import { at, type Random } from '../../../../core/random';
import {
  HEATS,
  oddsName,
  REACTIONS,
  type Heat,
  type Reaction,
} from '../../../../playbook/schema/parameters';
import { rounded } from '../../../../stats/describe';
import type { Values } from '../../schema/science';
import type { Science, Simulator } from '../contracts';
import { between } from '../numbers';
import { OUTCOMES, type Odds } from './chemistry';
import { visibleStateOf, play, RESTOCKED, type Tile } from './dynamics';
import { method } from './method';
import { ask } from './questions';

const odds = (product: number, explode: number, nothing: number): Odds => ({
  product,
  explode,
  nothing,
});
const CLASSIC_BASES = { 'A+B': odds(0.8, 0.1, 0.1), 'C+B': odds(0.7, 0.2, 0.1) };
const CLASSIC_FACTORS = {
  low: odds(0.7, 0.5, 1.3),
  medium: odds(1, 1, 1),
  high: odds(1.2, 2, 0.5),
};

/** Squaring spreads the odds out, so that mixes really differ. */
function drawOdds(random: Random): Odds {
  const weight = (): number => between(random, 0.2, 1) ** 2;
  return odds(1.5 * weight(), weight(), weight());
}

/** A reaction's base odds, times its heat's factors, brought back to a sum of 1. */
function tableOf(bases: Record<Reaction, Odds>, factors: Record<Heat, Odds>, change = 1): Values {
  const entries = cross(REACTIONS, HEATS).flatMap(([reaction, heat]) => {
    const weightOf = (outcome: keyof Odds): number =>
      bases[reaction][outcome] * factors[heat][outcome] * (outcome === 'explode' ? change : 1);
    const total = sum(OUTCOMES, weightOf);
    return (['product', 'explode'] as const).map(
      (outcome) => [oddsName(reaction, heat, outcome), rounded(weightOf(outcome) / total)] as const,
    );
  });
  return Object.fromEntries(entries);
}

const START: Tile = { heat: 'medium', stock: { A: 1, B: 2, C: 0, D: 0 }, time: 0 };

const simulator: Simulator<Tile> = {
  rules: ({
    difficulty,
  }) => `On a tile at low, medium or high heat you mix compounds. A+B can give C, and C+B can give D. Any mix may instead explode or come to nothing, with odds that depend on the reaction and the heat. One draw of luck decides a mix: the best draws give the product, and the worst an explosion. Other pairs never give a product.
Actions:
- mix(first, second): uses up one of each, whatever happens.
- heat(), cool(): ${difficulty === 'hard' ? 'are refused, for each episode is locked at a heat that is drawn for it' : 'move the tile one level'}.
- restock(): brings your stock up to ${RESTOCKED.A} of A and ${RESTOCKED.B} of B.
- inspect(compound): describes it.`,
  verbs: { mix: ['first', 'second'], heat: [], cool: [], restock: [], inspect: ['compound'] },
  actions: ['mix(A, B)', 'mix(C, B)', 'heat()', 'cool()', 'restock()', 'inspect(A)'],
  classic: (change) => tableOf(CLASSIC_BASES, CLASSIC_FACTORS, change),
  drawn: (change, random) =>
    tableOf(
      { 'A+B': drawOdds(random), 'C+B': drawOdds(random) },
      { low: drawOdds(random), medium: drawOdds(random), high: drawOdds(random) },
      change,
    ),
  begin({ task, episodeDraws }) {
    const isLocked = task.difficulty === 'hard';
    const drawn = at(HEATS, Math.floor(at(episodeDraws, 0) * HEATS.length));
    const state = isLocked ? { ...START, heat: drawn } : START;
    return {
      state,
      opening: { ...visibleStateOf(state), ...(isLocked && { heat_locked: true }), time: 0 },
    };
  },
  play,
  ask,
};

export const chemTile: Science = { simulator, method: () => method };
