import type { StudyId } from '../../engine/studies/schema/spec';
import { decisions } from './audit/decisions';
import { drafting } from './audit/drafting';
import { review } from './audit/review';
import { collapse } from './collapse';
import { memory } from './memory';
import { safety } from './safety';
import type { StudyEntry } from './study';

const entries = { collapse, memory, safety, review, drafting, decisions } satisfies Record<
  StudyId,
  unknown
>;

/** In the order of Home. Look one up by the `study` of the spec or run that it will be handed. */
export const STUDIES = entries as unknown as Record<StudyId, StudyEntry>;
