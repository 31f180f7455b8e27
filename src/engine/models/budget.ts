import type { Halt } from '../core/schema/halt';
import { counted, dollars } from '../core/schema/words';
import type { Amount, Caps, Ledger } from './schema/ledger';
import { Waiters } from './waiters';

export const NOTHING: Amount = { usd: 0, tokens: 0 };

function plus(a: Amount, b: Amount): Amount {
  return { usd: a.usd + b.usd, tokens: a.tokens + b.tokens };
}

/** A call's place under the cap. */
export interface Reservation {
  worstCase: Amount;
  /** The worst case, and more if this run has met a server that bills past it. */
  held: Amount;
}

/** A hard cap: no call starts unless its worst case fits beside those of the calls in flight. */
export class Budget {
  private spent: Amount;
  /** Worst cases whose bill never came, those orphaned by a crash among them. */
  private unconfirmed: Amount;
  private overbilled: Amount | undefined;
  private readonly inFlight = new Set<Reservation>();
  private readonly waiters = new Waiters();

  constructor(
    public caps: Caps,
    saved: Ledger,
  ) {
    this.spent = saved.spent;
    this.unconfirmed = saved.held;
    this.overbilled = saved.overbilled;
  }

  get ledger(): Ledger {
    const { spent, overbilled } = this;
    const held = Array.from(this.inFlight, (call) => call.held).reduce(plus, this.unconfirmed);
    return { spent, held, ...(overbilled && { overbilled }) };
  }

  /** Waits while calls in flight might yet make room. If none can, it gives the cap that stands in the way. */
  async reserve(worstCase: Amount): Promise<Reservation | keyof Caps> {
    for (;;) {
      const reservation = { worstCase, held: plus(worstCase, this.overbilled ?? NOTHING) };
      const passed = this.capPassedBy(reservation.held);
      if (passed === null) this.inFlight.add(reservation);
      if (passed === null || this.inFlight.size === 0) return passed ?? reservation;
      await this.waiters.changed();
    }
  }

  settle(reservation: Reservation, actual: Amount | 'unknown'): void {
    this.inFlight.delete(reservation);
    if (actual === 'unknown') {
      this.unconfirmed = plus(
        this.unconfirmed,
        plus(reservation.worstCase, this.overbilled ?? NOTHING),
      );
    } else {
      this.spent = plus(this.spent, actual);
      this.noteOverbilling(reservation.worstCase, actual);
    }
    this.waiters.wakeAll();
  }

  /** A server that ignores the output cap, or a dearer host, may bill more than a worst case. */
  private noteOverbilling(worstCase: Amount, actual: Amount): void {
    for (const unit of ['usd', 'tokens'] as const) {
      const known = this.overbilled ?? NOTHING;
      // A bill that meets its worst case exactly may be rounded either way.
      if (actual[unit] > Math.max(known[unit], worstCase[unit] * (1 + 1e-9)))
        this.overbilled = { ...known, [unit]: actual[unit] };
    }
  }

  private capPassedBy(worstCase: Amount): keyof Caps | null {
    const { budgetUsd = Infinity, budgetTokens = Infinity } = this.caps;
    const { usd, tokens } = [this.ledger.held, worstCase].reduce(plus, this.spent);
    if (usd > budgetUsd) return 'budgetUsd';
    return tokens > budgetTokens ? 'budgetTokens' : null;
  }
}

export function haltAtCap(cap: keyof Caps, { caps, ledger: { held } }: Budget): Halt {
  const [limit, unbilled] =
    cap === 'budgetUsd'
      ? [`$${caps[cap]}`, held.usd > 0 && dollars(held.usd)]
      : [counted(caps[cap] ?? 0, 'token'), held.tokens > 0 && counted(held.tokens, 'token')];
  const why = unbilled
    ? `. Of that, ${unbilled} is set aside for calls whose cost was never reported`
    : '';
  return {
    cause: 'budget',
    message: `The next call could pass the budget cap of ${limit}${why}. Raise the cap to continue.`,
  };
}
