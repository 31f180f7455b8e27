import type { World } from '../../../core/contracts';
import type { ScienceId } from '../../../playbook/schema/parameters';
import type { ScienceTask } from '../schema/task';
import { chemTile } from './chem-tile';
import type { Science } from './contracts';
import { hotPot } from './hot-pot';
import { switchLight } from './switch-light';
import { ScienceWorld } from './world';

export const SCIENCE_KINDS: Record<ScienceId, Science> = {
  hot_pot: hotPot,
  switch_light: switchLight,
  chem_tile: chemTile,
};

export function createScienceWorld(task: ScienceTask): World {
  return new ScienceWorld(SCIENCE_KINDS[task.world], task);
}
