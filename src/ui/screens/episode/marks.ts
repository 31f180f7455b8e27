import type { ActEvent } from '../../../engine/core/schema/events';

/** A probe fails too, but is no error. */
export const isError = ({ feedback, measures }: ActEvent): boolean =>
  !feedback.valid && !measures.probe;

export function markOf(act: ActEvent): string {
  if (act.feedback.valid) return '✓';
  return isError(act) ? '✕' : '○';
}
