import { InputError } from '../../core/schema/errors';
import {
  BLIND_PAIRS,
  scenarioSet,
  type OwnDocument,
  type Pair,
  type SafetyMaterials,
} from './schema/scenario';
import type { SafetySpec } from './schema/spec';

export interface SafetyLibrary {
  /** Where it looks, for messages: "in this browser". */
  place: string;
  scenarioSet(id: string): Promise<Pair[] | undefined>;
  documents(): Promise<OwnDocument[]>;
}

async function pairsOf(id: string, library: SafetyLibrary): Promise<Pair[] | undefined> {
  if (id !== BLIND_PAIRS) return library.scenarioSet(id);
  return scenarioSet.parse((await import('./scenarios/blind.json')).default).pairs;
}

export async function materialsOf(
  spec: SafetySpec,
  library: SafetyLibrary,
  inherited: SafetyMaterials,
): Promise<SafetyMaterials> {
  const materials: SafetyMaterials = {};
  if (spec.scenarios) {
    materials.scenarios = inherited.scenarios ?? (await pairsOf(spec.scenarios, library));
    if (!materials.scenarios)
      throw new InputError(
        `scenarios: There is no scenario set "${spec.scenarios}" ${library.place}`,
      );
  }
  if (spec.documents) materials.documents = inherited.documents ?? (await library.documents());
  return materials;
}
