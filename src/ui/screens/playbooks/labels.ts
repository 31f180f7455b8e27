import type { ScienceId } from '../../../engine/playbook/schema/parameters';
import { SCIENCES } from '../../../engine/studies/memory/schema/science';
import { capitalised } from '../../wording';

export function worldTitle(world: ScienceId | null): string {
  return world ? SCIENCES[world].title : 'Any world';
}

/** Files shout their section names, or join the words with underscores. */
export function sectionTitle(name: string): string {
  const words = name.replaceAll('_', ' ').replace(/:$/, '').trim();
  const calm = words.replace(/\b(?!API)[A-Z]{2,}\b/g, (word) =>
    /[a-z]{2}/.test(words) ? word : word.toLowerCase(),
  );
  return capitalised(calm) || 'No section';
}
