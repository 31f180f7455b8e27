/** A set has one review for each model and question. Asking that model again goes on with its run, under one cap. */
import { least } from 'd3';
import { InputError } from '../../engine/core/schema/errors';
import { check } from '../../engine/core/schema/zod';
import type { Estimate } from '../../engine/run/schema/report';
import { isActive } from '../../engine/run/schema/status';
import { estimateOf, unanswered } from '../../engine/studies/audit/review';
import type { StoredReview } from '../../engine/studies/audit/review/opinions';
import {
  asksTheSame,
  isReviewBy,
  planOf,
  replan,
  reviewerOf,
} from '../../engine/studies/audit/review/plan';
import {
  reviewOptions,
  type ReviewPlan,
  type ReviewSpec,
} from '../../engine/studies/audit/schema/review';
import { pricedSpec } from '../../engine/studies/create';
import { library } from '../../store/library';
import { updateRun } from '../../store/runs';
import { getTraceSet } from '../../store/traces';
import { examinedOf, reviewsOf } from './audit';
import { latest } from './latest';
import { add, draft } from './runs';

/** The plan of the set that was last asked about, since prices are edited key by key. */
const planned = latest<ReviewPlan>();

export async function reviewSpecOf(id: string, input: unknown): Promise<ReviewSpec> {
  const { model, ...fields } = check(reviewOptions, input);
  const arms = [{ agent: { kind: 'llm', model } }];
  return (await pricedSpec({ study: 'review', traces: id, arms, ...fields })) as ReviewSpec;
}

async function standingOf(spec: ReviewSpec): Promise<{ plan: ReviewPlan; earlier?: StoredReview }> {
  const set = await getTraceSet(spec.traces);
  if (set.review)
    throw new InputError(
      'Its earlier review could not be converted, perhaps for a full disk. Free some storage, and reload.',
    );
  const { model } = spec.arms[0].agent;
  const { state, traces } = await examinedOf(set);
  const asked = JSON.stringify([state, set, spec.about, spec.hideKey, spec.limit]);
  const review = await planned(asked, () => planOf(spec, library, traces));
  const own = (await reviewsOf(set)).filter(
    ({ run }) => isReviewBy(run, model) && asksTheSame(run, spec),
  );
  return {
    plan: { ...review, reviewer: reviewerOf(model) },
    earlier: least(own, ({ episodes }) => unanswered(review.writes, episodes).length),
  };
}

/** For the writes that this model has not answered yet. */
export async function estimateReview(id: string, input: unknown): Promise<Estimate> {
  const spec = await reviewSpecOf(id, input);
  const { plan, earlier } = await standingOf(spec);
  return estimateOf(unanswered(plan.writes, earlier?.episodes ?? []), spec);
}

/** Stores the run, or gives the earlier one these settings, and returns its id. No two calls may overlap. */
export async function prepareReview(spec: ReviewSpec): Promise<string> {
  const { plan, earlier } = await standingOf(spec);
  if (earlier && isActive(earlier.run))
    throw new InputError('A model is reviewing these traces already.');
  const writes = replan(earlier?.run.review?.writes ?? [], earlier?.episodes ?? [], plan.writes);
  const fresh = await draft(spec, { review: { ...plan, writes, askedAt: Date.now() } });
  if (!earlier) return add(fresh).then(() => fresh.id);

  const { id, createdAt, ledger, activeMs, ...settings } = fresh;
  await updateRun(earlier.run.id, { ...settings, imported: false });
  return earlier.run.id;
}
