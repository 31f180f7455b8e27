import { InputError } from '../../core/schema/errors';
import { own } from '../../core/schema/json';
import type { Playbook } from '../../playbook/schema/playbook';
import type { RunContent } from '../../run/schema/run';
import { SCIENCES } from './schema/science';
import type { MemorySpec } from './schema/spec';

export interface PlaybookLibrary {
  /** Where it looks, for messages: "in this browser". */
  place: string;
  playbook(id: string): Promise<Playbook | undefined>;
}

export function startOf(spec: MemorySpec | null, arm: number): string | undefined {
  const memory = spec?.arms[arm]?.memory;
  return memory && 'startFrom' in memory ? memory.startFrom : undefined;
}

/** A copy of each playbook that the spec starts from, by id. */
export async function materialsOf(
  spec: MemorySpec,
  library: PlaybookLibrary,
  { playbooks: inherited = {} }: Pick<RunContent, 'playbooks'>,
): Promise<Pick<RunContent, 'playbooks'>> {
  const copies = new Map<string, Playbook>();
  for (const arm of spec.arms.keys()) {
    const id = startOf(spec, arm);
    if (id === undefined || copies.has(id)) continue;
    const field = `arms[${arm}].memory.startFrom`;
    const copy = own(inherited, id) ?? (await library.playbook(id));
    if (!copy) throw new InputError(`${field}: There is no playbook "${id}" ${library.place}`);
    if (copy.world && copy.world !== spec.world) {
      const [its, ours] = [SCIENCES[copy.world].title, SCIENCES[spec.world].title];
      throw new InputError(`${field}: That playbook is about ${its}, and this run is in ${ours}`);
    }
    copies.set(id, copy);
  }
  return copies.size > 0 ? { playbooks: Object.fromEntries(copies) } : {};
}
