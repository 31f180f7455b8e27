import { InputError } from '../../../core/schema/errors';
import type { Playbook } from '../../../playbook/schema/playbook';
import type { ReviewRun, ReviewSummary } from '../schema/review';
import { entriesAfter } from './lessons';

/** Each entry names the traces that it rests on. */
export function lessonsPlaybook(
  { id, spec, review }: ReviewRun,
  episodes: ReviewSummary[],
): Playbook {
  if (spec?.about !== 'lessons' || !review)
    throw new InputError('Only a review that is about lessons has a playbook.');
  return {
    title: `Lessons from ${review.title.slice(0, 400)}`,
    world: null,
    entries: entriesAfter(episodes).map(({ entry, traces }) => ({
      ...entry,
      from: { ...entry.from, run: id, set: spec.traces, traces },
    })),
  };
}
