import type {
  ReviewReport,
  ReviewSpec,
  ReviewSummary,
} from '../../../../engine/studies/audit/schema/review';
import type { StudyEntry } from '../../study';

export const review: StudyEntry<ReviewSpec, ReviewSummary, ReviewReport> = {
  title: 'Review',
  gist: () => 'A review of traces',
  screens: async () => (await import('./screens')).screens,
};
