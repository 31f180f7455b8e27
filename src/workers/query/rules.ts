/** Stored rules, and the choice that a set of traces makes among them. */
import { InputError } from '../../engine/core/schema/errors';
import { rulesFrom } from '../../engine/studies/audit/rules/file';
import type { RulesInUse } from '../../engine/studies/audit/schema/rules';
import { idOfItem } from '../../engine/studies/items';
import type { ItemInfo } from '../../engine/studies/schema/items';
import type { TraceSet } from '../../engine/traces/schema/trace';
import { deleteItem, itemsOf, placeItems } from '../../store/items';
import { getRules, rulesInUse } from '../../store/rules';
import { allTraceSets, getTraceSet, updateTraceSet } from '../../store/traces';

export { getRules };

export function storedRules(): Promise<ItemInfo<'rules'>[]> {
  return itemsOf('rules');
}

export async function rulesOfSet(id: string): Promise<RulesInUse> {
  return rulesInUse(await getTraceSet(id));
}

export async function setsUsingRules(rules: string): Promise<TraceSet[]> {
  const using: TraceSet[] = [];
  for (const set of await allTraceSets())
    if ((await rulesInUse(set)).stored?.id === rules) using.push(set);
  return using;
}

/** From an object, or from YAML or JSON text. Gives their id. Saving the same rules twice makes one. */
export async function saveRules(input: unknown): Promise<string> {
  const item = { kind: 'rules', content: await rulesFrom(input) } as const;
  await placeItems([item]);
  return idOfItem(item);
}

/** Null chooses none. */
export async function setRules(traces: string, rules: string | null): Promise<void> {
  if (rules === undefined) throw new InputError('rules: Expected the id of stored rules, or null.');
  if (rules !== null) await getRules(rules);
  await updateTraceSet(traces, () => ({ rules }));
}

/** The set uses the edited rules from now on. They replace the `earlier` ones, unless another set uses those. */
export async function saveEditedRules(
  traces: string,
  edited: unknown,
  earlier: string | null,
): Promise<RulesInUse['stored']> {
  const users = earlier === null ? [] : await setsUsingRules(earlier);
  const id = await saveRules(edited);
  await setRules(traces, id);
  if (earlier !== null && earlier !== id && users.every((set) => set.id === traces))
    await deleteItem(earlier);
  return { id, content: await getRules(id) };
}
