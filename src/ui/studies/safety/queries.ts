/** The worker's answers, for runs that are known to be of this study. */
import type { SafetyReport } from '../../../engine/studies/safety/schema/report';
import { lab } from '../../../workers/client';

export function safetyReport(id: string): Promise<SafetyReport> {
  return lab.report(id) as Promise<SafetyReport>;
}
