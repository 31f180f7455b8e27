/** What is scripted, fixed or amiss in a run, and so what its numbers do not show. */
import { rollups, sum } from 'd3';
import { counted } from '../../core/schema/words';
import type { ScienceId } from '../../playbook/schema/parameters';
import { wasScored } from '../../run/totals';
import { testWorldOf, type MemorySummary } from './schema/episode';
import type { ArmFigures } from './schema/report';
import type { MemorySpec } from './schema/spec';

/** The share of lost replies at which the harness, not the memory, may explain a score. */
const LOST_TO_WARN = 0.05;

export function importCaveatsOf(world: ScienceId): string[] {
  return [
    'The scores are those of the tool that recorded these episodes, and do not compare with scores here.',
    world === 'switch_light' &&
      'That tool rewires SwitchLight every episode, so what a memory holds of the wiring says nothing of the next one.',
  ].filter((caveat) => caveat !== false);
}

function emptyMemoryCaveats(name: string, episodes: MemorySummary[]): (string | false)[] {
  const written = rollups(
    episodes.filter(({ lessonsWritten }) => lessonsWritten !== undefined),
    (own) => sum(own, ({ lessonsWritten }) => lessonsWritten),
    (episode) => `${testWorldOf(episode)} ${episode.sequence}`,
  );
  const unlearned = written.filter(([, lessons]) => lessons === 0).length;
  const moves = episodes.flatMap(({ lessonsCarried }) => lessonsCarried ?? []);
  const bare = moves.filter((lessons) => lessons === 0).length;
  return [
    unlearned > 0 &&
      `"${name}" learned nothing in ${unlearned} of ${counted(written.length, 'sequence')}: its model wrote no lesson that could be read. See the last calls of an episode.`,
    bare > 0 &&
      `"${name}" had no lesson of method to take along in ${bare} of ${counted(moves.length, 'move')}, and so began with an empty memory.`,
  ];
}

export function caveatsOf(spec: MemorySpec, arms: ArmFigures[], all: MemorySummary[]): string[] {
  const garbled = arms.filter(({ calls }) => calls.lost > LOST_TO_WARN * calls.total);
  const scored = all.filter(wasScored);
  const isLearningWays = spec.arms.some(({ agent }) =>
    'policy' in agent ? agent.policy === 'learned' : spec.transfer && !('model' in agent),
  );
  return [
    spec.scores === 'drawn' &&
      'Look at the beliefs, and not the scores: those are drawn at random, from Normal(0.80, 0.055), as in the source study.',
    spec.constants === 'classic' &&
      'Every sequence plays the same world, with the fixed constants of the source study.',
    spec.worldSeed !== undefined &&
      'Every sequence has the same hidden parameters, so the intervals hold for that one world.',
    spec.arms.some(({ agent, scenario }) => scenario || 'policy' in agent) &&
      'Experiments are scripted, so this shows what a memory does with its evidence, not how a model would gather it.',
    spec.transfer !== undefined &&
      spec.episodes > 1 &&
      spec.arms.some(({ memory }) => memory.kind !== 'none' && memory.frozenAfter !== 0) &&
      'A memory here goes on learning in the new world, so its gain may not come from transfer. To measure transfer alone, freeze it after episode 0.',
    isLearningWays &&
      'With no lesson, the agent picks one of four ways of exploring at random. Gains are measured against that random choice.',
    spec.arms.some(({ memory }) => memory.kind === 'playbook' && !memory.split) &&
      `Memories read the same experiment differently. Consolidation, and a playbook that takes episodes whole, average readings from different conditions together. ${spec.arms.some(({ memory }) => memory.kind === 'playbook' && memory.split) ? 'The other playbook keeps them apart.' : 'A playbook does better when it keeps them apart, as it does by default: the preset "What cures the trap?" shows that.'}`,
    spec.sequences === 1 &&
      'With only one sequence there are no intervals, so any difference may be chance.',
    ...garbled.map(
      ({ name, calls }) =>
        `In "${name}", ${calls.lost} of ${calls.total} replies could not be read (${calls.capped} hit the output cap). They score 0.`,
    ),
    ...arms.flatMap(({ name }, index) =>
      emptyMemoryCaveats(
        name,
        scored.filter(({ arm }) => arm === index),
      ),
    ),
  ].filter((caveat) => caveat !== false);
}
