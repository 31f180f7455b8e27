/** The report of any study. */
import type { CollapseReport } from '../collapse/schema/analysis';
import type { CollapseOverview } from '../collapse/schema/report';
import type { MemoryReport } from '../memory/schema/report';
import type { SafetyReport } from '../safety/schema/report';

/** The part of a report that is cheap enough to redo while a run goes on. */
export type Overview = CollapseOverview | MemoryReport | SafetyReport;

export type Report = CollapseReport | MemoryReport | SafetyReport;
