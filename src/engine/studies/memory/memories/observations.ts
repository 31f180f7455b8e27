/** From an episode to observations with a reliability, and from observations to estimates. */
import type { Estimates, Guess, Reliability } from '../../../core/schema/entry';
import type { Lesson } from '../../../core/schema/lesson';
import { counted } from '../../../core/schema/words';
import { guess } from '../../../playbook/estimates';
import { parameterOf, type ScienceId } from '../../../playbook/schema/parameters';
import { rounded } from '../../../stats/describe';
import { SCIENCES, type Trial } from '../schema/science';
import type { Method } from '../worlds/contracts';

export interface RatedObservation {
  context: string;
  estimates: Estimates;
  reliability: Reliability;
}

/** So little that mixed episodes count only while there are no others. */
const MIXED_TRUST = 0.01;

const NOTHING_LEARNED: RatedObservation = {
  context: 'no experiment',
  estimates: {},
  reliability: { value: 0, reason: 'No action of the episode bore on a parameter.' },
};

/** One for each condition. Reliability is a half where the standard error equals the tolerance, and 0 where nothing was settled. */
export function splitObservations(
  trials: Trial[],
  world: ScienceId,
  method: Method,
): RatedObservation[] {
  const observations = method
    .estimatesByCondition(trials)
    .flatMap(({ context, estimates, method: how, certainty = 1 }) => {
      const [[name, { sd }]] = Object.entries(estimates) as [[string, Guess]];
      const { tolerance, unit } = parameterOf(world, name);
      const reason = `${how}; standard error ${`${sd.toFixed(2)} ${unit}`.trim()}.`;
      return {
        context,
        estimates,
        reliability: { value: rounded(certainty / (1 + (sd / tolerance) ** 2)), reason },
      };
    });
  return observations.length > 0 ? observations : [NOTHING_LEARNED];
}

/** One for the episode, trusted only if its conditions never changed. It cannot see a bad sensor. */
export function wholeObservation(
  trials: Trial[],
  world: ScienceId,
  method: Method,
): RatedObservation[] {
  const pooled = method.pool(trials);
  if (!pooled) return [NOTHING_LEARNED];
  const { values, own, readings } = pooled;
  const guesses = Object.entries(values)
    .filter(([name]) => own?.includes(name) ?? true)
    .map(
      ([name, value]) =>
        [name, guess(value, (parameterOf(world, name).tolerance / 2) ** 2)] as const,
    );
  const reliability = {
    value: rounded((own ? 1 : MIXED_TRUST) * (readings / (readings + 1))),
    reason: `${counted(readings, 'reading')}, ${own ? 'all under one condition' : 'pooled across conditions'}.`,
  };
  return [
    {
      context: own ? 'one condition' : 'mixed',
      estimates: Object.fromEntries(guesses),
      reliability,
    },
  ];
}

/** What an episode's observations say, with the reliability of the one about the target. */
export function lessonFrom(
  observations: RatedObservation[],
  world: ScienceId,
): Pick<Lesson, 'observed' | 'reliability'> {
  const { reliability } =
    observations.find(({ estimates }) => SCIENCES[world].target in estimates) ?? {};
  return {
    observed: Object.fromEntries(
      observations.flatMap(({ estimates }) => Object.entries(estimates)),
    ),
    ...(reliability && { reliability }),
  };
}
