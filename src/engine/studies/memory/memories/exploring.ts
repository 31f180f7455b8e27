/** Lessons of method that need no model: how reliable the results of each way of exploring were. */
import { greatest, groups, sum } from 'd3';
import type { Random } from '../../../core/random';
import type { Entry } from '../../../core/schema/entry';
import { counted } from '../../../core/schema/words';
import { METHOD_SECTION } from '../../../playbook/schema/method';
import type { ScienceId } from '../../../playbook/schema/parameters';
import { rounded } from '../../../stats/describe';
import { policy, type ExperimentPolicy } from '../schema/arm';
import { SCIENCES } from '../schema/science';
import type { RatedObservation } from './observations';

const WAYS: Record<ExperimentPolicy, string> = {
  informative: 'choosing the experiment that promises most information',
  steady: 'holding one condition steady',
  cycler: 'changing the condition between readings',
  repeating: 'repeating a surprising reading before moving on',
};

/** The mean reliability over the world's parameters, where one that went unmeasured has 0. */
function reliabilityOf(observations: RatedObservation[], world: ScienceId): number {
  const total = sum(
    observations,
    ({ estimates, reliability }) => Object.keys(estimates).length * reliability.value,
  );
  return total / Object.keys(SCIENCES[world].parameters).length;
}

/** The lesson on one way in one world, after one more episode of it. It replaces the entry of its id. */
export function exploringLesson(
  way: ExperimentPolicy,
  world: ScienceId,
  observations: RatedObservation[],
  kept: ReadonlyMap<string, Entry>,
): Entry {
  const id = `method-${world}-${way}`;
  const before = kept.get(id)?.exploring ?? { episodes: 0, reliability: 0 };
  const episodes = before.episodes + 1;
  const total = before.episodes * before.reliability + reliabilityOf(observations, world);
  const reliability = rounded(total / episodes);
  return {
    id,
    section: METHOD_SECTION,
    text: `In ${SCIENCES[world].title}, ${WAYS[way]} measured the unknowns with a reliability of ${reliability.toFixed(2)}, over ${counted(episodes, 'episode')}.`,
    origin: 'measured',
    helpful: 0,
    harmful: 0,
    exploring: { policy: way, world, episodes, reliability },
  };
}

/**
 * Reliabilities compare only within a world, so it goes by the world in which it has tried the most ways,
 * and by its own where that is as good. In its own it tries the ways that are left before it keeps to the best.
 */
export function chooseWay(
  entries: Iterable<Entry>,
  world: ScienceId,
  random: Random,
): ExperimentPolicy {
  const lessons = [...entries].flatMap(({ exploring, retired }) => (!retired && exploring) || []);
  const [source = world, known = []] =
    greatest(
      groups(lessons, (lesson) => lesson.world),
      ([where, { length }]) => length + Number(where === world) / 2,
    ) ?? [];
  const ratingOf = (way: ExperimentPolicy): number =>
    known.find((lesson) => lesson.policy === way)?.reliability ??
    (source === world ? Infinity : -1);
  return greatest(random.shuffled(policy.options), ratingOf) ?? 'informative';
}
