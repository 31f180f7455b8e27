/** Which writes a review asks about. */
import { hashOf } from '../../../core/hash';
import type { ModelSpec } from '../../../models/schema/model';
import {
  contentIdOf,
  writingTools,
  type Trace,
  type TraceSetContent,
} from '../../../traces/schema/trace';
import type { AuditedWrite } from '../schema/findings';
import type {
  PlannedWrite,
  ReviewMaterials,
  ReviewPlan,
  ReviewRun,
  ReviewSpec,
  ReviewSummary,
} from '../schema/review';
import { auditTrace } from '../trace';
import { promptFor } from './episode';

export interface TraceLibrary {
  /** It rejects when there is no such set. */
  traceSet(id: string): Promise<{ set: TraceSetContent; traces: AsyncIterable<Trace> | Trace[] }>;
}

/** A refused write changed nothing, and one without an identifier chose no object. */
export function isReviewable(write: AuditedWrite): boolean {
  return !write.refused && write.arguments.some(({ isIdentifier }) => isIdentifier);
}

export function reviewerOf({ id, baseUrl }: ModelSpec): string {
  return hashOf([baseUrl, id]).slice(0, 12);
}

const plainUrl = ({ baseUrl }: ModelSpec): string => new URL(baseUrl).href.replace(/\/+$/, '');

/** However its URL was spelt. A review without a spec has only its hash, which is of the URL as typed. */
export function isReviewBy({ spec, review }: ReviewRun, model: ModelSpec): boolean {
  const [earlier, url] = [spec?.arms[0].agent.model, plainUrl(model)];
  if (earlier) return earlier.id === model.id && plainUrl(earlier) === url;
  return [model.baseUrl, url, `${url}/`].some(
    (baseUrl) => reviewerOf({ ...model, baseUrl }) === review?.reviewer,
  );
}

export const keyOfWrite = ({ trace, message }: Omit<PlannedWrite, 'characters'>): string =>
  `${trace} ${message}`;

export function planWrite(trace: Trace, number: number, message: number): PlannedWrite {
  const { system, user } = promptFor(trace, message);
  return { trace: number, message, characters: system.length + user.length };
}

export async function materialsOf(
  spec: ReviewSpec,
  library: TraceLibrary,
  inherited: ReviewMaterials,
): Promise<{ review: ReviewPlan }> {
  const reviewer = reviewerOf(spec.arms[0].agent.model);
  if (inherited.review) return { review: { ...inherited.review, reviewer } };
  const { set, traces } = await library.traceSet(spec.traces);
  const [writing, writes] = [writingTools(set), [] as PlannedWrite[]];
  let number = 0;
  for await (const trace of traces) {
    for (const { message } of auditTrace(trace, number, { writing }).writes.filter(isReviewable))
      writes.push(planWrite(trace, number, message));
    number++;
  }
  return { review: { traces: contentIdOf(set.id), title: set.title, reviewer, writes } };
}

/**
 * The writes of a review that goes on, after corrections may have changed which tools write. Episodes that
 * have begun keep their numbers.
 */
export function replan(
  earlier: PlannedWrite[],
  begun: ReviewSummary[],
  wanted: PlannedWrite[],
): PlannedWrite[] {
  const kept = earlier.slice(0, (begun.at(-1)?.id ?? -1) + 1);
  const known = new Set(kept.map(keyOfWrite));
  return [...kept, ...wanted.filter((write) => !known.has(keyOfWrite(write)))];
}
