import type { Clock } from '../core/contracts';
import type { Attempt } from './provider';

const TIMED_OUT: Attempt = {
  bill: 'unknown',
  fault: { kind: 'transient', message: 'The call timed out.' },
};

/**
 * Times the calls to one origin. Where `fetch` may queue them, a call's time starts only once it is among
 * the oldest `connections`, and so has surely been sent.
 */
export class Timeouts {
  /** What starts the time of each open call, oldest first. */
  private readonly open: (() => void)[] = [];

  constructor(
    private readonly clock: Clock,
    private readonly connections = Infinity,
  ) {}

  async run(
    ms: number,
    cancelled: AbortSignal,
    call: (signal: AbortSignal) => Promise<Attempt>,
  ): Promise<Attempt> {
    const { open, connections } = this;
    const [calling, timing] = [new AbortController(), new AbortController()];
    const abort = (): void => calling.abort();
    const start = (): void =>
      void this.clock.sleep(ms, timing.signal).then(() => timing.signal.aborted || abort());
    if (open.push(start) <= connections) start();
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
      const place = open.indexOf(start);
      open.splice(place, 1);
      if (place < connections) open[connections - 1]?.();
    }
  }
}
