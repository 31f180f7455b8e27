/** What a run will take: first by its forecast, and then by its finished episodes. */
import { group, least, max, min, sum } from 'd3';
import { isFault, isScored } from '../../core/schema/outcome';
import { NOTHING } from '../../models/budget';
import type { Amount } from '../../models/schema/ledger';
import { EPISODES_TO_TRUST, MEASURED_MARGIN, TOKENS_PER_CHARACTER } from '../../run/forecast';
import { tokensOf } from '../../run/schema/episode';
import type { Estimate } from '../../run/schema/report';
import { isPriced } from '../../run/schema/spec';
import type { Range } from '../../stats/schema';
import { outlayOf, type CellForecast } from './forecast';
import type { CollapseSummary } from './schema/episode';
import { episodesOfArm, plannedEpisodes, type CollapseSpec } from './schema/spec';

/** The whole run, with what is already spent. */
export function estimateRun(
  spec: CollapseSpec,
  cells: CellForecast[],
  episodes: CollapseSummary[] = [],
  spent: Amount = NOTHING,
): Estimate {
  const byCell = group(episodes, ({ arm, task }) =>
    least(
      cells.filter((cell) => cell.arm === arm),
      ({ sc, dd }) => Math.abs(sc - task.sc) + Math.abs(dd - task.dd),
    ),
  );
  /** The share of an arm's episodes that have yet to begin. */
  const shareLeft = (arm: number): number =>
    Math.max(
      0,
      1 - episodes.filter((episode) => episode.arm === arm).length / episodesOfArm(spec, arm),
    );
  const sharesLeft = spec.arms.map((_, arm) => shareLeft(arm));
  const finishedIn = (cell: CellForecast): CollapseSummary[] =>
    (byCell.get(cell) ?? []).filter(({ outcome }) => isScored(outcome));

  /** What a forecast character has really cost in this arm, once enough is known. */
  const scaleOf = (arm: number, unit: keyof Amount, end: keyof Range): number => {
    const pairs = cells
      .filter((cell) => cell.arm === arm)
      .flatMap((cell) =>
        finishedIn(cell)
          .filter((episode) => tokensOf(episode) !== null)
          .map((episode) => ({
            episode,
            forecast: outlayOf(cell.size, cell.model, episode.steps, end)[unit],
          })),
      );
    const actual = sum(pairs, ({ episode }) =>
      unit === 'usd' ? episode.costUsd : tokensOf(episode),
    );
    if (pairs.length < EPISODES_TO_TRUST || actual === 0) {
      const overhead = max(cells, (cell) => (cell.arm === arm ? cell.overhead : 1)) ?? 1;
      return (end === 'high' ? overhead : 1) * TOKENS_PER_CHARACTER[end];
    }
    const ratio = actual / sum(pairs, ({ forecast }) => forecast);
    return ratio * (1 + (end === 'high' ? MEASURED_MARGIN : -MEASURED_MARGIN));
  };

  const lengthOf = (cell: CellForecast, end: keyof Range): number => {
    const lengths = finishedIn(cell).map(({ steps }) => steps);
    const seen = end === 'low' ? min(lengths) : max(lengths);
    return lengths.length >= EPISODES_TO_TRUST ? (seen ?? 0) : cell.steps[end];
  };
  const stepsLeft = (cell: CellForecast, end: keyof Range): number => {
    const length = lengthOf(cell, end);
    const begun = byCell.get(cell) ?? [];
    const unfinished = begun.filter(({ outcome }) => !isScored(outcome) && !isFault(outcome));
    const notBegun = cell.episodes[end] * (sharesLeft[cell.arm] ?? 0);
    return notBegun * length + sum(unfinished, ({ steps }) => Math.max(1, length - steps));
  };
  const total = (unit: keyof Amount, end: keyof Range): number => {
    const scales = spec.arms.map((_, arm) => scaleOf(arm, unit, end));
    const left = (cell: CellForecast): number => {
      const length = Math.max(1, lengthOf(cell, end));
      return (stepsLeft(cell, end) * outlayOf(cell.size, cell.model, length, end)[unit]) / length;
    };
    return spent[unit] + sum(cells, (cell) => left(cell) * (scales[cell.arm] ?? 0));
  };
  const calls = (end: keyof Range): number =>
    Math.round(
      sum(episodes, (episode) => episode.calls.total) +
        sum(
          cells,
          (cell) => cell.callsPerStep * (end === 'high' ? cell.overhead : 1) * stepsLeft(cell, end),
        ),
    );

  return {
    episodes: plannedEpisodes(spec),
    hasTightBudget: cells.some(({ steps }) => steps.high < 2 * steps.low),
    calls: { low: calls('low'), high: calls('high') },
    tokens: { low: Math.round(total('tokens', 'low')), high: Math.round(total('tokens', 'high')) },
    lowUsd: isPriced(spec) ? total('usd', 'low') : null,
    highUsd: isPriced(spec) ? total('usd', 'high') : null,
  };
}
