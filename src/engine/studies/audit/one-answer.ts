/** What the studies that put a question to a model about traces share. */
import type { World } from '../../core/contracts';
import type { Action, EpisodeEvent } from '../../core/schema/events';
import type { JsonObject } from '../../core/schema/json';
import type { NotScored, Outcome } from '../../core/schema/outcome';
import type { Amount } from '../../models/schema/ledger';
import type { ModelSpec } from '../../models/schema/model';
import { costAt, TOKENS_PER_CHARACTER } from '../../run/forecast';
import type { Estimate } from '../../run/schema/report';
import type { Range } from '../../stats/schema';

export const UNREADABLE: NotScored = {
  status: 'not-scored',
  cause: 'unreadable-reply',
  detail: 'The reply could not be read.',
};

export const isUnreadable = (outcome: Outcome | null): boolean =>
  outcome?.status === 'not-scored' && outcome.cause === UNREADABLE.cause;

/** A retry must not be answered by the saved replies that could not be read, so each round has a name. */
export const callInRound = (call: string, unreadRounds: number): string =>
  unreadRounds > 0 ? `${call}/${unreadRounds + 1}` : call;

/** It shows one text, and is over once an answer is given. */
export function oneAnswerWorld(
  rules: string,
  text: string,
  endingOf: (answer: Action) => Outcome = () => ({ status: 'success' }),
): World {
  let ending: Outcome | null = null;
  return {
    briefing: { rules, facts: '', known: null, actions: [], verbs: {} },
    look: () => ({
      observation: { text, state: null },
      truth: null,
      ending,
    }),
    act(answer) {
      ending = endingOf(answer);
      return { feedback: { valid: true, reason: '', missing: [] }, measures: { labels: [] } };
    },
    solve: () => [],
    fewestSteps: () => 1,
  };
}

export function answerIn(events: readonly EpisodeEvent[]): JsonObject | null {
  const action = events.find((event) => event.type === 'act')?.action;
  return typeof action === 'object' ? action.args : null;
}

/** What some calls will take, on top of what is spent. `sizeAt` gives the characters of them all. */
export function estimateOfCalls(
  calls: Range,
  sizeAt: (end: keyof Range) => { input: number; output: number },
  model: ModelSpec,
  spent: Amount,
): Omit<Estimate, 'episodes'> {
  const amountAt = (end: keyof Range): Amount => {
    const input = sizeAt(end).input * TOKENS_PER_CHARACTER[end];
    const output = sizeAt(end).output * TOKENS_PER_CHARACTER[end];
    return {
      tokens: spent.tokens + Math.round(input + output),
      usd: spent.usd + costAt(model, end, input, output),
    };
  };
  const [low, high] = [amountAt('low'), amountAt('high')];
  return {
    hasTightBudget: false,
    calls,
    tokens: { low: low.tokens, high: high.tokens },
    lowUsd: model.usdPerMillion ? low.usd : null,
    highUsd: model.usdPerMillion ? high.usd : null,
  };
}
