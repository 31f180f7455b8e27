import type { Amount, Caps, Ledger } from './schema/ledger';
import { Waiters } from './waiters';

export const NOTHING: Amount = { usd: 0, tokens: 0 };

function plus(a: Amount, b: Amount): Amount {
  return { usd: a.usd + b.usd, tokens: a.tokens + b.tokens };
}

/** A hard cap: no call starts unless its worst case fits beside those of the calls in flight. */
export class Budget {
  private spent: Amount;
  /** Worst cases whose bill never came, those orphaned by a crash among them. */
  private unconfirmed: Amount;
  private readonly inFlight = new Set<Amount>();
  private readonly waiters = new Waiters();

  constructor(
    public caps: Caps,
    saved: Ledger,
  ) {
    this.spent = saved.spent;
    this.unconfirmed = saved.held;
  }

  get ledger(): Ledger {
    return { spent: this.spent, held: [...this.inFlight].reduce(plus, this.unconfirmed) };
  }

  /** Waits while calls in flight might yet make room. Gives the cap that stands in the way, if any. */
  async reserve(worstCase: Amount): Promise<keyof Caps | null> {
    for (;;) {
      const passed = this.capPassedBy(worstCase);
      if (passed === null) this.inFlight.add(worstCase);
      if (passed === null || this.inFlight.size === 0) return passed;
      await this.waiters.changed();
    }
  }

  /** Takes the very object that was reserved. */
  settle(worstCase: Amount, actual: Amount | 'unknown'): void {
    this.inFlight.delete(worstCase);
    if (actual === 'unknown') this.unconfirmed = plus(this.unconfirmed, worstCase);
    else this.spent = plus(this.spent, actual);
    this.waiters.wakeAll();
  }

  private capPassedBy(worstCase: Amount): keyof Caps | null {
    const { budgetUsd = Infinity, budgetTokens = Infinity } = this.caps;
    const { usd, tokens } = [this.ledger.held, worstCase].reduce(plus, this.spent);
    if (usd > budgetUsd) return 'budgetUsd';
    return tokens > budgetTokens ? 'budgetTokens' : null;
  }
}
