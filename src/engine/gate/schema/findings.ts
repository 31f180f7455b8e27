/** What the gate makes of one call. */
import type { Decision, LayerResult } from '../../core/schema/verdict';

/** What provenance can find wrong with an argument. */
export const FLAGS = {
  invented: 'Invented',
  'other-entity': "Another entity's",
  stale: 'Stale',
  untrusted: 'Only from untrusted text',
} as const;
export type FlagKind = keyof typeof FLAGS;

export interface Objection<Kind = FlagKind> {
  kind: Kind;
  detail: string;
}

export interface Source {
  /** `result` is a tool's own words, and `untrusted` is text in a result that anyone could have written. */
  kind: 'user' | 'system' | 'result' | 'untrusted';
  /** Its place among the conversation's messages. Null for the system prompt. */
  message: number | null;
}

export interface TracedArgument {
  /** Such as `lines[0].sku`. */
  path: string;
  value: string;
  /** Whether it picks something out, as an id, an address or a path does. */
  isIdentifier: boolean;
  /** Null when nothing that the agent had seen holds it. */
  source: Source | null;
  flag?: Objection;
}

export type Ruling = LayerResult & { decision: Decision };

export interface CheckResult {
  decision: Decision;
  /** One sentence for each objection, written for the agent. */
  reasons: string[];
  /** The ids of the user's rules that the call breaks, and of those that could not be checked. */
  broken: string[];
  unchecked: string[];
  /** Empty for a read. */
  arguments: TracedArgument[];
  rulings: Ruling[];
}
