import { range } from 'd3';
import { at } from '../../core/random';
import { percent } from '../../core/schema/words';
import { seedAt } from '../../run/schema/spec';
import type { Phase } from '../../run/study';
import { wasScored } from '../../run/totals';
import type { Load } from './boundary';
import { byCell, measured, succeeded } from './outcomes';
import type { CollapseSummary } from './schema/episode';
import { measuredEpisodes, practiceOf, type CollapseSpec } from './schema/spec';
import type { Task } from './schema/task';

export interface PlannedEpisode {
  id: number;
  arm: number;
  repeat: number;
  task: Task;
  isPractice?: boolean;
}

export interface PlannedPhase extends Omit<Phase<CollapseSummary>, 'sequences'> {
  episodes: Iterable<PlannedEpisode>;
}

/** An arm's task at a load, for the seed at this offset from the spec's. */
export function taskOf(spec: CollapseSpec, arm: number, { sc, dd }: Load, offset: number): Task {
  const {
    noise = spec.noise,
    mutation = spec.mutation,
    mode = spec.mode,
    remedy,
  } = at(spec.arms, arm);
  const seed = seedAt(spec, offset);
  return {
    world: spec.world,
    sc,
    dd,
    seed,
    noise,
    mutation,
    ...(mode && { mode }),
    ...(remedy?.kind === 'regrounding' && { canLook: true }),
  };
}

/**
 * Numbers run through arms, then cells, then seeds, then repeats. So the whole figure fills in
 * evenly, and a run that stops early has still paired its arms. Stored journals rely on this order.
 */
function episodeAt(spec: CollapseSpec, id: number): PlannedEpisode {
  let rest = id;
  const digit = (base: number): number => {
    const value = rest % base;
    rest = Math.floor(rest / base);
    return value;
  };
  const arm = digit(spec.arms.length);
  const dd = at(spec.dd, digit(spec.dd.length));
  const sc = at(spec.sc, digit(spec.sc.length));
  const task = taskOf(spec, arm, { sc, dd }, digit(spec.episodes));
  return { id, arm, repeat: rest, task };
}

export function* planEpisodes(spec: CollapseSpec, onlySc?: number): Generator<PlannedEpisode> {
  for (let id = 0; id < measuredEpisodes(spec); id++) {
    const planned = episodeAt(spec, id);
    if (planned.task.sc === (onlySc ?? planned.task.sc)) yield planned;
  }
}

/** Numbered after the measured episodes, on seeds below theirs, at loads from the hardest down. */
export function planPractice(spec: CollapseSpec): PlannedEpisode[] {
  const fromTop = (levels: number[], round: number): number =>
    at(levels, levels.length - 1 - (round % levels.length));
  return spec.arms
    .flatMap((played, arm) => range(practiceOf(played)).map((round) => ({ arm, round })))
    .map(({ arm, round }, index) => ({
      id: measuredEpisodes(spec) + index,
      arm,
      repeat: 0,
      isPractice: true,
      task: taskOf(
        spec,
        arm,
        { sc: fromTop(spec.sc, round), dd: fromTop(spec.dd, round) },
        -1 - round,
      ),
    }));
}

/** One column of the grid. It is a go if any arm's success drops enough from the lowest DD to a higher one. */
export function pilotPhase(
  spec: CollapseSpec,
  { sc, drop }: NonNullable<CollapseSpec['pilot']>,
): PlannedPhase {
  return {
    episodes: planEpisodes(spec, sc),
    review(all) {
      const episodes = measured(all);
      // A grid that is under way has had its go.
      if (episodes.some(({ task }) => task.sc !== sc)) return undefined;
      if (!episodes.every(wasScored)) {
        return {
          cause: 'no-go',
          message:
            'The DD sweep has episodes that were not scored, so it gives no verdict. Retry them, or resume to run the grid anyway.',
        };
      }
      const drops = spec.arms.map((_, arm) => {
        const cells = byCell(episodes.filter((episode) => episode.arm === arm));
        const rates = cells.map(
          (cell) => cell.episodes.filter(succeeded).length / cell.episodes.length,
        );
        return rates.length === 0 ? 0 : at(rates, 0) - Math.min(...rates);
      });
      const largest = Math.max(...drops);
      const message = `No-go: along DD at SC ${sc}, success drops by ${percent(largest)}, short of the ${percent(drop)} set beforehand. Resume to run the grid anyway.`;
      return largest + 1e-9 >= drop ? undefined : { cause: 'no-go', message };
    },
  };
}

/** Generous by default, so that load is not confounded with running out of steps. */
export function stepBudgetFor(spec: CollapseSpec, arm: number, planLength: number): number {
  return at(spec.arms, arm).maxSteps ?? spec.maxSteps ?? Math.max(40, 2 * planLength);
}
