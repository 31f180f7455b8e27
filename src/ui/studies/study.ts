/** What the screens need from a study. They hand it only the specs, runs and episodes that name it. */
import type { Component } from 'svelte';
import type { Step } from '../../engine/core/schema/steps';
import type { Episode } from '../../engine/run/schema/episode';
import type { EpisodeSummary } from '../../engine/studies/schema/episode';
import type { Overview } from '../../engine/studies/schema/report';
import type { RunOverview } from '../../engine/studies/schema/run';
import type { Spec, SpecInput } from '../../engine/studies/schema/spec';
import type { Drawable } from '../exports/offscreen';
import type { Query } from '../router.svelte';

/** Which figure or report to export. Each study reads the fields that it knows. */
export interface ExportChoice {
  arm?: number;
  level?: number;
  dd?: number;
  target?: number;
  figure?: string;
  sequence?: number | 'all';
  world?: string;
  /** For a report: the ids of further runs to join to it. */
  runs?: string[];
  /** Whether a report ends with the published surfaces. */
  published?: boolean;
  /** How a report first opens. Its reader can switch. */
  layout?: 'page' | 'slides';
}

export interface Figure {
  /** Its first `svg` and `figcaption` go into the file. */
  drawable: Drawable;
  heading: string[];
  /** Follows the run's id in the file's name. */
  name: string;
}

export interface EpisodeProps<S extends Spec, Summary extends EpisodeSummary> {
  run: RunOverview<S>;
  episode: Episode<Summary>;
  steps: Step[];
  /** The step on show. */
  index: number;
  seek(index: number): void;
}

export interface EpisodeHeading {
  title: string;
  /** What is falsy is left out. */
  facts: unknown[];
  /** Stands in for the outcome, where success and failure are not the point. */
  result?: string;
  /** Where on its run's screen the episode is found. */
  place: Query;
}

export interface StudyScreens<
  S extends Spec = Spec,
  Summary extends EpisodeSummary = EpisodeSummary,
  O extends Overview = Overview,
> {
  SetupForm: Component<{ initial: S; isTrusted: boolean }>;
  RunBody: Component<{ run: RunOverview<S>; report: O }>;
  EpisodeBody: Component<EpisodeProps<S, Summary>>;
  /** For the line of figures under a run's title. `mayEndEarly` makes the planned count a ceiling. */
  setting(
    run: RunOverview<S>,
    report: O,
  ): { world?: string; detail?: string; mayEndEarly?: boolean };
  episodeHeading(summary: Summary): EpisodeHeading;
  figure(run: RunOverview<S>, choice: ExportChoice): Promise<Figure>;
  document(run: RunOverview<S>, choice: ExportChoice): Promise<Drawable>;
}

/** The part that is loaded with Home, so keep it light. */
export interface StudyEntry<
  S extends Spec = Spec,
  Summary extends EpisodeSummary = EpisodeSummary,
  O extends Overview = Overview,
> {
  title: string;
  /** For Home. */
  Card?: Component;
  /** A spec in a few words, for lists. */
  gist(spec: S): string;
  /** By the name of a query of `#/setup`, the spec that its value opens. */
  setupLinks?: Record<string, (value: string) => Promise<SpecInput>>;
  screens(): Promise<StudyScreens<S, Summary, O>>;
}
