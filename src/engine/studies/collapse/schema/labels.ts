import type { Measures } from '../../../core/schema/events';
import { sorted } from '../../../core/schema/json';

/** The measures by the paper's definition, which knows no probes and labels each as an error. */
export function asInPaper({ probe, ...measures }: Measures): Measures {
  if (!probe) return measures;
  return { ...measures, labels: sorted(new Set([...measures.labels, 'object_location_error'])) };
}
