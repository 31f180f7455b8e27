/** What offline consolidation shows of its three steps. */
import type { Guess } from '../../../core/schema/entry';
import type { Values } from './science';

/** Opens the summary of a playbook's version that consolidation made. */
export const CONSOLIDATED = 'Consolidated';

/** An experiment in a world that was drawn from the memory's belief. It is evidence of nothing. */
export interface Dream {
  id: string;
  origin: 'synthetic';
  parameters: Values;
  /** Its actions and their results, a line each. */
  log: string;
}

export const RULE_STATUSES = {
  kept: 'It predicted the readings that were held out',
  failed: 'It missed the readings that were held out',
  outweighed: 'A better supported rule says otherwise',
  untested: 'It has too few new readings to be tested',
} as const;

/** What the observations under one condition say of one parameter. */
export interface CandidateRule {
  parameter: string;
  condition: string;
  text: string;
  /** From all its observations. */
  estimate: Guess;
  observations: number;
  status: keyof typeof RULE_STATUSES;
  /** What the earlier observations predicted, what the held-out ones gave, and the miss that is allowed. */
  check: { heldOut: number; predicted: number; found: number; allowed: number } | null;
}

export interface Contradiction {
  text: string;
  /** The ids of the observations that disagree. */
  entries: string[];
}

export interface Consolidation {
  dreams: Dream[];
  rules: CandidateRule[];
  contradictions: Contradiction[];
  /** Of the playbook's whole text, as a prompt with no cap would hold it. */
  tokens: { before: number; after: number };
  entries: { before: number; after: number };
}

/** One line of a fine-tuning file. */
export interface TrainingExample {
  messages: { role: 'system' | 'user' | 'assistant'; content: string }[];
  split: 'train' | 'validation';
  /** Every field is text, so that a library can load the file as one table. */
  source: {
    kind: 'episode' | 'dream' | 'rule' | 'advice';
    origin: string;
    /** The episode as `run/number`, the dream, or the entries. */
    id: string;
  };
}
