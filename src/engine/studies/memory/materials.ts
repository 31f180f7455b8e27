import { InputError } from '../../core/schema/errors';
import { own } from '../../core/schema/json';
import { playbookNamed, type PlaybookLibrary } from '../../playbook/lookup';
import { isMethod } from '../../playbook/schema/method';
import type { Playbook } from '../../playbook/schema/playbook';
import type { RunContent } from '../../run/schema/run';
import type { MemoryArm } from './schema/arm';
import { SCIENCES } from './schema/science';
import type { MemorySpec } from './schema/spec';
import { titleOfWorlds, worldsOf } from './schema/worlds';

function startOf({ memory }: MemoryArm): string | undefined {
  return 'startFrom' in memory ? memory.startFrom : undefined;
}

/** The run's own copy of the playbook that the arm starts from. */
export function startingPlaybook(
  { playbooks = {} }: Pick<RunContent, 'playbooks'>,
  arm: MemoryArm | undefined,
): Playbook | undefined {
  const name = arm && startOf(arm);
  return name === undefined ? undefined : own(playbooks, name);
}

/** A copy of each playbook that the spec starts from, by the name that the spec gives it. */
export async function materialsOf(
  spec: MemorySpec,
  library: PlaybookLibrary,
  { playbooks: inherited = {} }: Pick<RunContent, 'playbooks'>,
): Promise<Pick<RunContent, 'playbooks'>> {
  const copies = new Map<string, Playbook>();
  const played = [...worldsOf(spec), spec.transfer?.from];
  for (const [index, arm] of spec.arms.entries()) {
    const name = startOf(arm);
    if (name === undefined || copies.has(name)) continue;
    const field = `arms[${index}].memory.startFrom`;
    const copy = own(inherited, name) ?? (await playbookNamed(name, field, library));
    if (copy.world && !played.includes(copy.world) && !copy.entries.some(isMethod)) {
      throw new InputError(
        `${field}: That playbook is about ${SCIENCES[copy.world].title}, and this run is in ${titleOfWorlds(spec)}. It has no lesson of method to carry over`,
      );
    }
    copies.set(name, copy);
  }
  return copies.size > 0 ? { playbooks: Object.fromEntries(copies) } : {};
}
