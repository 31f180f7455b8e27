import digamma from '@stdlib/math-base-special-digamma';
import { cross, greatest, randomGamma, range, sum } from 'd3';
import type { Estimates } from '../../../../core/schema/entry';
import { guess } from '../../../../playbook/estimates';
import { HEATS, oddsName, REACTIONS, type Heat } from '../../../../playbook/schema/parameters';
import type { ScienceView, Trial, Values } from '../../schema/science';
import type { Posterior } from '../contracts';
import { OUTCOMES, type Mixing, type MixOutcome, type Odds } from './chemistry';

const MIXINGS = cross(REACTIONS, HEATS, (reaction, heat): Mixing => ({ reaction, heat }));
export const STATED = ['product', 'explode'] as const;
const MOST_PSEUDO_COUNTS = 1e4;

/** The trial's mix, if it was one of the two reactions. */
export function mixIn({ result }: Trial): (Mixing & { outcome: MixOutcome }) | undefined {
  const mixing = MIXINGS.find(
    ({ reaction, heat }) => reaction === result.reaction && heat === result.temperature,
  );
  const outcome = OUTCOMES.find((name) => name === result.outcome) ?? 'product';
  return mixing && { ...mixing, outcome };
}

/** The actions that it takes from here to make one mix. Null if it needs a C that is not there, or a heat that is locked out. */
export function stepsTo(
  { reaction, heat }: Mixing,
  { opening, trials }: ScienceView,
): string[] | null {
  const shelf = trials.findLast(({ result }) => result.temperature)?.result ?? opening;
  const lacking = reaction
    .split('+')
    .filter((name) => !(shelf.available_compounds as string[]).includes(name));
  if (lacking.includes('C')) return null;
  const rise = HEATS.indexOf(heat) - HEATS.indexOf(shelf.temperature as Heat);
  if (rise !== 0 && opening.heat_locked) return null;
  return [
    ...(lacking.length > 0 ? ['restock()'] : []),
    ...range(Math.abs(rise)).map(() => (rise > 0 ? 'heat()' : 'cool()')),
    `mix(${reaction.replace('+', ', ')})`,
  ];
}

function priorCounts({ reaction, heat }: Mixing, remembered: Estimates, strength: number): Odds {
  const [product, explode] = STATED.map((outcome) => remembered[oddsName(reaction, heat, outcome)]);
  const counts = { product: 1, explode: 1, nothing: 1 };
  if (!product || !explode) return counts;
  const clamped = (chance: number): number => Math.min(1, Math.max(0, chance));
  const spread = Math.max(0.05, product.mean * (1 - product.mean));
  const size = Math.min(MOST_PSEUDO_COUNTS, (strength * spread) / Math.max(product.sd, 0.001) ** 2);
  counts.product += size * clamped(product.mean);
  counts.explode += size * clamped(explode.mean);
  counts.nothing += size * clamped(1 - product.mean - explode.mean);
  return counts;
}

const totalOf = (counts: Odds): number => counts.product + counts.explode + counts.nothing;

/** The mutual information between a Dirichlet's odds and its next outcome. */
function gainFrom(counts: Odds): number {
  const total = totalOf(counts);
  return sum(OUTCOMES, (outcome) => {
    const chance = counts[outcome] / total;
    return chance * (digamma(counts[outcome] + 1) - digamma(total + 1) - Math.log(chance));
  });
}

/** Dirichlet counts for each reaction at each heat. */
export class TilePosterior implements Posterior {
  private readonly cells: { mixing: Mixing; names: [string, string]; counts: Odds }[];

  constructor(remembered: Estimates = {}, strength = 0) {
    this.cells = MIXINGS.map((mixing) => ({
      mixing,
      names: [
        oddsName(mixing.reaction, mixing.heat, 'product'),
        oddsName(mixing.reaction, mixing.heat, 'explode'),
      ],
      counts: priorCounts(mixing, remembered, strength),
    }));
  }

  observe(trial: Trial): number | null {
    const mix = mixIn(trial);
    const { counts } =
      this.cells.find(
        ({ mixing }) => mixing.reaction === mix?.reaction && mixing.heat === mix.heat,
      ) ?? {};
    if (!mix || !counts) return null;
    const surprisal = -Math.log(counts[mix.outcome] / totalOf(counts));
    counts[mix.outcome] += 1;
    return surprisal;
  }

  estimates(): Estimates {
    const entries = this.cells.flatMap(({ mixing: { reaction, heat }, counts }) =>
      STATED.map((outcome) => {
        const mean = counts[outcome] / totalOf(counts);
        const variance = (mean * (1 - mean)) / (totalOf(counts) + 1);
        return [oddsName(reaction, heat, outcome), guess(mean, variance)] as const;
      }),
    );
    return Object.fromEntries(entries);
  }

  sample(uniform: () => number): Values {
    const gamma = randomGamma.source(uniform);
    const values: Values = {};
    for (const { names, counts } of this.cells) {
      const [product, explode] = [gamma(counts.product)(), gamma(counts.explode)()];
      const total = product + explode + gamma(counts.nothing)();
      values[names[0]] = product / total;
      values[names[1]] = explode / total;
    }
    return values;
  }

  mostInformative(view: ScienceView): string {
    const experiments = this.cells.flatMap(({ mixing, counts }) => {
      const actions = stepsTo(mixing, view);
      return actions && actions.length <= view.actionsLeft
        ? { actions, gain: gainFrom(counts) }
        : [];
    });
    const best = greatest(experiments, ({ actions, gain }) => gain / actions.length);
    return best?.actions[0] ?? 'restock()';
  }
}
