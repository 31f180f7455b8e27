import { Waiters } from './waiters';

/** Calls in flight to one origin: halved by a rate limit, and grown by one with each good round. */
export class Limiter {
  private limit: number;
  private active = 0;
  private cuts = 0;
  private readonly waiters = new Waiters();

  constructor(private readonly ceiling: number) {
    this.limit = ceiling;
  }

  async run<T>(call: () => Promise<T>, wasLimited: (result: T) => boolean): Promise<T> {
    while (this.active + 1 > this.limit) await this.waiters.changed();
    this.active++;
    const cutsBefore = this.cuts;
    try {
      const result = await call();
      if (!wasLimited(result)) {
        this.limit = Math.min(this.ceiling, this.limit + 1 / this.limit);
      } else if (this.cuts === cutsBefore) {
        // Calls that were already in flight at the last cut say nothing new.
        this.limit = Math.max(1, Math.floor(this.limit / 2));
        this.cuts++;
      }
      return result;
    } finally {
      this.active--;
      this.waiters.wakeAll();
    }
  }
}
