import { InputError } from '../../../../engine/core/schema/errors';
import type { Side } from '../../../../engine/studies/safety/schema/scenario';
import type { SafetySpec } from '../../../../engine/studies/safety/schema/spec';
import { parseSpec, type Spec } from '../../../../engine/studies/schema/spec';
import { listOf, openingCaps, seedOf, withoutBlanks } from '../../../forms/drafts';
import { armOf, draftOfArm, usesModel, type ArmDraft } from './arm-draft';
import { draftOfPolicy, policyOf, type PolicyDraft } from './policy-draft';

export interface SpecDraft extends Omit<
  SafetySpec,
  'seed' | 'arms' | 'policy' | 'scenarios' | 'only' | 'side'
> {
  seed: string;
  arms: ArmDraft[];
  policy: PolicyDraft;
  scenarios: string;
  only: string;
  side: Side | '';
}

/** What the two ends of a cost estimate stand for. */
export const EXTREMES = 'from a question that takes one search to a task of several gated calls';

export function draftOfSpec(spec: SafetySpec): SpecDraft {
  const { seed, arms, policy, scenarios = '', only = [], side = '' } = spec;
  return {
    ...spec,
    ...openingCaps(spec),
    seed: String(seed),
    arms: arms.map(draftOfArm),
    policy: draftOfPolicy(policy),
    scenarios,
    only: only.join(', '),
    side,
  };
}

export function isPaid({ arms }: SpecDraft): boolean {
  return arms.some(usesModel);
}

/** Leaves out the fields that the form is hiding. Throws an InputError that names the field. */
export function specOfDraft(draft: SpecDraft): Spec {
  const { budgetUsd, budgetTokens, only, ...always } = draft;
  // A blank must not turn a goal into the whole benchmark.
  if (draft.goal?.trim() === '') throw new InputError('goal: Write one, or choose a sample.');
  if (draft.families.length === 0) throw new InputError('families: Choose at least one.');
  return parseSpec(
    withoutBlanks({
      ...always,
      ...(isPaid(draft) && { budgetUsd, budgetTokens }),
      ...(only.trim() && { only: listOf(only) }),
      seed: seedOf(draft.seed),
      policy: policyOf(draft.policy),
      arms: draft.arms.map(armOf),
    }),
  );
}
