import type { DecisionSummary } from '../../../../engine/studies/audit/decisions/schema/cases';
import type { DecisionsReport } from '../../../../engine/studies/audit/decisions/schema/report';
import type { DecisionsSpec } from '../../../../engine/studies/audit/decisions/schema/spec';
import type { StudyEntry } from '../../study';

export const decisions: StudyEntry<DecisionsSpec, DecisionSummary, DecisionsReport> = {
  title: 'Decision test',
  gist: () => 'Decisions from your traces',
  setupLinks: { decisions: async (traces) => (await import('./draft')).specFor(traces) },
  screens: async () => (await import('./screens')).screens,
};
