/** Lessons of method stand apart in a playbook, since they alone may hold in another world. */
import type { Entry } from '../../core/schema/entry';
import type { ScienceId } from './parameters';
import { freeId, type Playbook } from './playbook';

export const METHOD_SECTION = 'method';

export function isMethod({ section, estimates }: Entry): boolean {
  return section.toLowerCase() === METHOD_SECTION && !estimates;
}

/**
 * What a memory begins with in a world: what its starting playbook has to offer there, and the lessons of
 * method among those that it `held` in the world before.
 */
export function entriesOnEntering(
  world: ScienceId,
  start: Playbook | undefined,
  held: Iterable<Entry>,
): Entry[] {
  const { world: own = null, entries = [] } = start ?? {};
  const offered = own === null || own === world ? entries : entries.filter(isMethod);
  const byId = new Map(offered.map((entry) => [entry.id, entry]));
  for (const lesson of [...held].filter(isMethod)) {
    // A lesson replaces its own earlier form, and never an entry that it only shares an id with.
    const holder = byId.get(lesson.id);
    const id = !holder || isMethod(holder) ? lesson.id : freeId(lesson.id, byId);
    byId.set(id, { ...lesson, id });
  }
  return [...byId.values()];
}
