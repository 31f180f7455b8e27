import { seedText, share, z } from '../../../core/schema/zod';
import { SCIENCE_IDS } from '../../../playbook/schema/parameters';
import { constants, difficulty, physics } from '../../../playbook/schema/setting';
import { commonFields, refusing, type Conflict } from '../../../run/schema/spec';
import { arm, MAX_SEQUENCE, MEMORIES_OF, position, promptCap, type MemoryArm } from './arm';
import { SCIENCES } from './science';
import { actionBudget, disturbanceKind } from './task';
import { worldsOf } from './worlds';

const MAX_ARMS = 64;
export const DEFAULT_PRACTICE = 8;

/** The sweep is shorthand: each arm that has a memory becomes one for every cap. */
function swept(arms: MemoryArm[], promptCaps: number[] | undefined): MemoryArm[] {
  return arms.flatMap(({ memory, ...rest }): MemoryArm[] =>
    !promptCaps || memory.kind === 'none' || !('model' in rest.agent)
      ? [{ ...rest, memory }]
      : promptCaps.map((cap) => ({
          ...rest,
          name: `${rest.name.slice(0, 160)}, cap ${cap}`,
          memory: { ...memory, promptCap: cap },
        })),
  );
}

const specFields = z
  .strictObject({
    study: z.literal('memory'),
    ...commonFields,
    world: z.enum(SCIENCE_IDS).optional(),
    /** Every arm plays all its sequences in each, with a memory for each. */
    worlds: z.array(z.enum(SCIENCE_IDS)).min(1, 'Choose at least one world').max(3).optional(),
    /** Before a sequence, a memory practises in another world, and takes its lessons of method along. */
    transfer: z
      .strictObject({ from: z.enum(SCIENCE_IDS), episodes: position.default(DEFAULT_PRACTICE) })
      .optional(),
    /** The seed of every sequence's hidden parameters. By default each has its own. */
    worldSeed: seedText.optional(),
    difficulty: difficulty.optional(),
    constants: constants.default('drawn'),
    physics: physics.default('linear'),
    /** Each has a world of its own, which every arm plays. */
    sequences: z.int().min(1).max(10_000).default(10),
    /** The length of a sequence, in each world. */
    episodes: position.default(10),
    actions: actionBudget.default(10),
    questions: z.int().min(1).max(30).default(10),
    /** `drawn` asks no questions, and draws each score whatever the agent did. */
    scores: z.enum(['questions', 'drawn']).default('questions'),
    /** For every arm, each from its episode on. */
    disturbances: z
      .array(
        z.strictObject({
          kind: disturbanceKind,
          from: position.default(1),
          size: z.number().min(0).optional(),
        }),
      )
      .max(20)
      .default([]),
    /** How the arms' scenarios play out. */
    scenarios: z
      .strictObject({
        cyclerEpisodes: z.int().min(0).max(MAX_SEQUENCE).default(5),
        cyclerOrder: z.enum(['first', 'shuffled', 'last']).default('first'),
        burstChance: share.default(0.3),
        burstsFrom: position.default(6),
        changeFrom: position.default(16),
      })
      .prefault({}),
    sweep: z.strictObject({ promptCap: z.array(promptCap).min(1).max(10) }).optional(),
    arms: z.array(arm).min(1, 'Add at least one agent').max(MAX_ARMS).prefault([{}]),
  })
  .refine(({ sweep, arms }) => !sweep || arms.some(({ agent }) => 'model' in agent), {
    path: ['sweep'],
    error: 'A simulated agent reads no prompt, so a sweep of the cap needs a model',
  })
  .transform(({ sweep, ...fields }) => ({
    ...fields,
    world: fields.world ?? fields.worlds?.[0] ?? 'hot_pot',
    arms: swept(fields.arms, sweep?.promptCap),
  }));
export type MemorySpec = z.infer<typeof specFields>;
export type MemorySpecInput = z.input<typeof specFields>;

export function hasSeveralWorlds(spec: MemorySpec): boolean {
  return worldsOf(spec).length > 1 || spec.transfer !== undefined;
}

