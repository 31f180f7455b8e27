/** Which variant of a world some estimates are about. */
import { seedText, z } from '../../core/schema/zod';

export const constants = z.enum(['drawn', 'classic']);
export const physics = z.enum(['linear', 'realistic']);
export const difficulty = z.enum(['standard', 'hard']);
export type Difficulty = z.infer<typeof difficulty>;

/** What leads back to the same hidden parameters. */
export const worldSetting = z.object({
  worldSeed: seedText,
  constants,
  physics,
  difficulty,
  /** The size of a change that was in force. */
  change: z.number().min(0).optional(),
});
