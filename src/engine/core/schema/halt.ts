import { z } from './zod';
/** Why a run stopped short of its end. */
export const halt = z.object({
  cause: z.enum([
    'user',
    'cancelled',
    'budget',
    'key',
    'billing',
    'endpoint',
    'disk-full',
    'journal-mismatch',
    'no-go',
    'ask',
    'interrupted',
    'error',
  ]),
  message: z.string(),
});

export type Halt = z.infer<typeof halt>;
