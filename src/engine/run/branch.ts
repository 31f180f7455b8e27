import { InputError } from '../core/schema/errors';
import { foldSteps } from '../core/schema/steps';
import { changedCaps, type Caps } from '../models/schema/ledger';
import type { Episode } from './schema/episode';
import type { Mismatch } from './schema/report';
import type { Branch, BranchOptions, RunContent } from './schema/run';

export const NOTHING_TO_BRANCH_FROM = 'episode: This episode has no world here to branch in.';

/** The last step at which the world still takes an action. */
export function lastOpenStep(
  { summary: { outcome }, events }: Episode,
  maxSteps = Infinity,
): number {
  const worldIsOver = outcome?.status === 'success' || outcome?.cause === 'wrong-result';
  return Math.min(foldSteps(events).length - (worldIsOver ? 2 : 1), maxSteps - 1);
}

/** What every study's branch has: the opening to repeat, and the fields that any spec takes. */
export function cutOpening(
  run: RunContent,
  { summary, events }: Episode,
  options: BranchOptions,
  verdict: Mismatch | 'matches' | 'skipped',
  maxSteps = Infinity,
): { branch: Branch; fields: Caps & { title: string } } {
  if (verdict === 'skipped') throw new InputError(NOTHING_TO_BRANCH_FROM);
  const { step, correctBelief } = options;
  const { id } = summary;
  const last = lastOpenStep({ summary, events }, maxSteps);
  if (step > last) throw new InputError(`step: Expected a step from 0 to ${last}.`);
  if (verdict !== 'matches' && verdict.step < step) {
    throw new InputError(
      `step: From step ${verdict.step} on, the record does not match its replay, so branch no later than that.`,
    );
  }
  const opening = foldSteps(events)
    .slice(0, step)
    .map(({ act, belief, verdicts }) => {
      const denied = verdicts.flatMap(({ action, verdict }) =>
        verdict.decision === 'deny' ? [action] : [],
      );
      return { action: act?.action ?? '', belief, ...(denied.length > 0 && { denied }) };
    });
  return {
    branch: { run: run.id, episode: id, correctBelief, opening },
    fields: {
      title: `Branch of ${run.title.slice(0, 120)}, episode ${id}, at step ${step}`,
      ...changedCaps(run.spec ?? {}, options),
    },
  };
}
