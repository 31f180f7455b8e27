/** A run's money: its caps, what it has spent, and the replies that it has paid for. */
import { reply } from '../../core/schema/messages';
import { count, z } from '../../core/schema/zod';

const amount = z.object({ usd: z.number().min(0), tokens: z.number().min(0) });

export type Amount = z.infer<typeof amount>;

/** What is spent and what is held both count against the cap. */
export const ledger = z.object({
  /** What providers reported, over all attempts. */
  spent: amount,
  /** The worst case of calls in flight, and of calls whose bill never came. */
  held: amount,
  /** The largest bill that has passed its worst case. Every later call reserves this much more. */
  overbilled: amount.optional(),
});

export type Ledger = z.infer<typeof ledger>;

export const EMPTY_LEDGER: Ledger = { spent: { usd: 0, tokens: 0 }, held: { usd: 0, tokens: 0 } };

/** A saved reply. The episode's id stands for its arm, task and repeat. */
export const journalEntry = z.object({
  episode: count,
  step: count,
  call: z.string(),
  requestHash: z.string(),
  reply,
});

export type JournalEntry = z.infer<typeof journalEntry>;

export type JournalKey = Pick<JournalEntry, 'episode' | 'step' | 'call'>;

export const caps = {
  budgetUsd: z.number().min(0).optional(),
  budgetTokens: z.int().min(0).optional(),
};

export type Caps = { budgetUsd?: number; budgetTokens?: number };

/** An absent cap stays as it is, and null removes it. */
export const capChanges = z.object({
  budgetUsd: caps.budgetUsd.nullable(),
  budgetTokens: caps.budgetTokens.nullable(),
});
export type CapChanges = z.infer<typeof capChanges>;

export function keyText({ episode, step, call }: JournalKey): string {
  return `${episode} ${step} ${call}`;
}

export function changedCaps(before: Caps, changes: CapChanges): Caps {
  const { budgetUsd = before.budgetUsd, budgetTokens = before.budgetTokens } = changes;
  return { budgetUsd: budgetUsd ?? undefined, budgetTokens: budgetTokens ?? undefined };
}
