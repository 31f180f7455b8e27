/** Changes to runs that need no runner. */
import { InputError } from '../../engine/core/schema/errors';
import type { Halt } from '../../engine/core/schema/halt';
import { check } from '../../engine/core/schema/zod';
import { capChanges, changedCaps, type CapChanges } from '../../engine/models/schema/ledger';
import { lastOpenStep } from '../../engine/run/branch';
import { branchOptions } from '../../engine/run/schema/run';
import { isActive } from '../../engine/run/schema/status';
import { studyOf } from '../../engine/studies';
import { planConfirmation } from '../../engine/studies/collapse/confirm';
import type { CollapseSummary } from '../../engine/studies/collapse/schema/episode';
import type { CollapseSpec } from '../../engine/studies/collapse/schema/spec';
import { assertCapBinds, newRun, pricedSpec } from '../../engine/studies/create';
import { materialsOf } from '../../engine/studies/materials';
import type { AnyRun, Materials, Run } from '../../engine/studies/schema/run';
import type { Spec } from '../../engine/studies/schema/spec';
import { db } from '../../store/db';
import { EpisodeStore } from '../../store/episodes';
import { deleteItem } from '../../store/items';
import { library } from '../../store/library';
import { deletePlaybook, hasPlaybook } from '../../store/playbooks';
import { atomically, deleteRun, findRun, getRun, rowOf, updateRun } from '../../store/runs';
import {
  copiesOf,
  deleteTraceSet,
  draftingRunsOf,
  getTraceSet,
  hasTraceSet,
  reviewRunsOf,
} from '../../store/traces';
import { missingFiles, NOT_DOWNLOADED } from '../embedder/files';
import { lockOf } from '../protocol';
import { bequestOf, withConfirmations } from './confirmations';
import { episode, episodes } from './queries';

async function assertEmbeddingsReady(spec: Spec | null): Promise<void> {
  if (spec?.study === 'safety' && spec.embeddings && (await missingFiles()).length > 0)
    throw new InputError(`embeddings: ${NOT_DOWNLOADED}`);
}

/** Checks a spec and makes its run, without storing it. `inherited` materials go before stored ones. */
export async function draft(
  input: unknown,
  inherited: Materials = {},
): Promise<AnyRun & { spec: Spec }> {
  const spec = await pricedSpec(input);
  await assertEmbeddingsReady(spec);
  const materials = await materialsOf(spec, library, inherited);
  return newRun(
    spec,
    `run-${crypto.randomUUID().slice(0, 13)}`,
    new Date().toISOString(),
    materials,
  );
}

export async function draftBranch(id: string, input: unknown): Promise<AnyRun & { spec: Spec }> {
  const options = check(branchOptions, input);
  const run = await getRun(id);
  const { spec, branch } = (await studyOf(run)).branch(
    run,
    await episode(id, options.episode),
    options,
  );
  return { ...(await draft(spec, run)), branch };
}

/** The last step that a branch can start from, or -1 if there is none. */
export async function lastBranchStep(id: string, number: number): Promise<number> {
  const [run, played] = [await getRun(id), await episode(id, number)];
  const verdict = (await studyOf(run)).verify(played, run);
  if (verdict === 'skipped') return -1;
  const budgeted = 'maxSteps' in played.summary ? played.summary : run.spec;
  const maxSteps = budgeted && 'maxSteps' in budgeted ? budgeted.maxSteps : undefined;
  const last = lastOpenStep(played, maxSteps ?? undefined);
  return verdict === 'matches' ? last : Math.min(last, verdict.step);
}

export async function draftConfirmation(
  id: string,
  input: unknown,
): Promise<AnyRun & { spec: Spec }> {
  const run = await withConfirmations(await getRun(id));
  if (run.study !== 'collapse') throw new InputError('Only a collapse run has an operating point.');
  const { spec, confirms } = planConfirmation(
    run as Run<CollapseSpec>,
    (await episodes(id)) as CollapseSummary[],
    input,
  );
  return { ...(await draft(spec)), confirms };
}

export async function add(run: AnyRun): Promise<void> {
  await db.runs.add(rowOf(run, new EpisodeStore(crypto.randomUUID()), false));
}

/** Refuses a run that cannot go on, and otherwise stores any new caps and gives its spec. */
export async function prepareResume(id: string, input: CapChanges): Promise<Spec> {
  await assertEmbeddingsReady((await getRun(id)).spec);
  return atomically(async () => {
    const run = await getRun(id);
    if (!run.spec)
      throw new InputError('An imported log cannot be continued, but it can be branched.');
    if (run.status === 'cancelled') throw new InputError('A cancelled run cannot be continued.');
    const spec = { ...run.spec, ...changedCaps(run.spec, check(capChanges, input)) };
    assertCapBinds(spec);
    await updateRun(id, { spec });
    return spec;
  });
}

/** Stops a run that has no runner. Does nothing if it turns out to have one. */
export async function haltIdle(id: string, halt: Halt): Promise<void> {
  await navigator.locks.request(lockOf(id), { ifAvailable: true }, async (lock) => {
    const run = await findRun(id);
    if (!lock || !run) return;
    const reason = (run.status === 'pausing' && halt.cause !== 'cancelled' && run.halt) || halt;
    if (reason.cause === 'cancelled' && run.status !== 'done')
      await updateRun(id, { status: 'cancelled', halt: reason });
    else if (isActive(run)) await updateRun(id, { status: 'paused', halt: reason });
  });
}

/** The prompts of a review or a draft of rules hold parts of the traces, so these go with their last copy. */
export async function reviewsLostWith(id: string): Promise<string[]> {
  if (!(await hasTraceSet(id)) || (await copiesOf(id)).length > 1) return [];
  const set = await getTraceSet(id);
  return [...(await reviewRunsOf(set)), ...(await draftingRunsOf(set))].map((run) => run.id);
}

/** Waits for any runner to let go. */
export async function remove(id: string): Promise<void> {
  if (await deleteItem(id)) return;
  if (await hasPlaybook(id)) return deletePlaybook(id);
  if (await hasTraceSet(id)) return deleteTraceSet(id);
  await navigator.locks.request(lockOf(id), async () => {
    const run = await getRun(id);
    const bequeath = await bequestOf(run);
    await atomically(async () => {
      await bequeath();
      await deleteRun(run);
    });
  });
}
