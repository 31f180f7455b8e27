/** Joins a run to the runs that test its operating points. Those in this browser are read afresh each time. */
import { confirmationRecord, type ConfirmationRecord } from '../../engine/run/schema/confirmations';
import { mergeConfirmations } from '../../engine/run/schema/merge-confirmations';
import type { CollapseSummary } from '../../engine/studies/collapse/schema/episode';
import type { CollapseSpec } from '../../engine/studies/collapse/schema/spec';
import type { Run } from '../../engine/studies/schema/run';
import { confirmationsOf, episodeStoreOf, findRun, updateRun } from '../../store/runs';

async function recordsOf(tests: Run[]): Promise<ConfirmationRecord[]> {
  const { recordOf } = await import('../../engine/studies/collapse/analysis/confirmations');
  const records = tests.map(async (test) => {
    const summaries = await episodeStoreOf(test).summaries();
    return recordOf(test as Run<CollapseSpec>, summaries as CollapseSummary[]) ?? [];
  });
  return (await Promise.all(records)).flat();
}

/** The run as reports and exports must see it. */
export async function withConfirmations(run: Run): Promise<Run> {
  const tests = run.study === 'collapse' ? await confirmationsOf(run.id) : [];
  if (tests.length === 0) return run;
  return { ...run, confirmations: mergeConfirmations(run.confirmations, await recordsOf(tests)) };
}

/** For a run that is about to be deleted: gives the step that leaves its verdict with the run that it tested. */
export async function bequestOf(run: Run): Promise<() => Promise<void>> {
  const records = run.confirms ? await recordsOf([run]) : [];
  const kept = records.flatMap((record) => confirmationRecord.safeParse(record).data ?? []);
  return async () => {
    const tested = run.confirms && (await findRun(run.confirms.run));
    if (tested)
      await updateRun(tested.id, { confirmations: mergeConfirmations(tested.confirmations, kept) });
  };
}
