import { cross, greatest, range, sum } from 'd3';
import { at } from '../../../../core/random';
import type { Estimates } from '../../../../core/schema/entry';
import { guess } from '../../../../playbook/estimates';
import type { ScienceView, Trial, Values } from '../../schema/science';
import type { Posterior } from '../contracts';
import { normalFrom, pickBy } from '../numbers';
import { toggled, type Physics } from './physics';
import {
  conditioned,
  forecast,
  NOISES,
  PLACES,
  priorFit,
  RATES,
  Stove,
  type Fit,
} from './regression';

/** Longer waits would always tell more, but would soon boil a real pot. */
const LONGEST_WAIT = 10;
/** Keeps an absurd reading from ruling out every level of noise. */
const LEAST_DENSITY = 1e-300;

/** One regression for each level of noise, each weighted by how well it has predicted. */
export class PotPosterior implements Posterior {
  private fits: Fit[];
  private weights = NOISES.map(() => 1 / NOISES.length);
  private readonly stove: Stove;

  constructor(
    physics: Physics,
    remembered?: Estimates,
    strength?: number,
    private readonly allowedWait = Infinity,
  ) {
    const prior = priorFit(remembered, strength);
    this.fits = NOISES.map(() => prior);
    this.stove = new Stove(physics);
  }

  /** The thermometer's sd, as the readings so far suggest. */
  get noise(): number {
    return this.average((_, noise) => noise);
  }

  observe(trial: Trial): number | null {
    const reading = this.stove.follow(trial);
    if (!reading) return null;
    const updates = this.fits.map((fit, level) => conditioned(fit, reading, at(NOISES, level)));
    const joint = updates.map(
      ({ density }, level) => at(this.weights, level) * Math.max(density, LEAST_DENSITY),
    );
    const density = sum(joint);
    this.fits = updates.map(({ fit }) => fit);
    this.weights = joint.map((weight) => weight / density);
    return -Math.log(density);
  }

  estimates(): Estimates {
    const guesses = RATES.map((rate) => {
      const place = PLACES[rate];
      const mean = this.average((fit) => fit.mean[place]);
      const variance = this.average(
        (fit) => fit.covariance[place][place] + (fit.mean[place] - mean) ** 2,
      );
      return [rate, guess(mean, variance)] as const;
    });
    return Object.fromEntries(guesses);
  }

  sample(uniform: () => number): Values {
    const normal = (): number => normalFrom([uniform(), uniform()]);
    const level = pickBy(this.weights, uniform());
    const { mean, covariance } = at(this.fits, level);
    const [[, lowVariance, shared], [, , highVariance]] = [covariance[1], covariance[2]];
    const lowMiss = Math.sqrt(lowVariance) * normal();
    const unexplained = Math.max(0, highVariance - shared ** 2 / lowVariance);
    return {
      low: mean[1] + lowMiss,
      high: mean[2] + (shared / lowVariance) * lowMiss + Math.sqrt(unexplained) * normal(),
      error: at(NOISES, level) * normal(),
    };
  }

  mostInformative({ actionsLeft, trials }: ScienceView): string {
    const hasJustWaited = trials.at(-1)?.result.duration !== undefined;
    const waits = hasJustWaited ? [0] : [0, Math.min(LONGEST_WAIT, this.allowedWait)];
    const experiments = cross(range(3), waits, (toggles, wait) => {
      let { exposure, power } = this.stove;
      for (let turn = 0; turn < toggles; turn++, power = toggled(power))
        exposure = this.stove.after(exposure, power, 1);
      exposure = this.stove.after(exposure, power, wait + 1);
      const actions = [
        ...range(toggles).map(() => 'toggle_stove()'),
        ...(wait > 0 ? [`wait(${wait})`] : []),
        'measure_temp()',
      ];
      const gain = this.average(
        (fit, noise) => Math.log1p(forecast(fit, exposure).variance / noise ** 2) / 2,
      );
      return { actions, gain };
    });
    const possible = experiments.filter(({ actions }) => actions.length <= actionsLeft);
    const best = greatest(possible, ({ actions, gain }) => gain / actions.length);
    return best?.actions[0] ?? 'measure_temp()';
  }

  private average(of: (fit: Fit, noise: number) => number): number {
    return sum(this.fits, (fit, level) => at(this.weights, level) * of(fit, at(NOISES, level)));
  }
}
