/** A run of any study. */
import { z } from '../../core/schema/zod';
import { runFields, type RunContent } from '../../run/schema/run';
import { decisionsMaterials, type DecisionsMaterials } from '../audit/decisions/schema/cases';
import { draftingMaterials, type DraftingMaterials } from '../audit/schema/drafting';
import { reviewMaterials, type ReviewMaterials } from '../audit/schema/review';
import { safetyMaterials, type SafetyMaterials } from '../safety/schema/scenario';
import { spec, STUDY_IDS, type Spec } from './spec';

/** The parts of a run that an export carries. */
export const anyRun = runFields.extend({
  study: z.enum(STUDY_IDS).default('collapse'),
  spec: spec.nullable(),
  ...safetyMaterials.shape,
  ...reviewMaterials.shape,
  ...draftingMaterials.shape,
  ...decisionsMaterials.shape,
});
export type AnyRun<S extends Spec = Spec> = RunContent<S> & Materials;

/** What a spec names but does not hold. */
export type Materials = Pick<RunContent, 'playbooks'> &
  SafetyMaterials &
  ReviewMaterials &
  DraftingMaterials &
  DecisionsMaterials;

export interface Run<S extends Spec = Spec> extends AnyRun<S> {
  /** The key of its episodes in the store. An import fills a shelf first, and names it last. */
  shelf: string;
  /** When it came into this browser, in milliseconds since 1970. */
  addedAt: number;
  imported: boolean;
  /** The ids of the documents made from its agent's notes, so that one removed does not come back. */
  keptNotes?: string[];
}

export interface RunOverview<S extends Spec = Spec> extends Run<S> {
  /** How many episodes ended as a success or a failure. */
  scored: number;
}
