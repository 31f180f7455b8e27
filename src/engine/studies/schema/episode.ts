/** An episode of any study. Its summary is one row, so that no figure has to load steps. */
import type { z } from '../../core/schema/zod';
import { decisionSummary, type DecisionSummary } from '../audit/decisions/schema/cases';
import { draftingSummary, type DraftingSummary } from '../audit/schema/drafting';
import { reviewSummary, type ReviewSummary } from '../audit/schema/review';
import { collapseSummary, type CollapseSummary } from '../collapse/schema/episode';
import { memorySummary, type MemorySummary } from '../memory/schema/episode';
import { safetySummary, type SafetySummary } from '../safety/schema/episode';
import type { StudyId } from './spec';

export type EpisodeSummary =
  | CollapseSummary
  | MemorySummary
  | SafetySummary
  | ReviewSummary
  | DraftingSummary
  | DecisionSummary;

export const SUMMARIES: Record<StudyId, z.ZodType<EpisodeSummary>> = {
  collapse: collapseSummary,
  memory: memorySummary,
  safety: safetySummary,
  review: reviewSummary,
  drafting: draftingSummary,
  decisions: decisionSummary,
};
