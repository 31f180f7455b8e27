import { count, z } from '../../../core/schema/zod';
import { capChanges } from '../../../models/schema/ledger';
import { successTarget } from './spec';
import { dependencyDensity, stateSize } from './task';

export const confirmOptions = z.strictObject({
  arm: count.default(0),
  target: successTarget.optional(),
  /** The load to test. Each is by default the operating point's. */
  sc: stateSize.optional(),
  dd: dependencyDensity.optional(),
  /** By default the fewest that can confirm the target. */
  episodes: z.int().min(1).optional(),
  ...capChanges.shape,
});

export type ConfirmInput = z.input<typeof confirmOptions>;
