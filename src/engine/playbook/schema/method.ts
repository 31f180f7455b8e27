/** Lessons of method stand apart in a playbook, since they alone may hold in another world. */
import type { Entry } from '../../core/schema/entry';
import type { ScienceId } from './parameters';
import type { Playbook } from './playbook';

export const METHOD_SECTION = 'method';

export function isMethod({ section, estimates }: Entry): boolean {
  return section.toLowerCase() === METHOD_SECTION && !estimates;
}

/** What a playbook has to offer in a world. */
export function entriesFor(
  world: ScienceId,
  { world: own, entries }: Pick<Playbook, 'world' | 'entries'>,
): Entry[] {
  return own === null || own === world ? entries : entries.filter(isMethod);
}
