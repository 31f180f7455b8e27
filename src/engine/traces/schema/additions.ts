/** What a user adds to traces that are already imported. */
import { z } from '../../core/schema/zod';
import { expectedCall } from './key';

/** For the trace of that name, or else for every trace of that task. */
export const expectation = z.object({
  trace: z.string().optional(),
  task: z.string().optional(),
  success: z.boolean().optional(),
  calls: z.array(expectedCall).max(10_000).optional(),
});
export type Expectation = z.infer<typeof expectation>;

export const traceMark = z.strictObject({
  label: z.string().trim().max(100).optional(),
  /** Its failure counts under no cause. */
  dismissed: z.boolean().optional(),
  /** By step, whether a write should have been made. It is the key of that write's decision test. */
  writes: z.record(z.string().regex(/^\d+$/), z.enum(['right', 'wrong']).nullable()).optional(),
});
export type TraceMark = z.infer<typeof traceMark>;
