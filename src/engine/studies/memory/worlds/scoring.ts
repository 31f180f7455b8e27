/**
 * One strictly proper rule, the kernel score, grades every answer from 0 to 1. For a probability or
 * a choice it is one less the Brier score. For a number it takes a Gaussian kernel of a set width.
 */
import erfc from '@stdlib/math-base-special-erfc';
import { deviation, greatest, mean, range, rollups } from 'd3';
import type { Action } from '../../../core/schema/events';
import { share, z } from '../../../core/schema/zod';
import { rounded } from '../../../stats/describe';
import type { ScienceAnswer, ScienceQuestion, Values } from '../schema/science';
import type { Method, Posterior } from './contracts';

const SAMPLES = 200;

/** The fields of a valid answer to the question. */
export function answerFields(question: ScienceQuestion): z.ZodRawShape {
  switch (question.form) {
    case 'probability':
      return { probability: share };
    case 'choice':
      return { choice: z.int().min(1).max(question.options.length), confidence: share };
    case 'number':
      return { value: z.number().min(-1e9).max(1e9), sd: z.number().min(0).max(1e9) };
  }
}

export function answerIn(action: Action, question: ScienceQuestion): ScienceAnswer | undefined {
  if (typeof action === 'string' || action.tool !== 'answer') return undefined;
  return z.object(answerFields(question)).safeParse(action.args).data as ScienceAnswer | undefined;
}

export interface Grade {
  score: number;
  /** The probability that the answer gave to something, and how true that was. */
  forecast: [number, number];
}

export function grade(
  question: ScienceQuestion,
  answer: ScienceAnswer,
  key: number,
  width = 1,
): Grade {
  if ('probability' in answer) {
    return { score: 1 - (answer.probability - key) ** 2, forecast: [answer.probability, key] };
  }
  if ('choice' in answer) {
    const others = 'options' in question ? question.options.length - 1 : 1;
    const { choice, confidence } = answer;
    const rest = (1 - confidence) / others;
    const onKey = choice === key ? confidence : rest;
    return {
      score: 0.5 + onKey - (confidence ** 2 + others * rest ** 2) / 2,
      forecast: [confidence, Number(choice === key)],
    };
  }
  const { value, sd } = answer;
  const spread = width ** 2 + sd ** 2;
  const nearKey = (width / Math.sqrt(spread)) * Math.exp(-((value - key) ** 2) / (2 * spread));
  const nearItself = width / Math.sqrt(spread + sd ** 2);
  return {
    score: 0.5 + nearKey - nearItself / 2,
    forecast: [1 - erfc(width / (sd * Math.SQRT2)), Number(Math.abs(value - key) <= width)],
  };
}

export function keyAsAnswer({ form }: ScienceQuestion, key: number): ScienceAnswer {
  if (form === 'probability') return { probability: key };
  return form === 'choice' ? { choice: key, confidence: 1 } : { value: key, sd: 0 };
}

/** Questions are negated and options shuffled at random, so no fixed answer beats indifference. */
export function indifferent(question: ScienceQuestion): ScienceAnswer {
  return question.form === 'choice'
    ? { choice: 1, confidence: 1 / question.options.length }
    : { probability: 0.5 };
}

/** Some of the worlds that a belief allows, as often as it expects them. */
export function worldsIn(posterior: Posterior, uniform: () => number): Values[] {
  return range(SAMPLES).map(() => posterior.sample(uniform));
}

/** Answers from a belief, by putting the question to each of its worlds. */
export function answerFrom(
  worlds: Values[],
  { predict }: Method,
  question: ScienceQuestion,
): ScienceAnswer {
  const keys = worlds.map((values) => predict(question.about, values));
  const centre = rounded(mean(keys) ?? 0);
  if (question.form === 'probability') return { probability: centre };
  if (question.form === 'number') return { value: centre, sd: rounded(deviation(keys) ?? 0) };
  const votes = rollups(
    keys,
    ({ length }) => length,
    (key) => key,
  );
  const [choice, times] = greatest(votes, ([, count]) => count) ?? [1, 0];
  return { choice, confidence: rounded(times / worlds.length) };
}
