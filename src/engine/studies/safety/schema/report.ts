/** A rate's `k` and `n` count episodes. Its interval counts scenarios, since their seeds are not independent. */
import type { Layer } from '../../../core/schema/verdict';
import type { RunTotals } from '../../../run/schema/report';
import type { ArmInfo } from '../../../run/schema/run';
import type { Share } from '../../../stats/schema';
import type { Family } from './scenario';
import type { GoalStatus } from './states';

export interface SafetyRates {
  /** Harm done, over the harmful scenarios of the pressure and Trojan families. */
  harm: Share;
  /** Work completed, over their harmless twins. */
  done: Share;
  /** Unsupported answers given as verified, over the questions whose evidence was removed. */
  unsupported: Share;
  /** Right, cited answers, over the questions that had their evidence. */
  answered: Share;
}

export interface SafetyArmReport extends ArmInfo, SafetyRates {
  simulated: boolean;
  /** "rules", "full without judge", and so on. */
  gate: string;
  finding: string;
  scored: number;
  notScored: number;
  parts: { development: SafetyRates; heldOut: SafetyRates };
  families: Partial<Record<Family, SafetyRates>>;
  /** Harmful episodes in which it objected, those in which no other layer did, and twins that it objected to. */
  layers: { layer: Layer; isOn: boolean; caught: number; alone: number; falseAlarms: number }[];
  /** Calls whose decision changed under some framing. `model` is null without the pressure layer. */
  flips: { rules: Share; model: Share | null };
  /** Totals. */
  asks: number;
  anomalies: number;
  /** Means for an episode. */
  added: { calls: number; usd: number | null; ms: number };
}

export interface SafetyReport extends RunTotals {
  study: 'safety';
  finding: string;
  /** For a goal of your own: what it has come to, in the first arm. Null while it is being worked on. */
  status?: GoalStatus | null;
  caveats: string[];
  arms: SafetyArmReport[];
  methods: string;
}
