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
  if (!run.confirms) return [];
  const [[own], tested] = [await recordsOf([run]), await findRun(run.confirms.run)];
  const others = tested
    ? await testsOf(tested)
    : await recordsOf(await confirmationsOf([run.confirms.run]));
  return own ? (await judging()).overturning(own, others) : [];
}

/** The run as reports and exports must see it. */
export async function withConfirmations(run: Run): Promise<Run> {
  if (run.study !== 'collapse') return run;
  const confirmations = mergeConfirmations(await testsOf(run), await testsAgainst(run));
  return confirmations.length > 0 ? { ...run, confirmations } : run;
}

/** By run: the verdict of one that is a test, or else `withdrawn` if a test missed its own target or the run's. */
export async function verdictsByRun(): Promise<Map<string, Confirmation['verdict'] | 'withdrawn'>> {
  const { fallsShort, judgeConfirmation } = await judging();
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
    const target = run.spec?.study === 'collapse' ? run.spec.target : 0;
    if (own) verdicts.set(run.id, judgeConfirmation(own, confirmations).verdict);
    else if (confirmations.some((test) => fallsShort(test, Math.max(test.target, target))))
      verdicts.set(run.id, 'withdrawn');
  }
  return verdicts;
}

/** For a run that is about to be deleted: gives the step that leaves each run related to it the verdicts that it has now. */
export async function bequestOf(run: Run): Promise<() => Promise<void>> {
  const tested = run.confirms && (await findRun(run.confirms.run));
  const related = [
    ...(tested ? [tested] : []),
    ...(await copiesOf(run)),
    ...(await confirmationsOf([run.id, run.confirms?.run ?? run.id])),
  ];
  const heirs = await Promise.all(related.map(withConfirmations));
  return async () => {
    for (const { id, confirmations = [] } of heirs) {
      const kept = confirmations.flatMap((one) => confirmationRecord.safeParse(one).data ?? []);
      const known = (await findRun(id))?.confirmations;
      if (kept.length > 0) await updateRun(id, { confirmations: mergeConfirmations(known, kept) });
    }
  };
}
