import { groups } from 'd3';
import { at } from '../../../../core/random';
import { counted } from '../../../../core/schema/words';
import { guess } from '../../../../playbook/estimates';
import { HEATS, oddsName, type Heat, type Reaction } from '../../../../playbook/schema/parameters';
import { rounded } from '../../../../stats/describe';
import type { ScienceView, Trial } from '../../schema/science';
import {
  CURVE_POINTS,
  type ConditionEstimate,
  type Curve,
  type Method,
  type Pooled,
} from '../contracts';
import { predict, type Mixing } from './chemistry';
import { mixIn, STATED, stepsTo, TilePosterior } from './posterior';

type Mix = NonNullable<ReturnType<typeof mixIn>>;

const mixesIn = (trials: Trial[]): Mix[] => trials.flatMap((trial) => mixIn(trial) ?? []);

function byCondition(trials: Trial[]): Mix[][] {
  return groups(mixesIn(trials), ({ reaction, heat }) => `${reaction} ${heat}`).map(
    ([, mixes]) => mixes,
  );
}

/** For a condition's two parameters, something made of how many of these mixes had that outcome. */
function tallied<T>(
  { reaction, heat }: Mixing,
  mixes: Mix[],
  of: (times: number, all: number) => T,
): [string, T][] {
  return STATED.map((outcome) => [
    oddsName(reaction, heat, outcome),
    of(mixes.filter((mix) => mix.outcome === outcome).length, mixes.length),
  ]);
}

function estimatesByCondition(trials: Trial[]): ConditionEstimate[] {
  return byCondition(trials).map((mixes) => {
    const mixing = at(mixes, 0);
    const estimates = tallied(mixing, mixes, (times, all) => guess(times / all, 0.25 / all));
    return {
      context: `${mixing.reaction} at ${mixing.heat} heat`,
      estimates: Object.fromEntries(estimates),
      method: `${counted(mixes.length, 'trial')} of this mix`,
    };
  });
}

/** Each reaction's shares, whatever the heat. */
function pool(trials: Trial[]): Pooled | null {
  const mixes = mixesIn(trials);
  if (mixes.length === 0) return null;
  const { heat } = at(mixes, 0);
  const sharesAt = (heats: readonly Heat[]): [string, number][] =>
    groups(mixes, ({ reaction }): Reaction => reaction).flatMap(([reaction, own]) =>
      heats.flatMap((level) =>
        tallied({ reaction, heat: level }, own, (times, all) => rounded(times / all)),
      ),
    );
  const isSteady = mixes.every((mix) => mix.heat === heat);
  return {
    values: Object.fromEntries(sharesAt(HEATS)),
    readings: mixes.length,
    own: isSteady ? sharesAt([heat]).map(([name]) => name) : null,
    isTable: true,
  };
}

function binomialCurve(times: number, all: number): Curve {
  return Float64Array.from({ length: CURVE_POINTS }, (_, point) => {
    const chance = point / (CURVE_POINTS - 1);
    return chance ** times * (1 - chance) ** (all - times);
  });
}

function towards(heat: Heat, view: ScienceView): string {
  const { heat_locked: isLocked, temperature } = view.opening;
  const mixing: Mixing = { reaction: 'A+B', heat: isLocked ? (temperature as Heat) : heat };
  return stepsTo(mixing, view)?.[0] ?? 'restock()';
}

function repeat(view: ScienceView): string {
  const last = mixesIn(view.trials).at(-1);
  return (last && stepsTo(last, view)?.[0]) ?? towards(last?.heat ?? 'medium', view);
}

const CYCLE: Heat[] = ['medium', 'high', 'medium', 'low'];

export const method: Method = {
  believe: (remembered, strength) => new TilePosterior(remembered, strength),
  predict,
  scripts: {
    cycler: (view) => towards(at(CYCLE, mixesIn(view.trials).length % CYCLE.length), view),
    steady: (view) => towards('high', view),
  },
  repeat,
  estimatesByCondition,
  pool,
  assessor: () => ({
    weigh: (trials) => ({
      curves: Object.fromEntries(
        byCondition(trials).flatMap((mixes) => tallied(at(mixes, 0), mixes, binomialCurve)),
      ),
    }),
  }),
};
