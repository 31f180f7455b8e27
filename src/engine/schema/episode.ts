/** An episode of any study. Its summary is one row, so that no figure has to load steps. */
import { collapseSummary, type CollapseSummary } from './collapse/episode';
import type { EpisodeEvent } from './events';
import { memorySummary, type MemorySummary } from './memory/episode';
import { safetySummary, type SafetySummary } from './safety/episode';
import type { StudyId } from './spec';
import type { z } from './zod';

export type EpisodeSummary = CollapseSummary | MemorySummary | SafetySummary;

export const SUMMARIES: Record<StudyId, z.ZodType<EpisodeSummary>> = {
  collapse: collapseSummary,
  memory: memorySummary,
  safety: safetySummary,
};

export interface Episode<Summary extends EpisodeSummary = EpisodeSummary> {
  summary: Summary;
  events: EpisodeEvent[];
}
