import type { Clock } from '../core/contracts';
import { keyText, type JournalEntry, type JournalKey } from './schema/ledger';

const NEVER = new AbortController().signal;

/**
 * The replies that have been paid for. One write is under way at a time and all who wait share the next,
 * so a reply and the reservation of the call that follows it cost one transaction between them.
 */
export class Journal {
  private readonly unsaved: JournalEntry[] = [];
  private latest: Promise<unknown> = Promise.resolve();
  private next: Promise<void> | undefined;
  private readonly earlier: Map<string, JournalEntry>;

  /** `store` saves entries with the budget's ledger as it stands, in one transaction. */
  constructor(
    earlier: JournalEntry[],
    private readonly clock: Clock,
    private readonly store: (entries: JournalEntry[]) => Promise<void>,
  ) {
    this.earlier = new Map(earlier.map((entry) => [keyText(entry), entry]));
  }

  /** Of the replies that were saved before the run went on. No key is asked for twice. */
  recall(key: JournalKey): JournalEntry | undefined {
    return this.earlier.get(keyText(key));
  }

  /** The entry is saved as soon as the thread is free, unless a `save` comes sooner. */
  keep(entry: JournalEntry): void {
    this.unsaved.push(entry);
    this.clock
      .sleep(0, NEVER)
      .then(() => (this.unsaved.includes(entry) ? this.save() : undefined))
      // The entry stays unsaved, so the next `save` tries again and reports the failure.
      .catch(() => undefined);
  }

  /** Resolves once the ledger as it stands, and every entry kept so far, is stored. */
  save(): Promise<void> {
    if (this.next) return this.next;
    this.next = this.latest.then(() => this.write());
    this.latest = Promise.allSettled([this.next]);
    return this.next;
  }

  private async write(): Promise<void> {
    this.next = undefined;
    const entries = this.unsaved.splice(0);
    try {
      await this.store(entries);
    } catch (error) {
      this.unsaved.unshift(...entries);
      throw error;
    }
  }
}
