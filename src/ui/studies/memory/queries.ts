/** The worker's answers, for runs that are known to be of this study. */
import type { ScienceId } from '../../../engine/playbook/schema/parameters';
import { MAX_EPISODES } from '../../../engine/run/schema/spec';
import type { MemorySummary } from '../../../engine/studies/memory/schema/episode';
import type { MemoryReport } from '../../../engine/studies/memory/schema/report';
import { lab } from '../../../workers/client';

export function memoryReport(id: string): Promise<MemoryReport> {
  return lab.report(id) as Promise<MemoryReport>;
}

export async function sequenceOf(
  id: string,
  filter: { sequence: number; arm?: number; testedIn?: ScienceId },
): Promise<MemorySummary[]> {
  return (await lab.episodePage(id, filter, 0, MAX_EPISODES)).rows as MemorySummary[];
}
