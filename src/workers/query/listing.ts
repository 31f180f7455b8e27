/** All that Home asks of the query worker. It must import no study, format or zod schema. */
import type { RunOverview } from '../../engine/studies/schema/run';
import { allRuns, getRun, withProgress } from '../../store/runs';

export async function runs(): Promise<RunOverview[]> {
  return Promise.all((await allRuns()).map(withProgress));
}

export async function run(id: string): Promise<RunOverview> {
  return withProgress(await getRun(id));
}
