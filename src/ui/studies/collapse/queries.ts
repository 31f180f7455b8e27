/** The worker's answers, for runs that are known to be of this study. */
import type { CollapseReport } from '../../../engine/studies/collapse/schema/analysis';
import type { CollapseOverview } from '../../../engine/studies/collapse/schema/report';
import type { CollapseSpec } from '../../../engine/studies/collapse/schema/spec';
import type { RunOverview } from '../../../engine/studies/schema/run';
import { lab } from '../../../workers/client';

export async function collapseRuns(): Promise<RunOverview<CollapseSpec>[]> {
  return (await lab.runs()).filter(
    (run): run is RunOverview<CollapseSpec> => run.study === 'collapse',
  );
}

export function collapseOverview(id: string, target?: number): Promise<CollapseOverview> {
  return lab.overview(id, { target }) as Promise<CollapseOverview>;
}

export function collapseReport(id: string, target?: number): Promise<CollapseReport> {
  return lab.report(id, { target }) as Promise<CollapseReport>;
}
