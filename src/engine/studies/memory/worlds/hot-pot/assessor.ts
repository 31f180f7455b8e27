import { descending, sum } from 'd3';
import { at } from '../../../../core/random';
import { counted } from '../../../../core/schema/words';
import { targetOf, type Trial } from '../../schema/science';
import { CURVE_POINTS, type Assessor, type Curve } from '../contracts';
import { normalDensity } from '../numbers';
import type { Physics } from './physics';
import {
  conditioned,
  NOISES,
  PLACES,
  priorFit,
  RATE_PRIOR,
  RATES,
  readingsOf,
  type Fit,
  type Measurement,
  type Rate,
} from './regression';

/** One way in which an episode's readings may have come about. */
interface FaultHypothesis {
  fit: Fit;
  noiseLevel: number;
  /** How many of the readings it takes for faults. */
  faults: number;
  weight: number;
}

const MOST_HYPOTHESES = 48;
const NEGLIGIBLE = 1e-8;
/** A faulty reading could be anywhere in a span of 100 °C. */
const FAULT_DENSITY = 1 / 100;
/** How far a rate may wander between episodes without anything having changed. */
const WANDER_VARIANCE = 0.05 ** 2;
const STEP = targetOf('hot_pot').range[1] / (CURVE_POINTS - 1);
const PRIOR_CURVE = Float64Array.from({ length: CURVE_POINTS }, (_, point) =>
  normalDensity(point * STEP - RATE_PRIOR.mean, RATE_PRIOR.variance),
);

/**
 * Adds a hypothesis's likelihood of a rate to a curve, and gives its overlap with another curve. This is
 * the study's inner loop, so the Gaussian is stepped along by its ratio.
 */
function addTo(curve: Curve, { fit, weight }: FaultHypothesis, rate: Rate, other: Curve): number {
  const place = PLACES[rate];
  const [mean, variance] = [fit.mean[place], fit.covariance[place][place] + WANDER_VARIANCE];
  const reach = 6 * Math.sqrt(variance);
  const first = Math.max(0, Math.ceil((mean - reach) / STEP));
  const last = Math.min(CURVE_POINTS - 1, (mean + reach) / STEP);
  const miss = first * STEP - mean;
  const bend = Math.exp(-(STEP ** 2) / variance);
  let density = weight * normalDensity(miss, variance);
  let ratio = Math.exp((-STEP * (miss + STEP / 2)) / variance);
  let overlap = 0;
  for (let point = first; point <= last; point++, density *= ratio, ratio *= bend) {
    const height = density / (PRIOR_CURVE[point] ?? 1);
    curve[point] = (curve[point] ?? 0) + height;
    overlap += height * (other[point] ?? 0);
  }
  return overlap;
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
    const hypotheses = this.hypothesesOf(readings);
    const curves = { low: new Float64Array(CURVE_POINTS), high: new Float64Array(CURVE_POINTS) };
    for (const hypothesis of hypotheses) addTo(curves.low, hypothesis, 'low', expected);
    const support = hypotheses.map((hypothesis) =>
      addTo(curves.high, hypothesis, 'high', expected),
    );
    const exposed = RATES.filter((rate) => readings.some(({ exposure }) => exposure[rate] > 0));

    const total = sum(support);
    let faults = 0;
    hypotheses.forEach((hypothesis, index) => {
      const share = total > 0 ? at(support, index) / total : hypothesis.weight;
      faults += share * hypothesis.faults;
      this.noiseCounts[hypothesis.noiseLevel] = at(this.noiseCounts, hypothesis.noiseLevel) + share;
    });
    this.readings.faulty += faults;
    this.readings.all += readings.length;
    const doubt = `It took ${Math.round(faults)} of ${counted(readings.length, 'reading')} for sensor faults, and kept the rest.`;
    return {
      curves: Object.fromEntries(exposed.map((rate) => [rate, curves[rate]])),
      ...(faults > 0.9 && { doubt }),
    };
  }

  private hypothesesOf(readings: Measurement[]): FaultHypothesis[] {
    const faultRate = this.isRobust ? this.readings.faulty / this.readings.all : 0;
    const prior = priorFit();
    let hypotheses = this.noiseCounts.map((weight, noiseLevel): FaultHypothesis => ({
      fit: prior,
      noiseLevel,
      faults: 0,
      weight,
    }));
    for (const reading of readings) {
      const forks = hypotheses.flatMap((hypothesis): FaultHypothesis[] => {
        const { weight, noiseLevel, faults } = hypothesis;
        const { fit, density } = conditioned(hypothesis.fit, reading, at(NOISES, noiseLevel));
        return [
          { fit, noiseLevel, faults, weight: weight * (1 - faultRate) * density },
          { ...hypothesis, faults: faults + 1, weight: weight * faultRate * FAULT_DENSITY },
        ];
      });
      const total = sum(forks, ({ weight }) => weight);
      if (total === 0) continue;
      for (const fork of forks) fork.weight /= total;
      hypotheses = forks
        .filter(({ weight }) => weight > NEGLIGIBLE)
        .sort((a, b) => descending(a.weight, b.weight))
        .slice(0, MOST_HYPOTHESES);
    }
    return hypotheses;
  }
}
