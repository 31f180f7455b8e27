/** Small helps for writing questions. */
import { maxIndex } from 'd3';
import type { Random } from '../../../core/random';
import type { QuestionType } from '../../../core/schema/grade';
import { canonicalJson, sorted, type JsonObject } from '../../../core/schema/json';
import type { ScienceQuestion } from '../schema/science';

/** Asks for the chance of something or of its opposite, at random, so that no bias earns a score. */
export function chanceQuestion(
  type: QuestionType,
  random: Random,
  lead: string,
  [event, opposite]: [string, string],
  about: JsonObject,
): ScienceQuestion {
  const negated = random.fraction() < 0.5;
  const text = `${lead} What is the chance that ${negated ? opposite : event}?`;
  return { type, form: 'probability', text, about: { ...about, negated } };
}

/** The chance that such a question asks for, given that of its event. */
export function asAsked(about: JsonObject, chance: number): number {
  return about.negated ? 1 - chance : chance;
}

/** The number, from 1, of the best of a question's `plans`. */
export function bestPlan(about: JsonObject, merit: (plan: JsonObject) => number): number {
  return maxIndex(about.plans as JsonObject[], merit) + 1;
}

/** The same for a question and its opposite, and for any order of its options. */
export function gistOf({
  type,
  about: { negated, plans = [], ...about },
}: ScienceQuestion): string {
  return canonicalJson([
    type,
    about,
    sorted((plans as JsonObject[]).map((plan) => canonicalJson(plan))),
  ]);
}
