import type { NotScored } from './schema/outcome';
import type { Halt } from './schema/halt';

/** How anything in a run asks all of it to stop. The first reason stands, unless a cancel follows. */
export class Brake {
  halt: Halt | null = null;
  private readonly slowing = new AbortController();
  private readonly aborting = new AbortController();

  /** Fires on any halt: start nothing new. */
  readonly slow = this.slowing.signal;
  /** Fires on a cancel alone. A pause lets calls in flight finish, since they are paid for. */
  readonly abort = this.aborting.signal;

  pull(halt: Halt): void {
    if (this.halt === null || halt.cause === 'cancelled') this.halt = halt;
    this.slowing.abort();
    if (halt.cause === 'cancelled') this.aborting.abort();
  }

  /** How an episode ends when the halt cuts it short. */
  interruption(): NotScored | undefined {
    if (this.halt === null) return undefined;
    const { cause, message } = this.halt;
    const named = cause === 'budget' || cause === 'cancelled';
    return { status: 'not-scored', cause: named ? cause : 'paused', detail: message };
  }
}
