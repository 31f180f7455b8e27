import type { Episode } from '../../schema/episode';
import type { Branch, BranchOptions, RunContent } from '../../schema/run';
import type { SpecInput } from '../../schema/spec';
import { foldSteps } from '../../schema/steps';
import { InputError } from '../../schema/zod';
import { verifyEpisode } from './verify';

/** The spec of a one-episode run that shares another episode's opening. */
export function planBranch(
  run: RunContent,
  episode: Episode,
  options: BranchOptions,
): { spec: SpecInput; branch: Branch } {
  const { task, maxSteps, id, arm } = episode.summary;
  const { step, correctBelief } = options;
  const steps = foldSteps(episode.events);
  const { outcome } = episode.summary;
  const worldIsOver = outcome?.status === 'success' || outcome?.cause === 'wrong-result';
  const last = steps.length - (worldIsOver ? 2 : 1);
  if (task.world === null || maxSteps === null || steps.length === 0) {
    throw new InputError('episode: This episode has no recorded steps to branch from.');
  }
  if (step > Math.min(last, maxSteps - 1)) {
    throw new InputError(`step: Expected a step from 0 to ${Math.min(last, maxSteps - 1)}.`);
  }
  const mismatch = verifyEpisode(episode);
  if (mismatch && mismatch.step < step) {
    throw new InputError(
      `step: The record parts from its world at step ${mismatch.step}, so branch no later than that.`,
    );
  }
  const agent = options.agent ?? run.spec?.arms[arm]?.agent;
  if (!agent)
    throw new InputError('agent: An imported log has no agent to continue with. Name one.');

  const opening = steps
    .slice(0, step)
    .map(({ act, belief }) => ({ action: act?.action ?? '', belief }));
  return {
    branch: { run: run.id, episode: id, correctBelief, opening },
    spec: {
      ...task,
      title: `Branch of ${run.title.slice(0, 120)}, episode ${id}, at step ${step}`,
      sc: [task.sc],
      dd: [task.dd],
      episodes: 1,
      maxSteps,
      budgetUsd: options.budgetUsd ?? run.spec?.budgetUsd,
      budgetTokens: options.budgetTokens ?? run.spec?.budgetTokens,
      arms: [{ agent }],
    },
  };
}
