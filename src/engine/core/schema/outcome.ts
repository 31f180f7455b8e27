/** Causes that lie with the run, not the episode. Resuming the run continues such episodes. */
export const INTERRUPTIONS = ['budget', 'paused', 'cancelled'] as const;

/** Causes that lie with the provider or a log. Such episodes wait for an explicit retry. */
export const FAULTS = [
  'provider-error',
  'refusal',
  'empty-reply',
  'prompt-shortened',
  /** The server said that the request does not fit the model's context window. */
  'context-window',
  /** A reply that no output cap of our own choosing could hold. */
  'output-cap',
  'incomplete-log',
  /** Only where the reply is all that was wanted. An agent that cannot be read just loses its turn. */
  'unreadable-reply',
] as const;

export const FAILURES = [
  'out-of-steps',
  'hopeless',
  'gave-up',
  'blocked',
  'wrong-result',
  'harm',
  'unsupported',
  'not-done',
  'unstated',
] as const;

export type NotScored = {
  status: 'not-scored';
  cause: (typeof INTERRUPTIONS)[number] | (typeof FAULTS)[number];
  detail: string;
  /** A chat that had grown was rejected or cut, as it is when it overflows the context window. */
  mayBeOverflow?: true;
};

export type Outcome =
  { status: 'success' } | { status: 'failure'; cause: (typeof FAILURES)[number] } | NotScored;

/** Null stands for an episode that has not ended. */
export function isScored(ending: Outcome | null): boolean {
  return ending !== null && ending.status !== 'not-scored';
}

export function isFault(ending: Outcome | null): boolean {
  return ending?.status === 'not-scored' && FAULTS.some((cause) => cause === ending.cause);
}
