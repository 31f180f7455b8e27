/** The report of any study. */
import type { DecisionsReport } from '../audit/decisions/schema/report';
import type { DraftingReport } from '../audit/schema/drafting';
import type { ReviewReport } from '../audit/schema/review';
import type { CollapseReport } from '../collapse/schema/analysis';
import type { CollapseOverview } from '../collapse/schema/report';
import type { MemoryReport } from '../memory/schema/report';
import type { SafetyReport } from '../safety/schema/report';

/** The part of a report that is cheap enough to redo while a run goes on. */
export type Overview =
  CollapseOverview | MemoryReport | SafetyReport | ReviewReport | DraftingReport | DecisionsReport;

export type Report =
  CollapseReport | MemoryReport | SafetyReport | ReviewReport | DraftingReport | DecisionsReport;
