import { sum } from 'd3';
import type { Random } from '../../../core/random';
import { own, type Json } from '../../../core/schema/json';
import { rounded } from '../../../stats/describe';
import type { Values } from '../schema/science';

export function between(random: Random, low: number, high: number): number {
  return rounded(low + (high - low) * random.fraction(), 2);
}

/** A standard normal draw from two uniform ones. */
export function normalFrom([first, second]: [number, number]): number {
  return Math.sqrt(-2 * Math.log(1 - first)) * Math.cos(2 * Math.PI * second);
}

export function normalDensity(miss: number, variance: number): number {
  return Math.exp(-(miss ** 2) / (2 * variance)) / Math.sqrt(2 * Math.PI * variance);
}

/** The index that a uniform draw picks, by weights that need not sum to 1. */
export function pickBy(weights: ArrayLike<number> & Iterable<number>, draw: number): number {
  let rest = draw * sum(weights);
  for (let index = 0; index < weights.length; index++) {
    if ((rest -= weights[index] ?? 0) < 0) return index;
  }
  return weights.length - 1;
}

/** Reads a field that the caller knows to be a number. */
export function numberIn(record: Record<string, Json> | Values, name: string): number {
  const value = own<Json>(record, name);
  if (typeof value !== 'number') throw new RangeError(`Expected a number as ${name}`);
  return value;
}
