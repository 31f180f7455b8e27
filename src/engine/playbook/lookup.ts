/** Finding the playbook that a spec names. */
import { InputError } from '../core/schema/errors';
import type { Playbook } from './schema/playbook';

export interface PlaybookLibrary {
  /** Where it looks, for messages: "in this browser". */
  place: string;
  /** By default its latest version. */
  playbook(id: string, version?: number): Promise<Playbook | undefined>;
}

/** `name` is an id, or `id@3` for a version. */
export async function playbookNamed(
  name: string,
  field: string,
  library: PlaybookLibrary,
): Promise<Playbook> {
  const [, id = name, version] = /^(.+)@(\d+)$/.exec(name) ?? [];
  const found = await library.playbook(id, version ? Number(version) : undefined);
  if (!found) throw new InputError(`${field}: There is no playbook "${name}" ${library.place}`);
  return found;
}
