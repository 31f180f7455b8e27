import type { ScienceId } from '../../../playbook/schema/parameters';
import { SCIENCES } from './science';

interface WithWorlds {
  world: ScienceId;
  worlds?: ScienceId[];
}

export function worldsOf({ world, worlds }: WithWorlds): ScienceId[] {
  return worlds ?? [world];
}

/** "HotPot and ChemTile" */
export function titleOfWorlds(spec: WithWorlds): string {
  return new Intl.ListFormat('en-GB').format(worldsOf(spec).map((world) => SCIENCES[world].title));
}
