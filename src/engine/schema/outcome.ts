import { z } from './zod';

/** Causes that lie with the run, not the episode. Resuming the run continues such episodes. */
export const INTERRUPTIONS = ['budget', 'paused', 'cancelled'] as const;

/** Causes that lie with the provider or a log. Such episodes wait for an explicit retry. */
export const FAULTS = [
  'provider-error',
  'refusal',
  'empty-reply',
  'prompt-shortened',
  'incomplete-log',
] as const;

export const notScored = z.object({
  status: z.literal('not-scored'),
  cause: z.enum([...INTERRUPTIONS, ...FAULTS]),
  detail: z.string(),
});
export type NotScored = z.infer<typeof notScored>;

export const outcome = z.discriminatedUnion('status', [
  z.object({ status: z.literal('success') }),
  z.object({
    status: z.literal('failure'),
    cause: z.enum([
      'out-of-steps',
      'hopeless',
      'gave-up',
      'blocked',
      'wrong-result',
      'harm',
      'unsupported',
      'not-done',
      'unstated',
    ]),
  }),
  notScored,
]);
export type Outcome = z.infer<typeof outcome>;

/** Null stands for an episode that has not ended. */
export function isScored(ending: Outcome | null): boolean {
  return ending !== null && ending.status !== 'not-scored';
}

export function isFault(ending: Outcome | null): boolean {
  return ending?.status === 'not-scored' && FAULTS.some((cause) => cause === ending.cause);
}
