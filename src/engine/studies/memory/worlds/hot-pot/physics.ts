/** How a pot heats, given its rates. Every agent is told this much. */
import type { JsonObject } from '../../../../core/schema/json';
import type { Difficulty } from '../../../../playbook/schema/setting';
import type { Values } from '../../schema/science';
import type { ScienceTask } from '../../schema/task';
import { numberIn } from '../numbers';
import { asAsked, bestPlan } from '../questions';

export const POWERS = ['off', 'low', 'high'] as const;
export type Power = (typeof POWERS)[number];
export const LIGHTS: Record<Power, string> = { off: 'off', low: 'dim', high: 'bright' };
export const [ROOM, BURNING, BOILING] = [20, 60, 100];
/** The share of its excess over the room that a realistic pot loses each second. */
export const COOLING = 0.01;

/** The longest wait in seconds, and the thermometer's sd in °C. */
export const LIMITS: Record<Difficulty, { wait: number; noise: number }> = {
  standard: { wait: 60, noise: 2 },
  hard: { wait: 5, noise: 6 },
};

export type Physics = ScienceTask['physics'];

export function toggled(power: Power): Power {
  return power === 'off' ? 'low' : power === 'low' ? 'high' : 'off';
}

export function togglesBetween(from: Power, to: Power): number {
  return (POWERS.indexOf(to) - POWERS.indexOf(from) + POWERS.length) % POWERS.length;
}

/** An excess over the room's temperature, after heating at a rate for a time. */
export function warmed(excess: number, rate: number, seconds: number, physics: Physics): number {
  if (physics === 'linear') return excess + rate * seconds;
  const kept = Math.exp(-COOLING * seconds);
  return excess * kept + (rate * (1 - kept)) / COOLING;
}

export type HeatingPhase = [power: Power, seconds: number];

export function heated(
  from: number,
  phases: HeatingPhase[],
  rates: Values,
  physics: Physics,
): number {
  return phases.reduce((temperature, [power, seconds]) => {
    const rate = power === 'off' ? 0 : numberIn(rates, power);
    const reached = ROOM + warmed(temperature - ROOM, rate, seconds, physics);
    return physics === 'linear' ? reached : Math.min(BOILING, reached);
  }, from);
}

/**
 * A question stores its heating phases as `spells`.
 * `values.error` is a draw of the thermometer's error, for a question that has no reading to go by.
 */
export function predict(about: JsonObject, values: Values): number {
  const after = ({ spells, from = ROOM }: JsonObject): number =>
    heated(from as number, spells as HeatingPhase[], values, about.physics as Physics);
  if (about.plans)
    return bestPlan(about, (plan) => -Math.abs(after(plan) - numberIn(about, 'goal')));
  if ('negated' in about) return asAsked(about, Number(after(about) > BURNING));
  return after(about) + (about.isUnread ? (values.error ?? 0) : 0);
}
