/** What a run keeps of the runs that tested its advice, so that a verdict outlives them. */
import { count, seedText, share, z } from '../../core/schema/zod';

export const confirmationRecord = z
  .object({
    run: z.string(),
    arm: count,
    sc: z.int().min(1),
    dd: z.int().min(1),
    target: share,
    /** The first of `episodes` seeds in a row, none of which is fresh any more. */
    seed: seedText,
    episodes: z.int().min(1),
    /** Scored episodes. */
    n: count,
    successes: count,
  })
  .refine(
    ({ successes, n, episodes }) => successes <= n && n <= episodes,
    'Expected no more successes than scored episodes, and no more of those than were planned',
  );

export interface ConfirmationRecord extends z.infer<typeof confirmationRecord> {
  /** Whether its run can still go on. Absent when that run is not at hand, and never stored. */
  isOpen?: boolean;
}