/** The episodes that an arm plays before each of its sequences. One with no memory needs none. */
export function practiceOf({ transfer }: MemorySpec, { memory }: MemoryArm): number {
  return transfer && memory.kind !== 'none' ? transfer.episodes : 0;
}

export function episodesOfArm(spec: MemorySpec, arm: MemoryArm): number {
  return spec.sequences * worldsOf(spec).length * (spec.episodes + practiceOf(spec, arm));
}

export function plannedEpisodes(spec: MemorySpec): number {
  return spec.arms.reduce((total, one) => total + episodesOfArm(spec, one), 0);
}

function* worldConflictsIn(spec: MemorySpec): Generator<Conflict> {
  const worlds = worldsOf(spec);
  if (new Set(worlds).size < worlds.length) yield [['worlds'], 'It names a world twice'];
  if (!worlds.includes(spec.world)) yield [['world'], 'It is not one of `worlds`. Leave it out'];
  if (spec.physics === 'realistic' && ![...worlds, spec.transfer?.from].includes('hot_pot'))
    yield [['physics'], 'Only HotPot has a choice of physics'];
  for (const { title, disturbances: possible } of worlds.map((world) => SCIENCES[world])) {
    for (const [index, { kind, size: given }] of spec.disturbances.entries()) {
      const { size: usual = 0, most, hard } = possible[kind] ?? {};
      const size = given ?? usual;
      if (most === undefined) yield [['disturbances', index, 'kind'], `${title} has no "${kind}"`];
      else if (size > most) yield [['disturbances', index, 'size'], `Must be at most ${most}`];
      else if (spec.difficulty === 'hard' && hard !== undefined && size <= hard)
        yield [
          ['disturbances', index, 'size'],
          `Must be above ${hard}, which a hard ${title} has anyway`,
        ];
    }
    for (const [index, { scenario }] of spec.arms.entries())
      if (scenario?.endsWith('bursts') && !possible.bursts)
        yield [['arms', index, 'scenario'], `${title} has no bursts`];
  }
}

function* transferConflictsIn(spec: MemorySpec): Generator<Conflict> {
  const { transfer } = spec;
  if (transfer && worldsOf(spec).includes(transfer.from))
    yield [['transfer', 'from'], 'It must differ from the worlds that the arms are tested in'];
  for (const [index, { memory, scenario, learnsInTarget }] of spec.arms.entries()) {
    if (learnsInTarget && !transfer)
      yield [['arms', index, 'learnsInTarget'], 'This needs a run with `transfer`'];
    if (transfer && scenario)
      yield [
        ['arms', index, 'scenario'],
        'A scenario scripts the experiments, so no lesson of method can carry over',
      ];
    if (transfer && !learnsInTarget && ['consolidation', 'hierarchical'].includes(memory.kind))
      yield [
        ['arms', index, 'memory'],
        'This memory holds only numbers, which do not carry over to another world',
      ];
  }
}

function* conflictsIn(spec: MemorySpec): Generator<Conflict> {
  if (spec.arms.length > MAX_ARMS) yield [['sweep'], `It makes more than ${MAX_ARMS} arms`];
  yield* worldConflictsIn(spec);
  yield* transferConflictsIn(spec);
  for (const [index, { agent, memory, scenario }] of spec.arms.entries()) {
    const usable = MEMORIES_OF[agent.kind];
    if (!usable.includes(memory.kind))
      yield [['arms', index, 'memory'], `The agent ${agent.kind} takes ${usable.join(' or ')}`];
    if (scenario && agent.kind !== 'actor' && agent.kind !== 'simple-world-model')
      yield [['arms', index, 'scenario'], 'It scripts the experiments of a Bayesian agent'];
    if (scenario && 'policy' in agent)
      yield [['arms', index, 'agent', 'policy'], 'The scenario sets the policy'];
    if (agent.kind === 'actor' && agent.modelPriors && !agent.model)
      yield [['arms', index, 'agent', 'modelPriors'], 'This needs a model'];
    if (agent.kind === 'ace' && spec.scores === 'drawn')
      yield [['scores'], 'ACE is judged by its answers alone, so it needs at least one question'];
  }
}

export const memorySpec = specFields.superRefine(refusing(conflictsIn, plannedEpisodes));
