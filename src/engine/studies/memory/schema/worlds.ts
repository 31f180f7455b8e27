import type { ScienceId } from '../../../playbook/schema/parameters';
import { SCIENCES } from './science';
import type { MemorySpec } from './spec';

export function worldsOf({ world, worlds }: Pick<MemorySpec, 'world' | 'worlds'>): ScienceId[] {
  return worlds ?? [world];
}

/** "HotPot and ChemTile" */
export function titleOfWorlds(spec: Pick<MemorySpec, 'world' | 'worlds'>): string {
  return new Intl.ListFormat('en-GB').format(worldsOf(spec).map((world) => SCIENCES[world].title));
}
