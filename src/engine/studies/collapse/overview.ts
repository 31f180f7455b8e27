import { cross, groups, max, min, sum } from 'd3';
import type { ArmInfo, RunContent } from '../../run/schema/run';
import { totalRun, wasNotScored, wasScored } from '../../run/totals';
import { meanOf } from '../../stats/describe';
import { wilson } from '../../stats/intervals';
import { compareArms } from './analysis/comparisons';
import { judgeConfirmation, recordOf } from './analysis/confirmations';
import { checkHarness } from './analysis/harness';
import { findNoCliff } from './analysis/no-cliff';
import { findOperatingPoint } from './analysis/operating-point';
import { weighRemedies } from './analysis/remedies';
import { fitSurface, type Domain, type Trials } from './boundary';
import { findingOf } from './finding';
import {
  byCell,
  distinctTasks,
  filledWindow,
  measured,
  shareOf,
  succeeded,
  type CellEpisodes,
} from './outcomes';
import { recommend } from './recommendation';
import type { CollapseSummary } from './schema/episode';
import {
  MEASURES,
  type ArmReport,
  type Cell,
  type CollapseOverview,
  type Confirmation,
  type Crossing,
  type Mean,
  type Measure,
} from './schema/report';
import { climbs, type CollapseSpec } from './schema/spec';

const LEVELS = [0.5, 0.9, 0.95];
/** Among hundreds of cells, some intervals will just miss the fit by chance. */
const MISFIT_MARGIN = 0.15;
const DEFAULT_TARGET = 0.9;

export function cellOf({ sc, dd, episodes }: CellEpisodes): Cell {
  const scored = episodes.filter(wasScored);
  const { k: successes, n, low, high } = shareOf(scored, succeeded);
  const isCosted = successes > 0 && scored.every(({ costUsd }) => costUsd !== null);
  return {
    sc,
    dd,
    n,
    successes,
    notScored: episodes.filter(wasNotScored).length,
    low,
    high,
    costPerSuccess: isCosted ? sum(scored, ({ costUsd }) => costUsd) / successes : null,
    retryInflation: successes > 0 ? n / successes : null,
  };
}

function trialsOf({ sc, dd, episodes }: CellEpisodes): Trials {
  const n = distinctTasks(episodes);
  return { sc, dd, n, successes: (n * episodes.filter(succeeded).length) / episodes.length };
}

/** Claims reach only as far as the loads that have results, or that an adaptive search is free to try. */
function domainOf(
  spec: CollapseSpec | null,
  trials: Trials[],
  cells: Cell[],
  hasFilledWindow: boolean,
): Domain {
  const played = trials.length > 0 ? trials : cells;
  const isAdaptive = spec?.search === 'adaptive';
  const reached = played.map(({ sc }) => sc);
  const sizes = !isAdaptive
    ? reached
    : climbs(spec) || hasFilledWindow
      ? [...spec.sc.slice(0, 1), ...reached]
      : spec.sc;
  const densities = isAdaptive ? spec.dd : played.map(({ dd }) => dd);
  return {
    sc: [min(sizes) ?? 1, max(sizes) ?? 1],
    dd: densities.length > 0 ? [...new Set(densities)].sort((a, b) => a - b) : [1],
  };
}

function meanWithInterval(
  episodes: CollapseSummary[],
  measure: keyof ArmReport['measures'],
): Mean | null {
  const having = episodes.filter((episode) => typeof episode[measure] === 'number');
  const mean = meanOf(having.map((episode) => episode[measure]));
  return mean === null ? null : { mean, ...wilson(mean, distinctTasks(having)), n: having.length };
}

