/** Every interval here counts tasks, since the cases of one are not independent. */
import type { RunTotals } from '../../../../run/schema/report';
import type { ArmInfo } from '../../../../run/schema/run';
import type { Range, Share } from '../../../../stats/schema';
import type { Verdict } from './cases';

export interface DecisionsArmReport extends ArmInfo {
  simulated: false;
  /** Of the cases that have a key. A question or an unanswered read is in `n`, and told apart in `outcomes`. */
  right: Share;
  outcomes: Record<Verdict, number>;
  /** Of the cases that have none. */
  sameAsLog: Share;
  unkeyedOutcomes: Record<Verdict, number>;
  notScored: number;
  /** Means for a case. Null where the price or the usage is unknown. */
  cost: { usd: number | null; tokens: number | null };
  delayMs: { median: number; slowest: number } | null;
  /** The writes that its rules sent back. */
  denials: number;
}

/** An arm against the first, on the cases that both played. */
export interface DecisionsComparison extends Range {
  arm: number;
  against: number;
  cases: number;
  tasks: number;
  /** The cases that only one of the two got right. */
  onlyArm: number;
  onlyAgainst: number;
  difference: number;
  verdict: 'better' | 'as well' | 'worse' | 'cannot tell';
  finding: string;
}

export interface DecisionsReport extends RunTotals {
  study: 'decisions';
  finding: string;
  caveats: string[];
  cases: { keyed: number; unkeyed: number };
  /** How the logged agent's own writes do against the same keys. */
  logged: { k: number; n: number };
  arms: DecisionsArmReport[];
  comparisons: DecisionsComparison[];
  /** The cases on which the arms' verdicts differ, or that a lone arm did not get right. */
  disagreements: number[];
  methods: string;
}
