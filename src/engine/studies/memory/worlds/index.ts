import type { World } from '../../../core/contracts';
import type { ScienceId } from '../../../playbook/schema/parameters';
import type { Values } from '../schema/science';
import type { ScienceTask } from '../schema/task';
import { chemTile } from './chem-tile';
import type { Science } from './contracts';
import { hotPot } from './hot-pot';
import { switchLight } from './switch-light';
import { ScienceWorld } from './world';

/** Raise it whenever scores stop being comparable. */
export const WORLD_VERSION = 2;

export const SCIENCE_KINDS: Record<ScienceId, Science> = {
  hot_pot: hotPot,
  switch_light: switchLight,
  chem_tile: chemTile,
};

/** `parameters` stand in for those that the task's seed would draw. */
export function createScienceWorld(task: ScienceTask, parameters?: Values): World {
  return new ScienceWorld(SCIENCE_KINDS[task.world], task, parameters);
}
