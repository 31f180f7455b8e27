import { groups, sum } from 'd3';
import { meanOf, tally, type EpisodeSummary } from '../../schema/episode';
import { isScored } from '../../schema/outcome';
import { MEASURES, type ArmReport, type Cell, type Mean, type Report } from '../../schema/report';
import type { ArmInfo, RunContent } from '../../schema/run';
import { modelsOf, type Spec } from '../../schema/spec';
import { findCrossing } from '../../stats/crossing';
import { wilson } from '../../stats/intervals';
import { findingOf } from './finding';

const succeeded = ({ outcome }: EpisodeSummary): boolean => outcome?.status === 'success';
const wasNotScored = ({ outcome }: EpisodeSummary): boolean => outcome?.status === 'not-scored';
const wasScored = ({ outcome }: EpisodeSummary): boolean => isScored(outcome);

/** Repeats of one task are not independent, so intervals count tasks. */
function distinctTasks(episodes: EpisodeSummary[]): number {
  return new Set(episodes.map(({ task }) => `${task.sc} ${task.dd} ${task.seed}`)).size;
}

/** Every planned cell, whether played or not; for a log, the cells that it holds. */
function groupByCell(
  spec: Spec | null,
  episodes: EpisodeSummary[],
): [number, number, EpisodeSummary[]][] {
  const cells = new Map<string, [number, number, EpisodeSummary[]]>();
  const cellAt = (sc: number, dd: number): EpisodeSummary[] => {
    const cell = cells.get(`${sc} ${dd}`) ?? [sc, dd, []];
    cells.set(`${sc} ${dd}`, cell);
    return cell[2];
  };
  for (const sc of spec?.sc ?? []) for (const dd of spec?.dd ?? []) cellAt(sc, dd);
  for (const episode of episodes) cellAt(episode.task.sc, episode.task.dd).push(episode);
  return [...cells.values()].sort((a, b) => a[0] - b[0] || a[1] - b[1]);
}

function meanWithInterval(
  episodes: EpisodeSummary[],
  measure: (typeof MEASURES)[number],
): Mean | null {
  const measured = episodes.filter((episode) => episode[measure] !== null);
  const mean = meanOf(measured.map((episode) => episode[measure]));
  return mean === null
    ? null
    : { mean, ...wilson(mean, distinctTasks(measured)), n: measured.length };
}

function reportArm(arm: ArmInfo, spec: Spec | null, episodes: EpisodeSummary[]): ArmReport {
  const fitted = groupByCell(spec, episodes).map(([sc, dd, members]) => {
    const scored = members.filter(wasScored);
    const successes = scored.filter(succeeded).length;
    const trials = { sc, rate: successes / scored.length || 0, n: distinctTasks(scored) };
    const notScored = members.filter(wasNotScored).length;
    const cell: Cell = {
      sc,
      dd,
      n: scored.length,
      successes,
      notScored,
      ...wilson(trials.rate, trials.n),
    };
    return { cell, trials };
  });
  const cells = fitted.map(({ cell }) => cell);
  const boundary = groups(fitted, ({ cell }) => cell.dd)
    .map(([dd, row]) => ({ dd, ...findCrossing(row.map(({ trials }) => trials)) }))
    .sort((a, b) => a.dd - b.dd);

  const scored = episodes.filter(wasScored);
  const surface = { n: scored.length, successes: scored.filter(succeeded).length, cells, boundary };
  const labels = groups(
    scored.flatMap((episode) => Object.entries(episode.labels)),
    ([label]) => label,
  );
  const calls = (kind: keyof EpisodeSummary['calls']): number =>
    sum(scored, (episode) => episode.calls[kind]);
  return {
    ...arm,
    simulated: arm.driver === 'simulated',
    finding: findingOf(surface),
    ...surface,
    notScored: episodes.filter(wasNotScored).length,
    measures: Object.fromEntries(
      MEASURES.map((measure) => [measure, meanWithInterval(scored, measure)]),
    ) as ArmReport['measures'],
    labels: Object.fromEntries(labels.map(([label, counts]) => [label, sum(counts, ([, n]) => n)])),
    calls: {
      total: calls('total'),
      capped: calls('capped'),
      repaired: calls('repaired'),
      unreadable: calls('unreadable'),
      cut: calls('cut'),
    },
    servedBy: [...new Set(scored.flatMap((episode) => episode.servedBy))],
  };
}

export function isPriced(spec: Spec | null): boolean {
  return spec !== null && modelsOf(spec).every((model) => model.usdPerMillion !== undefined);
}

export function reportOf(run: RunContent, episodes: EpisodeSummary[]): Report {
  const causes = episodes.flatMap(({ outcome }) =>
    outcome?.status === 'not-scored' ? outcome.cause : [],
  );
  return {
    study: 'collapse',
    planned: run.planned,
    scored: episodes.filter(wasScored).length,
    notScored: causes.length,
    notScoredBy: tally(causes),
    spentUsd: isPriced(run.spec) ? run.ledger.spent.usd : null,
    spentTokens: run.ledger.spent.tokens,
    arms: run.arms.map((arm, index) =>
      reportArm(
        arm,
        run.spec,
        episodes.filter((episode) => episode.arm === index),
      ),
    ),
  };
}
