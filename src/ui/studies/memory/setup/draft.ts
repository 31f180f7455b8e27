import type { MemorySpec } from '../../../../engine/studies/memory/schema/spec';
import { parseSpec, type Spec } from '../../../../engine/studies/schema/spec';
import { numbersIn, openingCaps, seedOf, withoutBlanks } from '../../../forms/drafts';
import { armOf, draftOfArm, usesModel, type ArmDraft } from './arm-draft';

export interface SpecDraft extends Omit<MemorySpec, 'seed' | 'arms'> {
  seed: string;
  arms: ArmDraft[];
  sweptCaps: string;
}

export function draftOfSpec(spec: MemorySpec): SpecDraft {
  const arms = spec.arms.map(draftOfArm);
  return { ...spec, ...openingCaps(spec), seed: String(spec.seed), arms, sweptCaps: '' };
}

export function isPaid({ arms }: SpecDraft): boolean {
  return arms.some(({ agent }) => usesModel(agent));
}

/** Leaves out the fields that the form is hiding. Throws an InputError that names the field. */
export function specOfDraft(draft: SpecDraft): Spec {
  const { sweptCaps, physics, questions, budgetUsd, budgetTokens, ...always } = draft;
  const promptCap = numbersIn(sweptCaps);
  return parseSpec(
    withoutBlanks({
      ...always,
      ...(draft.world === 'hot_pot' && { physics }),
      ...(draft.scores === 'questions' && { questions }),
      ...(isPaid(draft) && { budgetUsd, budgetTokens }),
      ...(isPaid(draft) && promptCap.length > 0 && { sweep: { promptCap } }),
      seed: seedOf(draft.seed),
      arms: draft.arms.map(armOf),
    }),
  );
}
