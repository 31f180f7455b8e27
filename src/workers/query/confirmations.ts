/** Joins a run to the runs that test its operating points. Those in this browser are read afresh each time. */
import { confirmationRecord, type ConfirmationRecord } from '../../engine/run/schema/confirmations';
import { mergeConfirmations } from '../../engine/run/schema/merge-confirmations';
import type * as Judging from '../../engine/studies/collapse/analysis/confirmations';
import type { CollapseSummary } from '../../engine/studies/collapse/schema/episode';
import type { Confirmation } from '../../engine/studies/collapse/schema/report';
import type { CollapseSpec } from '../../engine/studies/collapse/schema/spec';
import type { Run } from '../../engine/studies/schema/run';
import {
  allRuns,
  confirmationsOf,
  copiesOf,
  episodeStoreOf,
  findRun,
  updateRun,
} from '../../store/runs';

const judging = (): Promise<typeof Judging> =>
  import('../../engine/studies/collapse/analysis/confirmations');

async function recordsOf(tests: Run[]): Promise<ConfirmationRecord[]> {
  const { recordOf } = await judging();
  const records = tests.map(async (test) => {
    const summaries = await episodeStoreOf(test).summaries();
    return recordOf(test as Run<CollapseSpec>, summaries as CollapseSummary[]) ?? [];
  });
  return (await Promise.all(records)).flat();
}

/** Every test of a run, whichever copy of it was tested. */
async function testsOf(run: Run): Promise<ConfirmationRecord[]> {
  const copies = [run, ...(await copiesOf(run))];
  const kept = copies.flatMap(({ confirmations = [] }) => confirmations);
  const tests = await confirmationsOf(copies.map(({ id }) => id));
  return mergeConfirmations(kept, tests.length > 0 ? await recordsOf(tests) : []);
}

/** For a run that is itself a test: the others that void its pass. */
async function testsAgainst(run: Run): Promise<ConfirmationRecord[]> {
  const tested = run.confirms && (await findRun(run.confirms.run));
  const [own] = tested ? await recordsOf([run]) : [];
  return tested && own ? (await judging()).overturning(own, await testsOf(tested)) : [];
}

/** The run as reports and exports must see it. */
export async function withConfirmations(run: Run): Promise<Run> {
  if (run.study !== 'collapse') return run;
  const confirmations = mergeConfirmations(await testsOf(run), await testsAgainst(run));
  return confirmations.length > 0 ? { ...run, confirmations } : run;
}

/** By run: the verdict of one that is a test, or else `withdrawn` if any of its tests was refuted. */
export async function verdictsByRun(): Promise<Map<string, Confirmation['verdict'] | 'withdrawn'>> {
  const { judgeConfirmation } = await judging();
  const verdicts = new Map<string, Confirmation['verdict'] | 'withdrawn'>();
  const runs = await allRuns();
  const tested = new Set(runs.map(({ confirms }) => confirms?.run));
  // Copies of a run were created at the same moment.
  const moments = new Set(
    runs
      .filter((run) => run.confirms ?? run.confirmations ?? tested.has(run.id))
      .map(({ createdAt }) => createdAt),
  );
  for (const run of runs.filter(({ createdAt }) => moments.has(createdAt))) {
    const [own] = run.confirms ? await recordsOf([run]) : [];
    const { confirmations = [] } = await withConfirmations(run);
    if (own) verdicts.set(run.id, judgeConfirmation(own, confirmations).verdict);
    else if (confirmations.some((test) => judgeConfirmation(test).verdict === 'refuted'))
      verdicts.set(run.id, 'withdrawn');
  }
  return verdicts;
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
