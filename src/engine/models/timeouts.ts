import type { Clock } from '../core/contracts';
import type { Attempt } from './provider';

const TIMED_OUT: Attempt = {
  bill: 'unknown',
  fault: { kind: 'transient', message: 'The call timed out.' },
};

/** Does the work when its turn comes. Gives null, with the work not begun, if the signal fires first. */
export type InTurn = <T>(signal: AbortSignal, work: () => Promise<T>) => Promise<T | null>;

export const AT_ONCE: InTurn = (_signal, work) => work();

/** Times the calls to one origin. A call is made at once, but its time runs only in its turn. */
export class Timeouts {
  constructor(
    private readonly clock: Clock,
    private readonly inTurn = AT_ONCE,
  ) {}

  async run(
    ms: number,
    cancelled: AbortSignal,
    call: (signal: AbortSignal) => Promise<Attempt>,
  ): Promise<Attempt> {
    const [calling, timing] = [new AbortController(), new AbortController()];
    const abort = (): void => calling.abort();
    void this.inTurn(timing.signal, () => this.clock.sleep(ms, timing.signal)).then(
      () => timing.signal.aborted || abort(),
    );
    cancelled.addEventListener('abort', abort);
    if (cancelled.aborted) abort();
    try {
      const attempt = await call(calling.signal);
      return calling.signal.aborted && !cancelled.aborted && 'fault' in attempt
        ? TIMED_OUT
        : attempt;
    } finally {
      cancelled.removeEventListener('abort', abort);
      // Without a reason, an exception would be built for every call.
      timing.abort('ended');
    }
  }
}
