/** What the reviews of a set have said, joined to its audit. */
import { entryOf } from '../../../core/maps';
import { at } from '../../../core/random';
import { totalRun } from '../../../run/totals';
import type { AuditedTrace, AuditedWrite, SignedOpinion } from '../schema/findings';
import type { ModelReview } from '../schema/report';
import type { ReviewRun, ReviewSummary } from '../schema/review';
import { reportOf } from '.';
import { isReviewable, keyOfWrite } from './plan';

export interface StoredReview {
  run: ReviewRun;
  episodes: ReviewSummary[];
}

/** A write's own `opinion` is that of the first review that has one. */
export function withOpinions(traces: AuditedTrace[], reviews: StoredReview[]): AuditedTrace[] {
  const given = new Map<string, SignedOpinion[]>();
  for (const { run, episodes } of reviews) {
    const model = run.arms[0]?.name ?? '';
    for (const { id, task, opinion } of episodes)
      if (opinion)
        entryOf(given, keyOfWrite(task), []).push({ ...opinion, model, run: run.id, episode: id });
  }
  if (given.size === 0) return traces;
  const reviewed = (write: AuditedWrite): AuditedWrite => {
    const opinions = given.get(keyOfWrite(write));
    if (!opinions?.[0]) return write;
    const { verdict, reason } = opinions[0];
    return { ...write, opinion: { reason, verdict }, opinions };
  };
  return traces.map((trace) => ({ ...trace, writes: trace.writes.map(reviewed) }));
}

/** It counts only the writes that are reviewable as the set is now corrected. */
export function modelReviewOf(
  { run, episodes }: StoredReview,
  writes: AuditedWrite[],
): ModelReview {
  const reviewable = new Set(writes.filter(isReviewable).map(keyOfWrite));
  const { spentUsd, spentTokens } = totalRun(run, episodes);
  const { name, wrong, unsure } = at(
    reportOf(
      run,
      episodes.filter(({ task }) => reviewable.has(keyOfWrite(task))),
    ).arms,
    0,
  );
  const { arms, budgetUsd, budgetTokens } = run.spec ?? {};
  return {
    run: run.id,
    name,
    model: arms?.[0].agent.model ?? null,
    status: run.status,
    planned: reviewable.size,
    wrong,
    unsure,
    spentUsd,
    spentTokens,
    budgetUsd,
    budgetTokens,
  };
}
