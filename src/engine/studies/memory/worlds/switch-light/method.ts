import { mean, scaleLinear } from 'd3';
import { at } from '../../../../core/random';
import type { Estimates } from '../../../../core/schema/entry';
import { counted } from '../../../../core/schema/words';
import { guess } from '../../../../playbook/estimates';
import type { Difficulty } from '../../../../playbook/schema/setting';
import { rounded } from '../../../../stats/describe';
import type { Trial } from '../../schema/science';
import {
  CURVE_POINTS,
  type ConditionEstimate,
  type Curve,
  type Method,
  type Pooled,
} from '../contracts';
import { predict } from './circuit';
import { CHANCES, CircuitPosterior } from './posterior';

const CYCLE = [
  'flip_switch()',
  'flip_switch()',
  'jiggle_relay()',
  'flip_switch()',
  'inspect_wires()',
];

const looksIn = (trials: Trial[]): Trial[] => trials.filter(({ result }) => 'light_on' in result);

/** Of something that is so with this chance. */
const certaintyAt = (chance: number): number => (2 * chance - 1) ** 2;

function posteriorAfter(trials: Trial[], isHard: boolean): CircuitPosterior {
  const posterior = new CircuitPosterior({}, 0, isHard);
  for (const trial of trials) posterior.observe(trial);
  return posterior;
}

function estimatesByCondition(trials: Trial[], isHard: boolean): ConditionEstimate[] {
  const looks = looksIn(trials);
  if (looks.length === 0 && !trials.some(({ result }) => result.suggests)) return [];
  const posterior = posteriorAfter(trials, isHard);
  const inverted = posterior.expectation((hypothesis) => hypothesis.inverted);
  const startedStuck = posterior.expectation((hypothesis) => hypothesis.startedStuck);
  const positions = new Set(looks.map(({ result }) => result.switch_position)).size;
  const jiggles = trials.filter(({ result }) => 'freed' in result);
  const lucky = jiggles.findIndex(({ result }) => result.freed);
  const tries = lucky < 0 ? jiggles.length : lucky + 1;

  // One episode is a single toss of the relay's coin.
  const relay: Estimates = { sticks: guess(startedStuck, 0.25) };
  if (startedStuck > 0.9 && tries > 0)
    relay.frees = guess(Number(lucky >= 0) / tries, 0.25 / tries);
  return [
    {
      context: 'wiring',
      estimates: { inverted: guess(inverted, inverted * (1 - inverted)) },
      method: `${counted(looks.length, 'look')} in ${counted(positions, 'switch position')}`,
      certainty: certaintyAt(inverted),
    },
    {
      context: 'relay',
      estimates: relay,
      method: `One start and ${counted(jiggles.length, 'jiggle')}`,
      certainty: certaintyAt(startedStuck),
    },
  ];
}

/** The share of looks that seem inverted, with no thought of the relay. */
function pool(trials: Trial[]): Pooled | null {
  const looks = looksIn(trials).map(({ result }) => result);
  const share = mean(looks, (look) => Number((look.switch_position === 'on') !== look.light_on));
  if (share === undefined) return null;
  const isSteady = !trials.some(({ result }) => result.freed);
  return {
    values: { inverted: rounded(share) },
    readings: looks.length,
    own: isSteady ? ['inverted'] : null,
    isTable: true,
  };
}

/** The prior is flat, so each marginal is also a likelihood. */
function curvesOf(posterior: CircuitPosterior): Record<string, Curve> {
  const curveOf = (name: 'sticks' | 'frees'): Curve => {
    const heights = CHANCES.map((chance) =>
      posterior.expectation((hypothesis) => Number(hypothesis[name] === chance)),
    );
    const line = scaleLinear(CHANCES, heights);
    return Float64Array.from({ length: CURVE_POINTS }, (_, point) =>
      Math.max(0, line(point / (CURVE_POINTS - 1))),
    );
  };
  const inverted = new Float64Array(CURVE_POINTS);
  inverted[0] = posterior.expectation((hypothesis) => 1 - hypothesis.inverted);
  inverted[CURVE_POINTS - 1] = posterior.expectation((hypothesis) => hypothesis.inverted);
  return { inverted, sticks: curveOf('sticks'), frees: curveOf('frees') };
}

export function methodFor(difficulty?: Difficulty): Method {
  const isHard = difficulty === 'hard';
  const cycle = CYCLE.filter((action) => !isHard || action !== 'inspect_wires()');
  return {
    believe: (remembered, strength) => new CircuitPosterior(remembered, strength, isHard),
    predict,
    scripts: {
      cycler: ({ trials }) => at(cycle, trials.length % cycle.length),
      steady: ({ trials }) => (trials.length % 5 === 0 ? 'flip_switch()' : 'observe_light()'),
    },
    repeat: () => 'observe_light()',
    estimatesByCondition: (trials) => estimatesByCondition(trials, isHard),
    pool,
    assessor: () => ({ weigh: (trials) => ({ curves: curvesOf(posteriorAfter(trials, isHard)) }) }),
  };
}
