/** An episode of a review in words, whichever question it put. */
import { counted } from '../../../../engine/core/schema/words';
import type { ModelDiagnosis } from '../../../../engine/studies/audit/schema/findings';
import type { ReviewSummary } from '../../../../engine/studies/audit/schema/review';
import type { Query } from '../../../router.svelte';

export interface ShownAnswer {
  verdict: string;
  reason: string;
  isObjection: boolean;
  /** Opens the trace where the answer points. */
  place: Query;
}

/** The trace with the quote marked. */
export function placeOf({ step, message, quote }: ModelDiagnosis): Query {
  return { step: step ?? 0, of: step ?? 0, message: message ?? undefined, mark: quote };
}

export function answerOf({
  task,
  opinion,
  diagnosis,
  deltas,
}: ReviewSummary): ShownAnswer | undefined {
  if (opinion)
    return { ...opinion, isObjection: opinion.verdict === 'wrong', place: { step: task.step } };
  if (deltas) {
    const texts = deltas.flatMap((delta) =>
      delta.op === 'add' ? delta.entry.text : delta.op === 'update' ? delta.text : [],
    );
    return {
      verdict: counted(deltas.length, 'change'),
      reason: texts.join(' '),
      isObjection: false,
      place: {},
    };
  }
  if (!diagnosis) return undefined;
  const { message, quote, reason } = diagnosis;
  if (message === null) return { verdict: 'no mistake', reason, isObjection: false, place: {} };
  return {
    verdict: `message ${message}`,
    reason: `“${quote}” ${reason}`,
    isObjection: true,
    place: placeOf(diagnosis),
  };
}
