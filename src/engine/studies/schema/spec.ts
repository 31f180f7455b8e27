/** The spec of any study. */
import { InputError } from '../../core/schema/errors';
import { isObject, MAX_NESTING, nestsDeeperThan } from '../../core/schema/json';
import { check, z } from '../../core/schema/zod';
import { decisionsSpec } from '../audit/decisions/schema/spec';
import { draftingSpec } from '../audit/schema/drafting';
import { reviewSpec } from '../audit/schema/review';
import { collapseSpec, plannedEpisodes as collapseEpisodes } from '../collapse/schema/spec';
import { memorySpec, plannedEpisodes as memoryEpisodes } from '../memory/schema/spec';
import { safetySpec } from '../safety/schema/spec';

export const MAX_SPEC_CHARACTERS = 64_000;

export const STUDY_IDS = [
  'collapse',
  'memory',
  'safety',
  'review',
  'drafting',
  'decisions',
] as const;
export type StudyId = (typeof STUDY_IDS)[number];

const anySpec = z.discriminatedUnion(
  'study',
  [collapseSpec, memorySpec, safetySpec, reviewSpec, draftingSpec, decisionsSpec],
  {
    error: (issue) =>
      issue.code === 'invalid_union' ? `Expected one of ${STUDY_IDS.join(', ')}` : undefined,
  },
);
export const spec = z.preprocess(
  (input) => (isObject(input) ? { ...input, study: input.study ?? 'collapse' } : input),
  anySpec,
);
export type Spec = z.infer<typeof anySpec>;
export type SpecInput = z.input<typeof anySpec>;

export interface Preset {
  id: string;
  title: string;
  spec: SpecInput;
}

export function parseSpec(input: unknown): Spec {
  if (nestsDeeperThan(MAX_NESTING, input)) {
    throw new InputError(`A spec may nest at most ${MAX_NESTING} levels deep.`);
  }
  const text = JSON.stringify(input ?? null);
  if (text.length > MAX_SPEC_CHARACTERS) {
    throw new InputError(
      `A spec may have at most ${MAX_SPEC_CHARACTERS.toLocaleString('en')} characters.`,
    );
  }
  return check(spec, input);
}

/** A spec as a file's text. */
export function specText(spec: Spec): string {
  return `${JSON.stringify(spec, null, 2)}\n`;
}

/** For an adaptive search, the most that it may play. Null where the spec alone does not say. */
export function plannedEpisodes(spec: Spec): number | null {
  switch (spec.study) {
    case 'collapse':
      return collapseEpisodes(spec);
    case 'memory':
      return memoryEpisodes(spec);
    case 'safety':
    case 'review':
    case 'decisions':
      return null;
    case 'drafting':
      return 1;
  }
}
