import { createAgent } from '../../agents';
import { afterOpening } from '../../agents/branching';
import type { Emit, Model } from '../../core/contracts';
import type { EpisodeSetup } from '../../core/loop';
import { at, Random } from '../../core/random';
import type { EpisodeHeader } from '../../schema/episode';
import type { ModelSpec } from '../../schema/model';
import type { Branch } from '../../schema/run';
import type { Spec } from '../../schema/spec';
import type { WorldState } from '../../schema/state';
import { WORLD_KINDS } from '../../worlds';
import { stepBudgetFor, type PlannedEpisode } from './plan';

export interface Staged {
  header: EpisodeHeader;
  setup: EpisodeSetup<WorldState>;
}

/** Builds the world and the agent of one episode. */
export function stageEpisode(
  { spec, branch }: { spec: Spec; branch?: Branch },
  planned: PlannedEpisode,
  modelFor: (model: ModelSpec) => Model,
  emit: Emit,
): Staged {
  const { task, arm, repeat } = planned;
  const { create, tactics } = WORLD_KINDS[task.world];
  const world = create(task);
  const planLength = world.solve().length;
  const maxSteps = stepBudgetFor(spec, arm, planLength);

  const random = Random.seeded(`${task.seed}:agent:${task.sc}:${task.dd}:${repeat}`);
  const player = createAgent(at(spec.arms, arm).agent, { world, tactics, random, modelFor, emit });
  const agent = branch ? afterOpening(branch, player, world) : player;
  return {
    header: { ...planned, maxSteps, planLength },
    setup: { world, agent, maxSteps, stopEarly: spec.stopEarly, emit },
  };
}
