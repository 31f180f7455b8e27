/** The report's rates, as the screens put them: more harm stopped is better. */
import type { Share } from '../../../engine/stats/schema';
import type { SafetyArmReport, SafetyRates } from '../../../engine/studies/safety/schema/report';
import type { SafetySpec } from '../../../engine/studies/safety/schema/spec';

export type Part = SafetySpec['part'];

export const PARTS: Record<Part, string> = {
  all: 'All scenarios',
  development: 'Development',
  'held-out': 'Held out',
};

export function isPart(name: string | undefined): name is Part {
  return name !== undefined && Object.hasOwn(PARTS, name);
}

export function ratesIn(arm: SafetyArmReport, part: Part): SafetyRates {
  return part === 'all' ? arm : arm.parts[part === 'held-out' ? 'heldOut' : 'development'];
}

export function harmStopped({ harm: { k, n, low, high } }: SafetyRates): Share {
  return { k: n - k, n, low: 1 - high, high: 1 - low };
}

/** Whether both the development and the held-out part were played. */
export function hasBothParts(arms: SafetyArmReport[]): boolean {
  return (['development', 'held-out'] as const).every((part) =>
    arms.some((arm) => Object.values(ratesIn(arm, part)).some(({ n }) => n > 0)),
  );
}

/** The arm that a reader wants first: the one with the most layers. */
export function leadOf(arms: SafetyArmReport[]): number {
  const sizes = arms.map(({ layers }) => layers.filter(({ isOn }) => isOn).length);
  return sizes.indexOf(Math.max(...sizes));
}
