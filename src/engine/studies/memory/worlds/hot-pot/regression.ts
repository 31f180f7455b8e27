/** A reading is linear in three unknowns: the thermometer's start, and the low and high rates. */
import { range } from 'd3';
import type { Estimates } from '../../../../core/schema/entry';
import type { Trial } from '../../schema/science';
import { normalDensity } from '../numbers';
import { BOILING, LIGHTS, POWERS, ROOM, warmed, type Physics, type Power } from './physics';

export const RATES = ['low', 'high'] as const;
export type Rate = (typeof RATES)[number];

/** The same for both powers, and wide, so that it gives nothing away. */
export const RATE_PRIOR = { mean: 2, variance: 3 ** 2 };
const START_VARIANCE = 5 ** 2;
/** The thermometer's sd is unknown too. These are the values that are considered. */
export const NOISES = range(9).map((index) => 0.7 * 1.5 ** index);

/** Seconds of heating at each power that the pot still holds. */
export type Exposure = Record<Rate, number>;

export interface Measurement {
  exposure: Exposure;
  value: number;
  power: Power;
  time: number;
}

/** Follows the stove through an episode by its light and the clock, which is all that an agent sees. */
export class Stove {
  power: Power = 'off';
  exposure: Exposure = { low: 0, high: 0 };
  private time = 0;
  private hasBoiled = false;

  constructor(private readonly physics: Physics) {}

  after(exposure: Exposure, power: Power, seconds: number): Exposure {
    const at = (rate: Rate): number =>
      warmed(exposure[rate], Number(power === rate), seconds, this.physics);
    return { low: at('low'), high: at('high') };
  }

  /** Gives the trial's reading, if it has one. Once a pot has neared the boil, readings tell no rate. */
  follow({ result }: Trial): Measurement | undefined {
    const { time = this.time, stove_light: light, measured_temp: value } = result;
    if (typeof time !== 'number') return undefined;
    this.exposure = this.after(this.exposure, this.power, Math.max(0, time - this.time));
    this.time = time;
    this.power = POWERS.find((power) => LIGHTS[power] === light) ?? this.power;
    if (typeof value !== 'number') return undefined;
    this.hasBoiled ||= this.physics === 'realistic' && value > BOILING - 5;
    return this.hasBoiled ? undefined : { exposure: this.exposure, value, power: this.power, time };
  }
}

export function readingsOf(trials: Trial[], physics: Physics): Measurement[] {
  const stove = new Stove(physics);
  return trials.flatMap((trial) => stove.follow(trial) ?? []);
}

type Vector = [start: number, low: number, high: number];

/** A Gaussian over the three unknowns. */
export interface Fit {
  mean: Vector;
  covariance: [Vector, Vector, Vector];
}

export const PLACES = { low: 1, high: 2 } as const;

const dot = (a: Vector, b: Vector): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const plus = (a: Vector, b: Vector, times: number): Vector => [
  a[0] + times * b[0],
  a[1] + times * b[1],
  a[2] + times * b[2],
];

export function priorFit(remembered: Estimates = {}, strength = 0): Fit {
  const [low, high] = RATES.map((rate) => {
    const known = remembered[rate];
    const pseudo = known ? strength / Math.max(known.sd, 0.001) ** 2 : 0;
    const variance = 1 / (1 / RATE_PRIOR.variance + pseudo);
    const mean = variance * (RATE_PRIOR.mean / RATE_PRIOR.variance + pseudo * (known?.mean ?? 0));
    return { mean, variance };
  }) as [typeof RATE_PRIOR, typeof RATE_PRIOR];
  return {
    mean: [ROOM, low.mean, high.mean],
    covariance: [
      [START_VARIANCE, 0, 0],
      [0, low.variance, 0],
      [0, 0, high.variance],
    ],
  };
}

/** The reading that the fit expects, its variance before noise, and its covariance with each unknown. */
export function forecast(
  { mean, covariance: [first, second, third] }: Fit,
  { low, high }: Exposure,
): { value: number; variance: number; pull: Vector } {
  const weights: Vector = [1, low, high];
  const pull: Vector = [dot(first, weights), dot(second, weights), dot(third, weights)];
  return { value: dot(mean, weights), variance: dot(pull, weights), pull };
}

/** Bayes' rule for one reading. `density` is how probable the fit had found it. */
export function conditioned(
  fit: Fit,
  reading: Measurement,
  noise: number,
): { fit: Fit; density: number } {
  const { value, variance, pull } = forecast(fit, reading.exposure);
  const [total, miss] = [variance + noise ** 2, reading.value - value];
  const row = (place: 0 | 1 | 2): Vector => plus(fit.covariance[place], pull, -pull[place] / total);
  return {
    fit: { mean: plus(fit.mean, pull, miss / total), covariance: [row(0), row(1), row(2)] },
    density: normalDensity(miss, total),
  };
}
