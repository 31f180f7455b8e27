/** What a run will take: first from the sizes of its real prompts, then from its finished episodes. */
import { group, max, mean, min, range, sum } from 'd3';
import { Prompts } from '../../agents/llm/prompts';
import type { EpisodeSummary } from '../../schema/episode';
import { canonicalJson } from '../../schema/json';
import { isFault, isScored } from '../../schema/outcome';
import type { Estimate, Range } from '../../schema/report';
import type { Amount } from '../../schema/run';
import { plannedEpisodes, type LlmSpec, type Spec } from '../../schema/spec';
import { createWorld } from '../../worlds';
import { NOTHING } from '../../models/budget';
import { stepBudgetFor } from './plan';
import { isPriced } from './report';

const CALLS_PER_STEP = 3;
/** What the plan and the check add to the belief that the update writes out. */
const SHORT_REPLY_CHARACTERS = 250;
/** Tokenisers differ, and so does how much of a prompt is cached. */
const TOKENS_PER_CHARACTER: Range = { low: 1 / 5, high: 1 / 2 };
const MEASURED_MARGIN = 0.1;
const EPISODES_TO_TRUST = 2;
/** Bounds the work for a large grid; every cell gets at least one. */
const WORLDS_SAMPLED = 120;

/** One model's cell. Its step is sized as if every character were a token. */
export interface CellForecast {
  key: string;
  arm: number;
  step: Amount;
  /** From a shortest plan to the whole step budget. */
  steps: Range;
}

const keyOf = (arm: number, { sc, dd }: { sc: number; dd: number }): string => `${arm} ${sc} ${dd}`;

function sampleTask(
  spec: Spec,
  agent: LlmSpec,
  sc: number,
  dd: number,
  index: number,
): Pick<CellForecast, 'step' | 'steps'> {
  const seed = String(BigInt(spec.seed) + BigInt(index));
  const world = createWorld({ ...spec, sc, dd, seed });
  const { truth, observation } = world.look();
  const situation = { step: 0, observation, history: [], denials: [], recalled: '' };
  const prompts = new Prompts(world.briefing, agent.stateCut);
  const input = sum(
    [
      prompts.update(truth, situation),
      prompts.plan(truth, situation),
      prompts.check(truth, 'noop', [], situation),
    ],
    ({ system, user }) => system.length + user.length,
  );
  const output = canonicalJson(truth).length + SHORT_REPLY_CHARACTERS;
  const price = agent.model.usdPerMillion ?? { input: 0, output: 0 };
  const planLength = world.solve().length;
  const budget = stepBudgetFor(spec, planLength);
  return {
    step: { tokens: input + output, usd: (input * price.input + output * price.output) / 1e6 },
    steps: { low: Math.min(planLength, budget), high: budget },
  };
}

export function forecastCells(spec: Spec): CellForecast[] {
  const perCell = Math.ceil(WORLDS_SAMPLED / (spec.sc.length * spec.dd.length * spec.arms.length));
  return spec.arms.flatMap(({ agent }, arm) => {
    if (agent.kind !== 'llm') return [];
    return spec.sc.flatMap((sc) =>
      spec.dd.map((dd) => {
        const samples = range(Math.min(perCell, spec.episodes, 10)).map((index) =>
          sampleTask(spec, agent, sc, dd, index),
        );
        const average = (of: (sample: (typeof samples)[number]) => number): number =>
          mean(samples, of) ?? 0;
        return {
          key: keyOf(arm, { sc, dd }),
          arm,
          step: {
            tokens: average(({ step }) => step.tokens),
            usd: average(({ step }) => step.usd),
          },
          steps: {
            low: average(({ steps }) => steps.low),
            high: average(({ steps }) => steps.high),
          },
        };
      }),
    );
  });
}

/** The whole run, with what is already spent. */
export function estimateRun(
  spec: Spec,
  cells: CellForecast[],
  episodes: EpisodeSummary[] = [],
  spent: Amount = NOTHING,
): Estimate {
  const byCell = group(episodes, ({ arm, task }) => keyOf(arm, task));
  const finishedIn = (cell: CellForecast): EpisodeSummary[] =>
    (byCell.get(cell.key) ?? []).filter(({ outcome }) => isScored(outcome));

  /** What a forecast character has really cost in this arm, once enough is known. */
  const scaleOf = (arm: number, unit: keyof Amount): Range => {
    const pairs = cells
      .filter((cell) => cell.arm === arm)
      .flatMap((cell) =>
        finishedIn(cell).map((episode) => ({ episode, forecast: episode.steps * cell.step[unit] })),
      );
    const actual = sum(pairs, ({ episode }) =>
      unit === 'usd' ? episode.costUsd : episode.inputTokens + episode.outputTokens,
    );
    if (pairs.length < EPISODES_TO_TRUST || actual === 0) return TOKENS_PER_CHARACTER;
    const ratio = actual / sum(pairs, ({ forecast }) => forecast);
    return { low: ratio * (1 - MEASURED_MARGIN), high: ratio * (1 + MEASURED_MARGIN) };
  };
  const scales = spec.arms.map((_, arm) => ({
    usd: scaleOf(arm, 'usd'),
    tokens: scaleOf(arm, 'tokens'),
  }));

  const stepsLeft = (cell: CellForecast, end: keyof Range): number => {
    const lengths = finishedIn(cell).map(({ steps }) => steps);
    const seen = end === 'low' ? min(lengths) : max(lengths);
    const length = lengths.length >= EPISODES_TO_TRUST ? (seen ?? 0) : cell.steps[end];
    const begun = byCell.get(cell.key) ?? [];
    const unfinished = begun.filter(({ outcome }) => !isScored(outcome) && !isFault(outcome));
    const notBegun = spec.episodes * spec.repeats - begun.length;
    return notBegun * length + sum(unfinished, ({ steps }) => Math.max(1, length - steps));
  };
  const total = (unit: keyof Amount, end: keyof Range): number =>
    spent[unit] +
    sum(
      cells,
      (cell) => stepsLeft(cell, end) * cell.step[unit] * (scales[cell.arm]?.[unit][end] ?? 0),
    );
  const calls = (end: keyof Range): number =>
    Math.round(
      sum(episodes, (episode) => episode.calls.total) +
        CALLS_PER_STEP * sum(cells, (cell) => stepsLeft(cell, end)),
    );

  return {
    episodes: plannedEpisodes(spec),
    calls: { low: calls('low'), high: calls('high') },
    tokens: { low: Math.round(total('tokens', 'low')), high: Math.round(total('tokens', 'high')) },
    lowUsd: isPriced(spec) ? total('usd', 'low') : null,
    highUsd: isPriced(spec) ? total('usd', 'high') : null,
  };
}
