import { greatest, range } from 'd3';
import type { Random } from '../../../core/random';
import { Lookahead } from './lookahead';
import { frameOf } from './model';
import { BoundaryPosterior, type PosteriorSamples } from './posterior';
import { summarise } from './summary';
import type { Domain, Load, Surface } from './types';

/** The share of picks that ignore the fit, and so can show that it has the wrong shape. */
const EXPLORING = 0.05;
/** How many loads are weighed for one pick. */
const CANDIDATES = 24;

interface Choice {
  /** Episodes that have started and not yet been observed. */
  pending: Load[];
  /** In any unit. */
  costOf(load: Load, success: boolean): number;
  random: Random;
  /** The largest SC that may be picked. By default the domain's. */
  ceiling?: number;
}

/** Looks for the contour at which success falls to `level`, one episode at a time. */
export class Search {
  private readonly posterior: BoundaryPosterior;

  constructor(
    private readonly domain: Domain,
    private readonly level: number,
  ) {
    this.posterior = new BoundaryPosterior(frameOf(domain));
  }

  /** The fit so far. It differs from `fitSurface` of the same trials only by sampling noise. */
  get surface(): Surface {
    return summarise(this.domain, this.posterior.samples);
  }

  observe({ sc, dd }: Load, success: boolean): void {
    this.posterior.absorb([{ sc, dd, successes: Number(success), n: 1 }]);
  }

  /** A whole-number SC in range, at one of the DD levels. It changes nothing but `random`. */
  next({ pending, costOf, random, ceiling = this.domain.sc[1] }: Choice): Load {
    if (random.fraction() < EXPLORING) return this.anywhere(random, ceiling);
    const { samples } = this.posterior;
    const lookahead = new Lookahead(this.domain, this.level, samples, pending);
    const best = greatest(this.candidates(samples, random, ceiling), (load) => {
      const { chance, gain } = lookahead.assess(load);
      const cost = chance * costOf(load, true) + (1 - chance) * costOf(load, false);
      // Free episodes, as with a local model, are ranked by gain alone.
      return gain / Math.max(cost, 1e-12);
    });
    return best ?? this.anywhere(random, ceiling);
  }

  private anywhere(random: Random, ceiling: number): Load {
    const { middle, span } = frameOf({ ...this.domain, sc: [this.domain.sc[0], ceiling] });
    return this.loadAt(
      middle + span * (random.fraction() - 0.5),
      random.choice(this.domain.dd),
      ceiling,
    );
  }

  /** Loads on the slopes of plausible models, so that a wide range costs no more to search. */
  private candidates({ models }: PosteriorSamples, random: Random, ceiling: number): Load[] {
    const loads = range(CANDIDATES).map(() => {
      const [model, dd] = [random.choice(models), random.choice(this.domain.dd)];
      const threshold = model.thresholdAt(this.posterior.frame.depthOf(dd));
      return this.loadAt(threshold + (1 - 4 * random.fraction()) / model.slope, dd, ceiling);
    });
    return [...new Map(loads.map((load) => [`${load.sc} ${load.dd}`, load])).values()];
  }

  private loadAt(size: number, dd: number, ceiling: number): Load {
    const [min] = this.domain.sc;
    const sc = Math.min(Math.max(Math.round(Math.exp(size)), Math.ceil(min)), Math.floor(ceiling));
    return { sc, dd };
  }
}
