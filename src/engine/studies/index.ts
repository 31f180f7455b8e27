import type { Study } from '../run/study';
import type { EpisodeSummary } from './schema/episode';
import type { Overview, Report } from './schema/report';
import type { Materials } from './schema/run';
import type { Spec, StudyId } from './schema/spec';

export type AnyStudy = Study<Spec, EpisodeSummary, Materials, Overview, Report>;

const STUDIES: Record<StudyId, () => Promise<AnyStudy>> = {
  collapse: async () => (await import('./collapse')).collapse,
  memory: async () => (await import('./memory')).memory,
  safety: async () => (await import('./safety')).safety,
  decisions: async () => (await import('./audit/decisions')).decisions,
  review: async () => (await import('./audit/review')).review,
  drafting: async () => (await import('./audit/drafting')).drafting,
};

/** Loads the study that a spec or a run names. Hand it only the specs and episodes of that study. */
export function studyOf({ study }: { study: StudyId }): Promise<AnyStudy> {
  return STUDIES[study]();
}
