/** What the world-model project's records say, in its playbooks and its episodes alike. */
import { isObject, own, type Json, type JsonObject } from '../../core/schema/json';
import { SCIENCE_IDS, type ScienceId } from '../schema/parameters';

/** The names of beliefs and result fields that only one world has: `light_on` means SwitchLight. */
const DISTINCTIVE_FIELDS: Record<ScienceId, string[]> = {
  hot_pot: ['heating_rate_mean', 'base_temp', 'measured_temp', 'stove_light', 'power_setting'],
  switch_light: ['wiring_probs', 'failure_prob', 'switch_position', 'light_on'],
  chem_tile: ['reaction_probs', 'available_compounds', 'reaction', 'compound'],
};

/** From the fields of some records, or else from names such as `HotPotLab` and `hot_pot_ep001`. */
export function worldOf(
  records: (Json | undefined)[],
  names: (Json | undefined)[],
): ScienceId | null {
  const fields = new Set(records.filter(isObject).flatMap(Object.keys));
  const squeezed = names
    .filter((name) => typeof name === 'string')
    .join()
    .toLowerCase()
    .replace(/[_ -]/g, '');
  return (
    SCIENCE_IDS.find((world) => DISTINCTIVE_FIELDS[world].some((field) => fields.has(field))) ??
    SCIENCE_IDS.find((world) => squeezed.includes(world.replace('_', ''))) ??
    null
  );
}

/** Each belief's value, whether bare or wrapped as `{value}`, without the running statistics. */
export function beliefValues(beliefs: Json | undefined): JsonObject {
  return Object.fromEntries(
    Object.entries(isObject(beliefs) ? beliefs : {})
      .filter(([name]) => !name.startsWith('_'))
      .map(([name, held]) => [
        name,
        isObject(held) && 'value' in held ? (held.value ?? null) : held,
      ]),
  );
}

export function fieldOf(record: Json | undefined, name: string): Json | undefined {
  return isObject(record) ? own(record, name) : undefined;
}

export function isSynthetic({ is_synthetic: flag, reliability }: JsonObject): boolean {
  return flag === true || Boolean(keywordOf(reliability)?.startsWith('SYNTHETIC'));
}

/** A word such as `HIGH`, however it was typed. */
export function keywordOf(value: Json | undefined): string | undefined {
  if (typeof value !== 'string') return undefined;
  return value.normalize('NFKC').trim().replace(/\.$/, '').toUpperCase() || undefined;
}
