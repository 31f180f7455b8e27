import type { Consult, Embed, Emit, Model } from '../core/contracts';
import type { EpisodeSetup } from '../core/loop';
import type { EpisodeEvent } from '../core/schema/events';
import type { Halt } from '../core/schema/halt';
import type { Amount } from '../models/schema/ledger';
import type { ModelSpec } from '../models/schema/model';
import type { Trace } from '../traces/schema/trace';
import type { CommonSummary, Episode } from './schema/episode';
import type { Estimate, Mismatch, RunTotals, SuccessRate } from './schema/report';
import type { ArmInfo, Branch, BranchOptions, PlayableRun, RunContent } from './schema/run';
import type { CommonSpec } from './schema/spec';

/** What the runner lends to one episode. */
export interface EpisodeContext {
  modelFor(model: ModelSpec): Model;
  emit: Emit;
  consult: Consult;
  embed: Embed;
  /** One trace of a stored set, which is too large for a run to keep a copy of. */
  loadTrace(set: string, number: number): Promise<Trace>;
}

export interface PreparedEpisode<Summary = CommonSummary> {
  setup: EpisodeSetup;
  /** Also called while the episode is in play. */
  summarise(events: readonly EpisodeEvent[]): Summary;
}

/** Episodes that must play in order, because memory passes between them. */
export interface Sequence<Summary = CommonSummary> {
  episodes: number[];
  isPaid: boolean;
  /** Every earlier episode has by then been played to a score, or restored. */
  prepare(
    id: number,
    context: EpisodeContext,
  ): PreparedEpisode<Summary> | Promise<PreparedEpisode<Summary>>;
  /** Brings the memory past an episode that was scored before the run was resumed. */
  restore?(id: number, events: readonly EpisodeEvent[]): void;
}

/** A part of a run that ends before the next begins. */
export interface Phase<Summary = CommonSummary> {
  /** Drawn one at a time, as lanes come free. It includes what was played before. */
  sequences: Iterator<Sequence<Summary>>;
  /** Told of each episode as it ends. It may give a reason to stop at once. */
  observe?(episode: Summary): Halt | undefined;
  /** A reason not to go on, given all episodes so far. */
  review?(episodes: Summary[]): Halt | undefined;
}

/** Slow to make, and quick to refine by what has been played. */
export interface Forecast<Summary = CommonSummary> {
  estimate(episodes: Summary[], spent: Amount): Estimate;
  /** The characters of an arm's largest call, prompt and reply, if its largest task is won by a shortest plan. */
  largestCall(arm: number): number;
}

/** By id. */
export type Presets<Input> = Record<string, Input & { title: string }>;

export interface ReportOptions {
  target?: number;
}

/**
 * Turns a spec into episodes to play, and played episodes into a report. `Materials` are the run's own
 * copies of what its spec names but does not hold.
 */
export interface Study<
  S extends CommonSpec = CommonSpec,
  Summary extends CommonSummary = CommonSummary,
  Materials extends object = object,
  Overview extends RunTotals = RunTotals,
  Report extends Overview = Overview,
> {
  describe(
    spec: S,
    materials: Materials,
  ): {
    title: string;
    planned: number;
    arms: ArmInfo[];
    worldVersion: number;
    promptHashes: Record<string, string>;
  };
  /** Earlier versions of its worlds, in which it goes on with a run that began there. */
  earlierWorlds?: number[];
  forecast(spec: S, materials: Materials): Forecast<Summary>;
  /** What a run has to play, given what it has stored. */
  phases(
    run: PlayableRun<S> & Materials,
    stored: Summary[],
    overrulesNoGo: boolean,
  ): Phase<Summary>[];
  overview(run: RunContent<S> & Materials, episodes: Summary[], options: ReportOptions): Overview;
  report(run: RunContent<S> & Materials, episodes: Summary[], options: ReportOptions): Report;
  /** For each arm, the one rate that a requirement is held against. */
  successOf(run: RunContent<S> & Materials, episodes: Summary[]): SuccessRate[];
  /** Plays the recorded actions in a freshly built world, and gives the first difference. */
  verify(
    episode: Episode<Summary>,
    run: RunContent<S> & Materials,
  ): Mismatch | 'matches' | 'skipped';
  /** The spec of a one-episode run that goes on from another episode's opening. */
  branch(
    run: RunContent<S> & Materials,
    episode: Episode<Summary>,
    options: BranchOptions,
  ): { spec: object; branch: Branch };
}
