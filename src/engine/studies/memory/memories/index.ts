import type { Entry } from '../../../core/schema/entry';
import type { ScienceId } from '../../../playbook/schema/parameters';
import type { MemoryChoice } from '../schema/arm';
import type { ScienceTask } from '../schema/task';
import { SCIENCE_KINDS } from '../worlds';
import { Consolidation } from './consolidation';
import { frozen, noMemory, shuffled } from './controls';
import { HierarchicalMemory } from './hierarchical';
import { splitObservations, wholeObservation } from './observations';
import { PlaybookMemory } from './playbook';
import type { MemoryStore } from './store';

export interface MemorySetting extends Partial<
  Pick<ScienceTask, 'physics' | 'difficulty' | 'seed'>
> {
  /** The entries of a playbook to begin with. */
  start?: Entry[];
}

function plainMemory(
  choice: MemoryChoice,
  world: ScienceId,
  { physics = 'linear', difficulty, start = [] }: MemorySetting,
): MemoryStore {
  const method = SCIENCE_KINDS[world].method(physics, difficulty);
  switch (choice.kind) {
    case 'none':
      return noMemory(world, method);
    case 'consolidation':
      return new Consolidation(choice, world, method);
    case 'hierarchical':
      return new HierarchicalMemory(choice.robust, world, method);
    case 'ace':
      return new PlaybookMemory(world, { observe: () => [], combine: 'mean', start });
    case 'playbook': {
      const observe = choice.split ? splitObservations : wholeObservation;
      return new PlaybookMemory(world, {
        ...choice,
        observe: (trials) => observe(trials, world, method),
        start,
      });
    }
  }
}

/** A memory is given a world's method, and never its simulator. */
export function createMemory(
  choice: MemoryChoice,
  world: ScienceId,
  setting: MemorySetting = {},
): MemoryStore {
  let store = plainMemory(choice, world, setting);
  if ('shuffled' in choice && choice.shuffled) store = shuffled(store, world, setting.seed);
  if ('frozenAfter' in choice && choice.frozenAfter !== undefined)
    store = frozen(store, choice.frozenAfter);
  return store;
}
