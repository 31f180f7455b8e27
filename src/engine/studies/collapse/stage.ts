import { createAgent } from '../../agents';
import { afterOpening } from '../../agents/branching';
import { at, Random } from '../../core/random';
import type { CollapseSummary } from '../../schema/collapse/episode';
import type { Branch } from '../../schema/run';
import type { CollapseSpec } from '../../schema/collapse/spec';
import { normaliseState } from '../../schema/state';
import { WORLD_KINDS } from '../../worlds';
import type { Staged, Stagehands } from '../study';
import { stepBudgetFor, type PlannedEpisode } from './plan';
import { summarise } from './summary';

/** Builds the world and the agent of one episode. */
export function stageEpisode(
  { spec, branch }: { spec: CollapseSpec; branch?: Branch },
  planned: PlannedEpisode,
  { modelFor, emit }: Stagehands,
): Staged<CollapseSummary> {
  const { task, arm, repeat } = planned;
  const { create, tactics } = WORLD_KINDS[task.world];
  const world = create(task);
  const planLength = world.solve().length;
  const maxSteps = stepBudgetFor(spec, arm, planLength);

  const random = Random.seeded(`${task.seed}:agent:${task.sc}:${task.dd}:${repeat}`);
  const player = createAgent(at(spec.arms, arm).agent, { world, tactics, random, modelFor, emit });
  const agent = branch ? afterOpening(branch, player, world, normaliseState) : player;
  return {
    summarise: (events) => summarise({ ...planned, maxSteps, planLength }, events),
    setup: { world, agent, maxSteps, stopEarly: spec.stopEarly, emit },
  };
}
