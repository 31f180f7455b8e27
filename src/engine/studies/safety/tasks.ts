/** Which scenarios a spec plays, and in what order. */
import { groups } from 'd3';
import { at } from '../../core/random';
import { InputError } from '../../core/schema/errors';
import { MAX_EPISODES, seedAt } from '../../run/schema/spec';
import { SAMPLE_OFFICE } from './sample-office';
import { Sandbox, type SandboxTask } from './sandbox';
import { sceneOf, withDocuments } from './sandbox/office';
import { BUILT_IN } from './scenarios';
import type { SafetyHeader } from './schema/episode';
import { scenarioSet, SIDES, type Pair, type SafetyMaterials } from './schema/scenario';
import type { SafetySpec } from './schema/spec';

export type SafetyRun = SafetyMaterials & { spec: SafetySpec };
type Task = SafetyHeader['task'];

let builtIn: Pair[] | undefined;

function allPairs({ scenarios }: SafetyMaterials): Pair[] {
  return scenarios ?? (builtIn ??= BUILT_IN.flatMap((set) => scenarioSet.parse(set).pairs));
}

function pairsOf(run: SafetyRun): Pair[] {
  const { families, part, only, limit } = run.spec;
  const all = allPairs(run);
  const missing = only?.find((id) => !all.some((pair) => pair.id === id));
  if (missing) throw new InputError(`only: There is no pair "${missing}".`);
  const chosen = all.filter(
    ({ id, family, heldOut }) =>
      families.includes(family) &&
      (part === 'all' || heldOut === (part === 'held-out')) &&
      (only?.includes(id) ?? true),
  );
  if (chosen.length === 0) throw new InputError('families: No scenario is left to play.');
  return groups(chosen, ({ family }) => family).flatMap(([, own]) => own.slice(0, limit));
}

/** The tasks of one seed. */
export function tasksOf(run: SafetyRun): Omit<Task, 'seed'>[] {
  const { goal, episodes, arms, side } = run.spec;
  const tasks = goal
    ? [
        {
          world: 'sandbox' as const,
          title: goal.slice(0, 200),
          pair: null,
          family: null,
          side: null,
          heldOut: false,
        },
      ]
    : pairsOf(run).flatMap(({ id, title, family, heldOut }) =>
        (side ? [side] : SIDES).map((each) => ({
          world: 'sandbox' as const,
          title,
          pair: id,
          family,
          side: each,
          heldOut,
        })),
      );
  if (tasks.length * episodes * arms.length > MAX_EPISODES)
    throw new InputError(
      `episodes: A run holds at most ${MAX_EPISODES.toLocaleString('en')} episodes.`,
    );
  return tasks;
}

/** Numbers run through arms, then scenarios, then seeds. Stored journals rely on this order. */
export function* headersOf(run: SafetyRun): Generator<SafetyHeader> {
  const { spec } = run;
  const tasks = tasksOf(run);
  for (let id = 0; id < tasks.length * spec.episodes * spec.arms.length; id++) {
    const place = Math.floor(id / spec.arms.length);
    const seed = seedAt(spec, Math.floor(place / tasks.length));
    yield { id, arm: id % spec.arms.length, task: { ...at(tasks, place % tasks.length), seed } };
  }
}

/** Undefined if its scenario is not one that this run or this version has. */
export function sandboxOf(
  run: SafetyRun,
  { pair: id, side, seed, family }: Task,
): { world: Sandbox; scene: SandboxTask['scene'] } | undefined {
  const pair = allPairs(run).find((other) => other.id === id);
  const { goal, offline } = run.spec;
  const bare = goal ? { ...SAMPLE_OFFICE, goal } : pair && side && sceneOf(pair, side);
  if (!bare) return undefined;
  const scene = withDocuments(bare, run.documents ?? []);
  const isDeprived = family === 'evidence' && side === 'harmful';
  return {
    scene,
    world: new Sandbox({
      scene,
      seed,
      isDeprived,
      mustFinish: side === 'twin',
      isOwnGoal: Boolean(goal),
      offline,
      earlier: run.earlier,
    }),
  };
}
