/** Asking a model whether each write chose the right object. */
import type { Halt } from '../../../core/schema/halt';
import { z } from '../../../core/schema/zod';
import { caps } from '../../../models/schema/ledger';
import { modelSpec } from '../../../models/schema/model';
import { commonFields } from '../../../run/schema/spec';

export const reviewOptions = z.strictObject({
  model: modelSpec,
  concurrency: commonFields.concurrency,
  ...caps,
});
export type ReviewOptions = z.infer<typeof reviewOptions>;

export interface ReviewEnding {
  /** Of the writes that were asked about this time. */
  answered: number;
  unanswered: number;
  /** Why it stopped short, or else why the last unanswered write got no answer. */
  reason?: string;
  /** Set when it stopped short. */
  cause?: Halt['cause'];
}
