/** Every mean and rate here counts sequences, since the episodes of one are not independent. */
import type { Tier } from '../../../core/schema/entry';
import type { Baselines, QuestionType } from '../../../core/schema/grade';
import type { ScienceId } from '../../../playbook/schema/parameters';
import type { RunTotals } from '../../../run/schema/report';
import type { ArmInfo } from '../../../run/schema/run';
import type { Average, Share } from '../../../stats/schema';
import type { MemoryKind, Scenario } from './arm';

/** One position of an arm's sequences, or in long ones a stretch that ends at `position`. */
export interface CoursePoint {
  position: number;
  /** The mean of the target's true values. */
  truth: number | null;
  /** What the memory held less the truth: the median, and the 5th and 95th percentiles. */
  error: { median: number; low: number; high: number } | null;
  /** The share of the episodes here whose observation was rejected. */
  rejected: number;
  score: Average | null;
  baselines: Baselines | null;
  surprisal: number | null;
}

/** An arm in one world, or over all. Misses do not compare between worlds, so figures over several have none. */
export interface ArmFigures extends ArmInfo {
  simulated: boolean;
  memory: MemoryKind;
  scenario: Scenario | null;
  /** Null when no memory enters a prompt. */
  promptCap: number | null;
  finding: string;
  /** Episodes, here and in `notScored`. */
  scored: number;
  notScored: number;
  /** Finished sequences that end with the target missed or unknown. ACE holds no number, so its n is 0. */
  wrong: Share;
  /** The size of that miss. */
  error: Average | null;
  /** What the first sequence's memory last held of the target. */
  held: { mean: number; sd: number } | null;
  score: Average | null;
  baselines: Baselines | null;
  scoreByType: Partial<Record<QuestionType, Average>>;
  course: CoursePoint[];
  /** Answers in five bins by the probability that they stated. Here `n` counts answers. */
  calibration: { stated: number; actual: number; n: number }[];
  /** Episodes by the reliability of their observation: their score, and that observation's miss. */
  reliability: { tier: Tier; episodes: number; score: Average | null; error: Average | null }[];
  /** Means for an episode. */
  cost: { usd: number | null; tokens: number | null; recalledTokens: number; leftOut: number };
  /** Replies that could not be read, or that the output cap ended. They lower a score through the harness. */
  calls: { total: number; lost: number; capped: number };
}

export type ByWorld<Figures> = Partial<Record<ScienceId, Figures>>;

export interface MemoryArmReport extends ArmFigures {
  byWorld: ByWorld<ArmFigures>;
}

/** An arm against the first arm of its scenario, over the sequences that both finished. */
export interface PairFigures {
  arm: number;
  against: number;
  /** The arm's mean score less the other's. Null when scores are drawn. */
  score: Average | null;
  /** Sequences that only one of the two ended wrong, and the exact paired test of that. */
  wrong: { onlyArm: number; onlyAgainst: number; n: number; p: number } | null;
  finding: string;
}

export interface MemoryComparison extends PairFigures {
  byWorld: ByWorld<PairFigures>;
}

/** Mean scores of the source project, from 0 to 1. */
export interface PublishedScores {
  note: string;
  rows: { agent: string; episodes: number; byWorld: Record<ScienceId, number>; overall: number }[];
}

export interface MemoryReport extends RunTotals {
  study: 'memory';
  /** The first of `worlds`. */
  world: ScienceId;
  worlds: ScienceId[];
  /** Where the arms practised first, and for how many episodes. */
  transfer: { from: ScienceId; episodes: number } | null;
  /** For a run that plays all three worlds with an agent of the source project. */
  published: PublishedScores | null;
  finding: string;
  /** What is scripted, fixed or drawn here, and so what the numbers do not show. */
  caveats: string[];
  /** How many sequences an arm has, and how long they are, in each world. */
  sequences: number;
  episodes: number;
  arms: MemoryArmReport[];
  comparisons: MemoryComparison[];
  methods: string;
}
