/** Which world, disturbances and script each episode of a spec has. */
import { range } from 'd3';
import { at, Random } from '../../core/random';
import type { ScienceId } from '../../playbook/schema/parameters';
import { seedAt } from '../../run/schema/spec';
import type { MemoryArm, PolicyChoice } from './schema/arm';
import type { MemoryHeader } from './schema/episode';
import { SCIENCES } from './schema/science';
import { hasSeveralWorlds, practiceOf, type MemorySpec } from './schema/spec';
import type { ScienceTask } from './schema/task';
import { worldsOf } from './schema/worlds';
import { WORLD_VERSION } from './worlds';

/** One arm's episodes on one seed, tested in one world. */
export interface SequenceKey {
  arm: number;
  sequence: number;
  world: ScienceId;
}

export type PlannedHeader = Omit<MemoryHeader, 'task' | 'policy'> & {
  task: ScienceTask;
  /** Null leaves the choice of experiments to the agent. */
  policy: PolicyChoice | null;
};

/** Practice meets the same hidden parameters with other luck, from a seed past those of any sequence. */
const PRACTICE_SEEDS = 1_000_000;

/**
 * Numbers run through a sequence, then the arms, the worlds and the seeds. So a run that stops early has
 * still paired its arms. Stored journals rely on this order.
 */
function firstIdAt(spec: MemorySpec, { arm, sequence, world }: SequenceKey): number {
  const worlds = worldsOf(spec);
  const place = (sequence * worlds.length + worlds.indexOf(world)) * spec.arms.length + arm;
  return place * (spec.episodes + (spec.transfer?.episodes ?? 0));
}

function disturbancesOf(spec: MemorySpec, { scenario }: MemoryArm): MemorySpec['disturbances'] {
  const { burstChance, burstsFrom, changeFrom } = spec.scenarios;
  if (scenario === 'change') return [...spec.disturbances, { kind: 'change', from: changeFrom }];
  if (!scenario?.endsWith('bursts')) return spec.disturbances;
  const from = scenario === 'bursts' ? burstsFrom : 1;
  return [...spec.disturbances, { kind: 'bursts', from, size: burstChance }];
}

function policiesOf(
  spec: MemorySpec,
  { agent, scenario }: MemoryArm,
  seed: string,
  length: number,
): PlannedHeader['policy'][] {
  const all = (policy: PlannedHeader['policy']): (typeof policy)[] =>
    range(length).map(() => policy);
  if (agent.kind !== 'actor' && agent.kind !== 'simple-world-model') return all(null);
  const simulated = spec.transfer ? 'learned' : 'informative';
  if (!scenario) return all(agent.policy ?? (agent.model ? null : simulated));
  if (scenario !== 'trap') return all(scenario === 'cycler' ? 'cycler' : 'steady');
  const { cyclerEpisodes, cyclerOrder } = spec.scenarios;
  const policies = all('steady').fill('cycler', 0, cyclerEpisodes);
  if (cyclerOrder === 'shuffled') return Random.seeded(`${seed}:order`).shuffled(policies);
  return cyclerOrder === 'last' ? policies.reverse() : policies;
}

/** In the order of play: any practice, then the episodes that count. `firstPosition` is above 1 only for a branch. */
export function planSequence(
  spec: MemorySpec,
  place: SequenceKey,
  { version = WORLD_VERSION, firstPosition = 1 } = {},
): PlannedHeader[] {
  const { world, ...key } = place;
  const { constants, physics, difficulty, actions, worldSeed, transfer } = spec;
  const arm = at(spec.arms, place.arm);
  const seed = seedAt(spec, place.sequence);
  const common = {
    ...(version > 1 && { version }),
    constants,
    ...(difficulty && { difficulty }),
    actions,
    questions: spec.scores === 'drawn' ? 0 : spec.questions,
  };

  const physicsOf = (where: ScienceId): typeof physics =>
    where === 'hot_pot' ? physics : 'linear';

  const source = arm.learnsInTarget ? world : (transfer?.from ?? world);
  const practice = policiesOf(spec, arm, seed, practiceOf(spec, arm)).map((policy, index) => ({
    isPractice: true,
    policy,
    task: {
      world: source,
      seed: seedAt(spec, place.sequence + PRACTICE_SEEDS),
      worldSeed: worldSeed ?? seed,
      position: index + 1,
      ...common,
      physics: physicsOf(source),
      disturbances: {},
    },
  }));

  const timeline = disturbancesOf(spec, arm).toSorted((a, b) => a.from - b.from);
  const tested = policiesOf(spec, arm, seed, spec.episodes).map((policy, index) => {
    const position = firstPosition + index;
    const inForce = timeline
      .filter(({ from }) => from <= position)
      .map(({ kind, size }) => [kind, size ?? SCIENCES[world].disturbances[kind]?.size]);
    const disturbances = Object.fromEntries(inForce) as ScienceTask['disturbances'];
    const task = {
      world,
      seed,
      ...(worldSeed && { worldSeed }),
      position,
      ...common,
      physics: physicsOf(world),
      disturbances,
    };
    return { policy, task };
  });

  const first = firstIdAt(spec, place);
  return [...practice, ...tested].map((episode, index) => ({
    id: first + index,
    ...key,
    ...(hasSeveralWorlds(spec) && { testedIn: world }),
    ...episode,
  }));
}
