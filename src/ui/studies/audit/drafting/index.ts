import type {
  DraftingReport,
  DraftingSpec,
  DraftingSummary,
} from '../../../../engine/studies/audit/schema/drafting';
import type { StudyEntry } from '../../study';

export const drafting: StudyEntry<DraftingSpec, DraftingSummary, DraftingReport> = {
  title: 'Draft of rules',
  gist: () => 'A draft of rules for traces',
  screens: async () => (await import('./screens')).screens,
};
