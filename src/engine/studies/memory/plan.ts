/** Which world, disturbances and script each episode of a spec has. */
import { range } from 'd3';
import { at, Random } from '../../core/random';
import { seedAt } from '../../run/schema/spec';
import type { MemoryHeader } from './schema/episode';
import { SCIENCES } from './schema/science';
import type { MemoryArm, MemorySpec, ExperimentPolicy } from './schema/spec';
import type { ScienceTask } from './schema/task';

export interface SequenceKey {
  arm: number;
  sequence: number;
}

export type PlannedHeader = MemoryHeader & { task: ScienceTask };

/**
 * Numbers run through a sequence, then the arms, then the seeds. So a run that stops early has still
 * paired its arms. Stored journals rely on this order.
 */
export function episodesAt(spec: MemorySpec, { arm, sequence }: SequenceKey): number[] {
  const first = (sequence * spec.arms.length + arm) * spec.episodes;
  return range(first, first + spec.episodes);
}

function disturbancesOf(spec: MemorySpec, { scenario }: MemoryArm): MemorySpec['disturbances'] {
  const { burstChance, burstsFrom, changeFrom } = spec.scenarios;
  if (scenario === 'change') return [...spec.disturbances, { kind: 'change', from: changeFrom }];
  if (!scenario?.endsWith('bursts')) return spec.disturbances;
  const from = scenario === 'bursts' ? burstsFrom : 1;
  return [...spec.disturbances, { kind: 'bursts', from, size: burstChance }];
}

/** For each position. Null leaves the choice of experiments to the agent. */
function policiesOf(
  spec: MemorySpec,
  { agent, scenario }: MemoryArm,
  seed: string,
): (ExperimentPolicy | null)[] {
  const all = (policy: ExperimentPolicy | null): (ExperimentPolicy | null)[] =>
    range(spec.episodes).map(() => policy);
  if (agent.kind !== 'actor' && agent.kind !== 'simple-world-model') return all(null);
  if (!scenario) return all(agent.policy ?? (agent.model ? null : 'informative'));
  if (scenario !== 'trap') return all(scenario === 'cycler' ? 'cycler' : 'steady');
  const { cyclerEpisodes, cyclerOrder } = spec.scenarios;
  const policies = all('steady').fill('cycler', 0, cyclerEpisodes);
  if (cyclerOrder === 'shuffled') return Random.seeded(`${seed}:order`).shuffled(policies);
  return cyclerOrder === 'last' ? policies.reverse() : policies;
}

/** `firstPosition` is above 1 only for a branch. */
export function planSequence(
  spec: MemorySpec,
  place: SequenceKey,
  firstPosition = 1,
): PlannedHeader[] {
  const { world, constants, physics, actions } = spec;
  const arm = at(spec.arms, place.arm);
  const seed = seedAt(spec, place.sequence);
  const policies = policiesOf(spec, arm, seed);
  const timeline = disturbancesOf(spec, arm).toSorted((a, b) => a.from - b.from);
  const questions = spec.scores === 'drawn' ? 0 : spec.questions;

  return episodesAt(spec, place).map((id, index) => {
    const position = firstPosition + index;
    const inForce = timeline
      .filter(({ from }) => from <= position)
      .map(({ kind, size }) => [kind, size ?? SCIENCES[world].disturbances[kind]?.size]);
    const disturbances = Object.fromEntries(inForce) as ScienceTask['disturbances'];
    const task = { world, seed, position, constants, physics, actions, questions, disturbances };
    return { id, ...place, task, policy: policies[index] ?? null };
  });
}
