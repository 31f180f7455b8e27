/** What the reports of all studies have in common. */
import { compact, dollars } from '../../core/schema/words';
import type { Range, Share } from '../../stats/schema';

export interface RunTotals {
  planned: number;
  scored: number;
  notScored: number;
  notScoredBy: Record<string, number>;
  commonestFault: string | null;
  /** From reported usage, retries included. Both are null when some reply came without it, and dollars also when a price is unknown. */
  spentUsd: number | null;
  spentTokens: number | null;
}

/** What a whole run will take. Dollars are null when a price is unknown. */
export interface Estimate {
  episodes: number;
  /** Whether some of a model's tasks get under twice the steps that they need. */
  hasTightBudget: boolean;
  calls: Range;
  tokens: Range;
  lowUsd: number | null;
  highUsd: number | null;
}

export interface Mismatch {
  episode: number;
  /** The first step that differs. */
  step: number;
  what: string;
  recorded: string;
  rebuilt: string;
}

export interface Verification {
  episodes: number;
  mismatches: number;
}

export interface VerificationDetail extends Verification {
  /** Episodes without steps to play, or without a world to play them in. */
  skipped: number;
  first: Mismatch[];
}

/** In dollars where they are known and not nil, and otherwise in tokens. */
export function costRange({ lowUsd, highUsd, tokens }: Estimate): string {
  if (lowUsd !== null && highUsd) return `${dollars(lowUsd)} to ${dollars(highUsd)}`;
  return `${compact(tokens.low)} to ${compact(tokens.high)} tokens`;
}

export interface SuccessRate extends Share {
  /** What `k` of `n` did: "episodes succeeded". */
  meaning: string;
}
