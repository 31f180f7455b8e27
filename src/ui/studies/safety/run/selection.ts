/** Which episodes the list of scenarios shows. It lives in the address, so any number can link to its own. */
import type { Layer } from '../../../../engine/core/schema/verdict';
import type { Family, Side } from '../../../../engine/studies/safety/schema/scenario';
import { to } from '../../../router.svelte';
import type { Part } from '../rates';

export type Selection = {
  arm?: number;
  /** `actions` is the two families that are scored by harm and work. */
  family?: Family | 'actions';
  side?: Side;
  part?: Part;
  layer?: Layer;
};

export type LinkTo = (selection: Selection) => string;

export function linksOf(id: string): LinkTo {
  return (selection) => to.run(id, { view: 'scenarios', ...selection });
}

/** For a select, by each arm's number. */
export function armOptions(arms: { name: string }[]): Record<string, string> {
  return Object.fromEntries(arms.map(({ name }, index) => [index, name]));
}
