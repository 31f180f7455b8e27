import type { StudyId } from './schema/spec';
import type { Study } from '../run/study';

const STUDIES: Record<StudyId, () => Promise<Study>> = {
  collapse: async () => (await import('./collapse')).collapse,
  memory: async () => (await import('./memory')).memory,
  safety: async () => (await import('./safety')).safety,
};

/** Loads the study that a spec or a run names. Hand it only the specs and episodes of that study. */
export function studyOf({ study }: { study: StudyId }): Promise<Study> {
  return STUDIES[study]();
}
