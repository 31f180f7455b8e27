import { descending, sum } from 'd3';
import { at } from '../../core/random';
import { parameterOf, type Trial } from '../../schema/memory/science';
import { counted } from '../../schema/words';
import { CURVE_POINTS, type Assessor, type Curve } from '../science/contracts';
import { normalDensity } from '../science/numbers';
import type { Physics } from './physics';
import {
  conditioned,
  NOISES,
  PLACES,
  priorFit,
  RATE_PRIOR,
  readingsOf,
  type Fit,
  type Rate,
  type Reading,
} from './regression';

/** One way in which an episode's readings may have come about. */
interface Account {
  fit: Fit;
  noiseLevel: number;
  /** How many of the readings it takes for faults. */
  faults: number;
  weight: number;
}

const MOST_ACCOUNTS = 72;
const NEGLIGIBLE = 1e-8;
/** A faulty reading could be anywhere in a span of 100 °C. */
const FAULT_DENSITY = 1 / 100;
/** How far a rate may wander between episodes without anything having changed. */
const WANDER_VARIANCE = 0.05 ** 2;
const STEP = parameterOf('hot_pot').range[1] / (CURVE_POINTS - 1);
const PRIOR_CURVE = Float64Array.from({ length: CURVE_POINTS }, (_, point) =>
  normalDensity(point * STEP - RATE_PRIOR.mean, RATE_PRIOR.variance),
);

/** Visits the account's likelihood of a rate, at each point where it is not vanishingly small. */
function trace(
  { fit, weight }: Account,
  rate: Rate,
  visit: (point: number, height: number) => void,
): void {
  const place = PLACES[rate];
  const [mean, variance] = [fit.mean[place], fit.covariance[place][place] + WANDER_VARIANCE];
  const reach = 6 * Math.sqrt(variance);
  const last = Math.min(CURVE_POINTS - 1, (mean + reach) / STEP);
  for (let point = Math.max(0, Math.ceil((mean - reach) / STEP)); point <= last; point++)
    visit(point, (weight * normalDensity(point * STEP - mean, variance)) / at(PRIOR_CURVE, point));
}

/** Any reading may be a fault. How often one is, and how noisy the rest are, is learned from the episodes. */
export class PotAssessor implements Assessor {
  /** Soft counts, which start from a faint prior. */
  private readonly readings = { faulty: 0.5, all: 10 };
  private readonly noiseCounts = NOISES.map(() => 0.1);

  constructor(
    private readonly physics: Physics,
    private readonly isRobust: boolean,
  ) {}

  weigh(trials: Trial[], expected: Curve): ReturnType<Assessor['weigh']> {
    const readings = readingsOf(trials, this.physics);
    if (readings.length === 0) return { curves: {} };
    const accounts = this.accountsOf(readings);
    const curves: Record<string, Curve> = {};
    const support = accounts.map(() => 0);
    for (const rate of ['low', 'high'] as const) {
      const isExposed = readings.some(({ exposure }) => exposure[rate] > 0);
      const curve = new Float64Array(CURVE_POINTS);
      accounts.forEach((account, index) =>
        trace(account, rate, (point, height) => {
          curve[point] = at(curve, point) + height;
          if (rate === 'high') support[index] = at(support, index) + height * at(expected, point);
        }),
      );
      if (isExposed) curves[rate] = curve;
    }

    const total = sum(support);
    let faults = 0;
    accounts.forEach((account, index) => {
      const share = total > 0 ? at(support, index) / total : account.weight;
      faults += share * account.faults;
      this.noiseCounts[account.noiseLevel] = at(this.noiseCounts, account.noiseLevel) + share;
    });
    this.readings.faulty += faults;
    this.readings.all += readings.length;
    const doubt = `It took ${Math.round(faults)} of ${counted(readings.length, 'reading')} for sensor faults, and kept the rest.`;
    return { curves, ...(faults > 0.9 && { doubt }) };
  }

  private accountsOf(readings: Reading[]): Account[] {
    const faultRate = this.isRobust ? this.readings.faulty / this.readings.all : 0;
    const prior = priorFit();
    let accounts = this.noiseCounts.map((weight, noiseLevel): Account => ({
      fit: prior,
      noiseLevel,
      faults: 0,
      weight,
    }));
    for (const reading of readings) {
      const forks = accounts.flatMap((account): Account[] => {
        const { weight, noiseLevel, faults } = account;
        const { fit, density } = conditioned(account.fit, reading, at(NOISES, noiseLevel));
        return [
          { fit, noiseLevel, faults, weight: weight * (1 - faultRate) * density },
          { ...account, faults: faults + 1, weight: weight * faultRate * FAULT_DENSITY },
        ];
      });
      const total = sum(forks, ({ weight }) => weight);
      if (total === 0) continue;
      for (const fork of forks) fork.weight /= total;
      accounts = forks
        .filter(({ weight }) => weight > NEGLIGIBLE)
        .sort((a, b) => descending(a.weight, b.weight))
        .slice(0, MOST_ACCOUNTS);
    }
    return accounts;
  }
}
