import { plannedEpisodes, type Spec } from '../../schema/spec';
import type { Task } from '../../schema/task';
import { at } from '../../core/random';

export interface PlannedEpisode {
  id: number;
  arm: number;
  repeat: number;
  task: Task;
}

/** Episodes that must run in order, because memory passes between them. */
export type Sequence = PlannedEpisode[];

/**
 * Numbers run through arms, then cells, then seeds, then repeats. So the whole figure fills in
 * evenly, and a run that stops early has still paired its arms. Stored journals rely on this order.
 */
export function episodeAt(spec: Spec, id: number): PlannedEpisode {
  let rest = id;
  const digit = (base: number): number => {
    const value = rest % base;
    rest = Math.floor(rest / base);
    return value;
  };
  const arm = digit(spec.arms.length);
  const dd = at(spec.dd, digit(spec.dd.length));
  const sc = at(spec.sc, digit(spec.sc.length));
  const seed = String(BigInt(spec.seed) + BigInt(digit(spec.episodes)));
  const { world, noise, mutation } = spec;
  return { id, arm, repeat: rest, task: { world, sc, dd, seed, noise, mutation } };
}

/** Nothing is remembered in this study, so each sequence is one episode. */
export function* planSequences(spec: Spec): Generator<Sequence> {
  for (let id = 0; id < plannedEpisodes(spec); id++) yield [episodeAt(spec, id)];
}

/** Generous by default, so that load is not confounded with running out of steps. */
export function stepBudgetFor({ maxSteps }: Spec, planLength: number): number {
  return maxSteps ?? Math.max(40, 2 * planLength);
}
