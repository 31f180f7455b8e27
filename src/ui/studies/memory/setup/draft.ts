import type { ScienceId } from '../../../../engine/playbook/schema/parameters';
import { DEFAULT_PRACTICE, type MemorySpec } from '../../../../engine/studies/memory/schema/spec';
import { worldsOf } from '../../../../engine/studies/memory/schema/worlds';
import { parseSpec, type Spec } from '../../../../engine/studies/schema/spec';
import { numbersIn, openingCaps, seedOf, withoutBlanks } from '../../../forms/drafts';
import { armOf, draftOfArm, usesModel, type ArmDraft } from './arm-draft';

export interface SpecDraft extends Omit<
  MemorySpec,
  'seed' | 'arms' | 'world' | 'transfer' | 'difficulty'
> {
  worlds: ScienceId[];
  isHard: boolean;
  transferFrom: ScienceId | '';
  practice: number;
  seed: string;
  arms: ArmDraft[];
  sweptCaps: string;
}

export function draftOfSpec(spec: MemorySpec): SpecDraft {
  const { world, transfer, difficulty, ...rest } = spec;
  return {
    ...rest,
    ...openingCaps(spec),
    worlds: worldsOf(spec),
    isHard: difficulty === 'hard',
    transferFrom: transfer?.from ?? '',
    practice: transfer?.episodes ?? DEFAULT_PRACTICE,
    seed: String(spec.seed),
    arms: spec.arms.map(draftOfArm),
    sweptCaps: '',
  };
}

export function isPaid({ arms }: SpecDraft): boolean {
  return arms.some(({ agent }) => usesModel(agent));
}

export function playsHotPot({ worlds, transferFrom }: SpecDraft): boolean {
  return [...worlds, transferFrom].includes('hot_pot');
}

/** Leaves out the fields that the form is hiding. Throws an InputError that names the field. */
export function specOfDraft(draft: SpecDraft): Spec {
  const { worlds, isHard, transferFrom, practice, ...rest } = draft;
  const { sweptCaps, physics, questions, budgetUsd, budgetTokens, ...always } = rest;
  const promptCap = numbersIn(sweptCaps);
  return parseSpec(
    withoutBlanks({
      ...always,
      ...(worlds.length === 1 ? { world: worlds[0] } : { worlds }),
      ...(isHard && { difficulty: 'hard' }),
      ...(transferFrom && { transfer: { from: transferFrom, episodes: practice } }),
      ...(playsHotPot(draft) && { physics }),
      ...(draft.scores === 'questions' && { questions }),
      ...(isPaid(draft) && { budgetUsd, budgetTokens }),
      ...(isPaid(draft) && promptCap.length > 0 && { sweep: { promptCap } }),
      seed: seedOf(draft.seed),
      arms: draft.arms.map((arm) => armOf(arm, transferFrom !== '')),
    }),
  );
}
