/** Each time that a model is asked to draft rules is a run of its own. */
import { NOTHING } from '../../engine/models/budget';
import type { Estimate } from '../../engine/run/schema/report';
import { drafting } from '../../engine/studies/audit/drafting';
import { materialsOf } from '../../engine/studies/audit/drafting/brief';
import type { DraftingMaterials, DraftingSpec } from '../../engine/studies/audit/schema/drafting';
import { library } from '../../store/library';
import { draftingRunsOf, getTraceSet } from '../../store/traces';
import { latest } from './latest';
import { reviewSpecOf } from './reviews';

/** That of the set that was last asked about, since prices are edited key by key. */
const briefed = latest<DraftingMaterials>();

/** It takes the options of a review. */
export async function draftingSpecOf(id: string, input: unknown): Promise<DraftingSpec> {
  return { ...(await reviewSpecOf(id, input)), study: 'drafting' };
}

export async function estimateDrafting(id: string, input: unknown): Promise<Estimate> {
  const [spec, set] = [await draftingSpecOf(id, input), await getTraceSet(id)];
  const materials = await briefed(JSON.stringify(set), () => materialsOf(spec, library, {}));
  return drafting.forecast(spec, materials).estimate([], NOTHING);
}

/** The id of the run. */
export async function lastDrafting(id: string): Promise<string | null> {
  return (await draftingRunsOf(await getTraceSet(id)))[0]?.id ?? null;
}
