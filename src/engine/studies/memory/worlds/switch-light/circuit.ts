/** How the circuit works, given its parameters. Every agent is told this much. */
import type { JsonObject } from '../../../../core/schema/json';
import type { Values } from '../../schema/science';
import { numberIn } from '../numbers';
import { asAsked, bestPlan } from '../questions';

/** How often the light is misread on the hard setting. */
export const HARD_MISREAD = 0.35;

/** How often the nth inspection of the wires suggests the right layout. */
export function hintAccuracy(inspection: number): number {
  return inspection <= 1 ? 0.5 : inspection === 2 ? 0.75 : 0.95;
}

export function isWiredOn(switchOn: boolean, inverted: number): boolean {
  return switchOn !== (inverted === 1);
}

/** `values.startedStuck` says whether this episode's relay did, for questions that rewind it. */
export function predict(about: JsonObject, values: Values): number {
  const litAfter = (plan: JsonObject): number => {
    const stuck = numberIn(values, about.isRewind ? 'startedStuck' : 'sticks');
    const stillStuck = stuck * (1 - numberIn(values, 'frees')) ** numberIn(plan, 'jiggles');
    return isWiredOn(plan.switchOn === true, numberIn(values, 'inverted')) ? 1 - stillStuck : 0;
  };
  if (about.plans) return bestPlan(about, litAfter);
  const [lit, misread] = [litAfter(about), Number(about.misread ?? 0)];
  return asAsked(about, lit + misread * (1 - 2 * lit));
}
