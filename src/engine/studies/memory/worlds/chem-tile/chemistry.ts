/** How mixing works, given its odds. Every agent is told this much. */
import type { JsonObject } from '../../../../core/schema/json';
import {
  HEATS,
  oddsName,
  REACTIONS,
  type Heat,
  type Reaction,
} from '../../../../playbook/schema/parameters';
import type { Values } from '../../schema/science';
import { numberIn } from '../numbers';
import { asAsked, bestPlan } from '../questions';

export const OUTCOMES = ['product', 'explode', 'nothing'] as const;
export type MixOutcome = (typeof OUTCOMES)[number];
export type Odds = Record<MixOutcome, number>;
export type Mixing = { reaction: Reaction; heat: Heat };

const namesOf = (reaction: Reaction, heat: Heat): [string, string] => [
  oddsName(reaction, heat, 'product'),
  oddsName(reaction, heat, 'explode'),
];
/** Made once: an answer looks odds up thousands of times, and a fresh string is slow as a key. */
const NAMES = new Map(
  REACTIONS.map((reaction) => [
    reaction,
    new Map(HEATS.map((heat) => [heat, namesOf(reaction, heat)])),
  ]),
);

export function oddsOf({ reaction, heat }: Mixing, values: Values): Odds {
  const names = NAMES.get(reaction)?.get(heat) ?? namesOf(reaction, heat);
  const [product, explode] = [numberIn(values, names[0]), numberIn(values, names[1])];
  return { product, explode, nothing: 1 - product - explode };
}

/** One uniform draw decides a mix: the lowest give the product, and the highest an explosion. */
export function outcomeOf({ product, explode }: Odds, draw: number): MixOutcome {
  return draw < product ? 'product' : draw < 1 - explode ? 'nothing' : 'explode';
}

/** The chance of the product under other odds, with whichever draw gave this outcome. */
function withSameDraw(
  outcome: MixOutcome,
  { product, explode }: Odds,
  otherProduct: number,
): number {
  const edges = {
    product: [0, product],
    nothing: [product, 1 - explode],
    explode: [1 - explode, 1],
  };
  const [low = 0, high = 1] = edges[outcome];
  return Math.min(1, Math.max(0, (otherProduct - low) / Math.max(high - low, 1e-9)));
}

export function predict(about: JsonObject, values: Values): number {
  const chanceOf = ({ mixes, outcome }: JsonObject): number =>
    (mixes as Mixing[]).reduce(
      (chance, mix) => chance * oddsOf(mix, values)[outcome as MixOutcome],
      1,
    );
  if (about.plans)
    return bestPlan(about, (plan) => (plan.outcome === 'explode' ? -1 : 1) * chanceOf(plan));
  if (!about.original) return asAsked(about, chanceOf(about));
  const original = about.original as Mixing & { outcome: MixOutcome };
  return asAsked(about, withSameDraw(original.outcome, oddsOf(original, values), chanceOf(about)));
}
