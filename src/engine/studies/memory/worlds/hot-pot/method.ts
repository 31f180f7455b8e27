import { max, mean, sum } from 'd3';
import { at, type Random } from '../../../../core/random';
import { counted } from '../../../../core/schema/words';
import type { Difficulty } from '../../../../playbook/schema/setting';
import { rounded } from '../../../../stats/describe';
import type { Trial } from '../../schema/science';
import type { ConditionEstimate, Method, Pooled } from '../contracts';
import { PotAssessor } from './assessor';
import { LIMITS, predict, type Physics } from './physics';
import { PotPosterior } from './posterior';
import { RATES, readingsOf } from './regression';

const [MEASURE, TOGGLE, WAIT] = ['measure_temp()', 'toggle_stove()', 'wait'];
const CYCLE = [MEASURE, TOGGLE, WAIT, MEASURE, WAIT, MEASURE, TOGGLE, WAIT, MEASURE, MEASURE];
const WAITS = [2, 3, 3, 5];
/** Passing through low on the way to high is no experiment on low. */
const LEAST_EXPOSURE = 1.5;

function filledIn(action: string, random: Random): string {
  return action === WAIT ? `wait(${random.choice(WAITS)})` : action;
}

function estimatesByCondition(trials: Trial[], physics: Physics): ConditionEstimate[] {
  const readings = readingsOf(trials, physics);
  const posterior = new PotPosterior(physics);
  for (const trial of trials) posterior.observe(trial);
  return Object.entries(posterior.estimates()).flatMap(([name, estimate]) => {
    const rate = RATES.find((candidate) => candidate === name) ?? 'low';
    const seconds = max(readings, ({ exposure }) => exposure[rate]) ?? 0;
    if (seconds < LEAST_EXPOSURE) return [];
    const method = `${counted(readings.length, 'reading')} with ${Math.round(seconds)} s on ${rate} power, scattering by about ${posterior.noise.toFixed(1)} °C around the fit`;
    return { context: `${rate} power`, estimates: { [rate]: estimate }, method };
  });
}

/** The least-squares slope of the readings, whatever the stove was doing. */
function pool(trials: Trial[]): Pooled | null {
  const readings = readingsOf(trials, 'linear');
  const middle = mean(readings, ({ time }) => time) ?? 0;
  const spread = sum(readings, ({ time }) => (time - middle) ** 2);
  if (spread === 0) return null;
  const slope = rounded(sum(readings, ({ time, value }) => (time - middle) * value) / spread);
  const { power } = at(readings, 0);
  const isSteady = readings.every((reading) => reading.power === power);
  return {
    values: { low: slope, high: slope },
    readings: readings.length,
    own: isSteady ? RATES.filter((rate) => rate === power) : null,
    isTable: false,
  };
}

export function methodFor(physics: Physics, difficulty: Difficulty = 'standard'): Method {
  return {
    believe: (remembered, strength) =>
      new PotPosterior(physics, remembered, strength, LIMITS[difficulty].wait),
    predict,
    scripts: {
      cycler: ({ trials }, random) => filledIn(at(CYCLE, trials.length % CYCLE.length), random),
      steady: ({ trials: { length } }, random) =>
        filledIn(length < 2 ? TOGGLE : length % 2 === 0 ? WAIT : MEASURE, random),
    },
    repeat: () => MEASURE,
    estimatesByCondition: (trials) => estimatesByCondition(trials, physics),
    pool,
    assessor: (isRobust) => new PotAssessor(physics, isRobust),
  };
}
