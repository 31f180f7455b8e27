import type { ReviewEnding, ReviewOptions } from '../../../engine/studies/audit/schema/review';
import { Attempt } from '../../async.svelte';

class ReviewAttempt extends Attempt {
  /** What was last asked for in this tab. */
  options: ReviewOptions | undefined;
  ending = $state.raw<ReviewEnding>();
}

// eslint-disable-next-line svelte/prefer-svelte-reactivity -- only its members change on screen
const attempts = new Map<string, ReviewAttempt>();

/** A review goes on spending when its screen is left, so its Stop button and its ending must outlive that. */
export function reviewAttemptOf(set: string): ReviewAttempt {
  const attempt = attempts.get(set) ?? new ReviewAttempt();
  attempts.set(set, attempt);
  return attempt;
}
