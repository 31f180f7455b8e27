import { afterEach, expect, test, vi } from 'vitest';
import { exportText, importContent, resume, run, useBench, wipe } from '../../../test/lab';
import { EpisodeStore } from '../../store/episodes';
import { allRuns, deleteRun, getRun } from '../../store/runs';
import { backup, exportFile } from './exporting';
import { report, verify } from './queries';

const bench = useBench();
afterEach(() => vi.restoreAllMocks());

const SPEC = { sc: [5], dd: [1], episodes: 150, arms: [{ agent: { kind: 'oracle' } }] };

/** Has something happen just before the nth call of one of the store's methods. */
function interrupt(method, nth, happening) {
  const original = EpisodeStore.prototype[method];
  let calls = 0;
  vi.spyOn(EpisodeStore.prototype, method).mockImplementation(async function (...args) {
    if (++calls === nth) await happening();
    return original.apply(this, args);
  });
}

test.each([
  ['the whole run', 'between', 2, (id) => exportFile(id, 'run-gz')],
  ['its steps', 'between', 2, (id) => exportFile(id, 'steps-csv')],
  ['its episodes', 'summaries', 1, (id) => exportFile(id, 'csv')],
  ['a backup', 'between', 2, backup],
  ['a verification', 'between', 2, verify],
  ['a report', 'summaries', 1, (id) => report(id)],
])(
  'a run that is deleted meanwhile gives a refusal, and not a part of %s',
  async (_, method, nth, read) => {
    const stored = await run(SPEC);
    interrupt(method, nth, () => deleteRun(stored));
    await expect(read(stored.id)).rejects.toThrow('was deleted while it was being read');
  },
);

test('a paused run that goes on meanwhile is not exported with its old spend', async () => {
  const { id } = await run(bench.model.spec({ budgetUsd: 0.015 }));
  interrupt('between', 1, () => resume(id, { budgetUsd: 1 }));
  await expect(exportFile(id)).rejects.toThrow('changed while it was being exported');
});

test('a run in play is exported as paused, with a ledger that covers every reply in the file', async () => {
  const { model } = bench;
  let copy;
  model.handle = async (call) => {
    if (model.calls.length === 5) copy = await exportText((await allRuns())[0].id);
    call.reply();
  };
  const { id } = await run(model.spec());
  await wipe();
  await importContent(copy);
  const { status, ledger } = await getRun(id);
  expect([status, ledger.spent.usd > 0, ledger.held.usd > 0]).toEqual(['paused', true, true]);
  const needed = model.calls.splice(0).length;
  model.handle = (call) => call.reply();
  await resume(id);
  expect(model.calls).toHaveLength(needed - 4);
});
