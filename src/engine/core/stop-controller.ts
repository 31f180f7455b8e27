import type { Halt } from './schema/halt';
import type { NotScored } from './schema/outcome';

/** How anything in a run asks all of it to stop. The first reason stands, unless a cancel follows. */
export class StopController {
  halt: Halt | null = null;
  private readonly halting = new AbortController();
  private readonly cancelling = new AbortController();

  /** Fires on any halt: start nothing new. */
  readonly halted = this.halting.signal;
  /** Fires on a cancel alone. A pause lets calls in flight finish, since they are paid for. */
  readonly cancelled = this.cancelling.signal;

  request(halt: Halt): void {
    if (this.halt === null || halt.cause === 'cancelled') this.halt = halt;
    this.halting.abort();
    if (halt.cause === 'cancelled') this.cancelling.abort();
  }

  /** How an episode ends when the halt cuts it short. */
  interruption(): NotScored | undefined {
    if (this.halt === null) return undefined;
    const { cause, message } = this.halt;
    const named = cause === 'budget' || cause === 'cancelled';
    return { status: 'not-scored', cause: named ? cause : 'paused', detail: message };
  }
}
