/** What the reviews of a set have said, joined to its audit. */
import { entryOf } from '../../../core/maps';
import { at } from '../../../core/random';
import { totalRun } from '../../../run/totals';
import type { AuditedWrite, DiagnosedTrace, SignedOpinion } from '../schema/findings';
import type { Inquiry, ModelReview } from '../schema/report';
import type { ReviewRun, ReviewSummary } from '../schema/review';
import { reportOf } from '.';
import { subjectOf } from './episode';
import { isReviewable, keyOfWrite } from './plan';

export interface StoredReview {
  run: ReviewRun;
  episodes: ReviewSummary[];
}

export const isAboutWrites = ({ run }: StoredReview): boolean => subjectOf(run.spec) === 'writes';

export function inquiryOf({ run: { id, spec, status } }: StoredReview): Inquiry {
  const { arms, budgetUsd, budgetTokens } = spec ?? {};
  const model = arms?.[0].agent.model ?? null;
  return { run: id, about: subjectOf(spec), status, model, budgetUsd, budgetTokens };
}

/** A write's own `opinion` is that of the first review that has one. */
export function withOpinions(traces: DiagnosedTrace[], reviews: StoredReview[]): DiagnosedTrace[] {
  const given = new Map<string, SignedOpinion[]>();
  const diagnoses = new Map<number, DiagnosedTrace['modelDiagnoses']>();
  for (const { run, episodes } of reviews) {
    for (const { id, task, opinion, diagnosis } of episodes) {
      const signature = { model: run.arms[0]?.name ?? '', run: run.id, episode: id };
      if (opinion) entryOf(given, keyOfWrite(task), []).push({ ...opinion, ...signature });
      if (diagnosis) entryOf(diagnoses, task.trace, []).push({ ...diagnosis, ...signature });
    }
  }
  if (given.size + diagnoses.size === 0) return traces;
  const reviewed = (write: AuditedWrite): AuditedWrite => {
    const opinions = given.get(keyOfWrite(write));
    if (!opinions?.[0]) return write;
    const { verdict, reason } = opinions[0];
    return { ...write, opinion: { reason, verdict }, opinions };
  };
  return traces.map((trace) => ({
    ...trace,
    writes: trace.writes.map(reviewed),
    modelDiagnoses: diagnoses.get(trace.trace) ?? [],
  }));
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