function reportArm(
  arm: ArmInfo,
  spec: CollapseSpec | null,
  episodes: CollapseSummary[],
  target: number,
  confirmations: Confirmation[],
): ArmReport {
  const scored = episodes.filter(wasScored);
  const grid = spec?.search === 'grid' ? cross(spec.sc, spec.dd, (sc, dd) => ({ sc, dd })) : [];
  const cells = byCell(episodes, grid).map(cellOf);
  const trials = byCell(scored).map(trialsOf);
  const tooLarge = episodes.filter(filledWindow).map(({ task }) => task.sc);
  const domain = domainOf(spec, trials, cells, tooLarge.length > 0);
  const surface = fitSurface(domain, trials);
  const successes = scored.filter(succeeded).length;
  // With only one kind of outcome, a median inside the range is the prior's and not the data's.
  const isOneSided = successes === 0 || successes === scored.length;
  const evidenced = (crossing: Crossing): Crossing =>
    isOneSided && crossing.sc !== null ? { ...crossing, sc: null, beyond: 'unknown' } : crossing;
  const levels = [...new Set([...LEVELS, spec?.level ?? 0.5, spec?.target ?? DEFAULT_TARGET])];
  const contours = levels.map((level) => ({
    level,
    crossings: surface.contour(level).map(evidenced),
  }));
  const misfits = cells.filter((cell) => {
    const fitted = cell.n > 0 && surface.chanceAt(cell);
    return (
      fitted && (cell.high < fitted.low - MISFIT_MARGIN || cell.low > fitted.high + MISFIT_MARGIN)
    );
  }).length;
  const boundary = contours[0]?.crossings ?? [];
  const operatingPoint = findOperatingPoint(
    { surface, domain, trials, scored, confirmations, seed: spec?.seed.toString() },
    target,
  );
  const result = {
    n: scored.length,
    successes,
    cells,
    misfits,
    boundary,
    sizes: domain.sc,
    noCliff:
      misfits === 0 ? findNoCliff(surface, boundary, trials, operatingPoint.withdrawn) : null,
    fullWindow:
      tooLarge.length > 0 ? { episodes: tooLarge.length, from: min(tooLarge) ?? 0 } : null,
  };

  const labels = groups(
    scored.flatMap((episode) => Object.entries(episode.labels)),
    ([label]) => label,
  );
  const calls = (kind: keyof CollapseSummary['calls']): number =>
    sum(scored, (episode) => episode.calls[kind]);
  const shownAccuracy = meanWithInterval(scored, 'shownAccuracy');
  return {
    ...arm,
    simulated: arm.driver === 'simulated',
    finding: findingOf(result, operatingPoint),
    ...result,
    notScored: episodes.filter(wasNotScored).length,
    contours,
    harness: checkHarness(episodes, spec?.arms.find(({ name }) => name === arm.name)?.agent),
    operatingPoint,
    confirmations,
    measures: {
      ...(Object.fromEntries(
        MEASURES.map((measure) => [measure, meanWithInterval(scored, measure)]),
      ) as Record<Measure, Mean | null>),
      ...(shownAccuracy && { shownAccuracy }),
    },
    labels: Object.fromEntries(labels.map(([label, counts]) => [label, sum(counts, ([, n]) => n)])),
    calls: {
      total: calls('total'),
      capped: calls('capped'),
      repaired: calls('repaired'),
      unreadable: calls('unreadable'),
      lost: calls('lost'),
      cut: calls('cut'),
    },
    servedBy: [...new Set(scored.flatMap((episode) => episode.servedBy))],
  };
}

export function overviewOf(
  run: RunContent<CollapseSpec>,
  episodes: CollapseSummary[],
  target = run.spec?.target ?? DEFAULT_TARGET,
): CollapseOverview {
  const { spec } = run;
  const counted = measured(episodes);
  const scored = counted.filter(wasScored);
  const own = recordOf(run, episodes);
  const tests = run.confirmations ?? [];
  const confirmation = own ? judgeConfirmation(own, tests) : null;
  const judged = tests.map((test) => judgeConfirmation(test, tests));
  // A confirmation has one arm, whichever that was in the run that it tests.
  const confirmations = confirmation
    ? [confirmation, ...judged].map((test) => ({ ...test, arm: 0 }))
    : judged;
  const arms = run.arms.map((arm, index) =>
    reportArm(
      arm,
      spec,
      counted.filter((episode) => episode.arm === index),
      target,
      confirmations.filter((test) => test.arm === index),
    ),
  );
  const remedies = spec?.arms.some(({ remedy }) => remedy)
    ? weighRemedies(spec, arms, compareArms(run.arms, counted), episodes.filter(wasScored))
    : [];
  return {
    study: 'collapse',
    confirmation,
    ...totalRun(run, episodes),
    recommendation: confirmation?.finding ?? recommend(arms, scored, target, remedies),
    arms,
  };
}
