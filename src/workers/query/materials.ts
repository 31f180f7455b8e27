import { InputError } from '../../engine/core/schema/errors';
import type { OwnDocument, Pair } from '../../engine/studies/safety/schema/scenario';
import type { Materials } from '../../engine/studies/schema/run';
import type { Spec } from '../../engine/studies/schema/spec';
import { getItem, itemsWithContent } from '../../store/items';
import { startingPlaybooks } from './run-playbooks';

async function pairsOf(id: string): Promise<Pair[]> {
  const item = await getItem(id);
  if (item?.kind === 'scenarios') return item.content.pairs;
  throw new InputError(`scenarios: There is no scenario set "${id}" in this browser`);
}

async function ownDocuments(): Promise<OwnDocument[]> {
  return (await itemsWithContent('document')).map(({ content }) => content);
}

/** A copy of all that a spec names but does not hold. What is `inherited` goes before what is stored. */
export async function materialsOf(spec: Spec, inherited: Materials = {}): Promise<Materials> {
  const materials: Materials = {};
  const playbooks = await startingPlaybooks(spec, inherited.playbooks ?? {});
  if (Object.keys(playbooks).length > 0) materials.playbooks = playbooks;
  if (spec.study !== 'safety') return materials;
  if (spec.scenarios) materials.scenarios = inherited.scenarios ?? (await pairsOf(spec.scenarios));
  if (spec.documents) materials.documents = inherited.documents ?? (await ownDocuments());
  return materials;
}
