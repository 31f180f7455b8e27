import { beforeEach, expect, test } from 'vitest';
import { exportText, importContent, resume, run, useBench, wipe } from '../../../test/lab';
import { DRAFTED, loanTraces, POLICY } from '../../../test/loans';
import { draftingSpecOf, estimateDrafting } from './drafting';
import { report } from './queries';
import { reviewsLostWith } from './runs';

const bench = useBench();
const imported = async (content) => (await importContent(content)).imported[0].id;
let traces;
beforeEach(async () => void (traces = await imported(loanTraces())));

/** The last reply is given again to any later call. */
function replyWith(...replies) {
  bench.model.handle = (call) => {
    const reply = replies[call.number - 1] ?? replies.at(-1);
    call.reply(typeof reply === 'string' ? reply : JSON.stringify(reply));
  };
}
const drafted = async (options = {}, set = traces) =>
  run(await draftingSpecOf(set, { model: bench.model.model, ...options }));

test('a sound draft takes one call, within its estimate, and survives an export', async () => {
  replyWith({ now: '2025-03-01T09:00:00Z', rules: [DRAFTED] });
  const estimate = await estimateDrafting(traces, { model: bench.model.model });
  const { id } = await drafted();
  const before = await report(id);
  expect(before).toMatchObject({
    finding: 'scripted drafted 1 rule.',
    draft: { now: '2025-03-01T09:00:00Z', rules: [{ ...DRAFTED, isCited: true, faults: [] }] },
  });
  expect(bench.model.calls).toHaveLength(1);
  expect(bench.model.billed()).toBeLessThan(estimate.highUsd);
  expect(await reviewsLostWith(traces)).toEqual([id]);

  const file = await exportText(id);
  await wipe();
  expect(await report(await imported(file))).toEqual(before);
});

test('the prompt holds the policy and the fields, and is the same whatever the outcomes', async () => {
  replyWith({ now: '', rules: [] });
  await drafted();
  await drafted({}, await imported(loanTraces().replaceAll('"success":false', '"success":true')));
  const [first, second] = bench.model.calls;
  expect(first.user).toContain(POLICY);
  expect(first.user).toContain('record(args.loan_id).reserved: true, false');
  expect(second.body).toEqual(first.body);
});

test('faulty rules go back with their faults, and what stays faulty is marked', async () => {
  const invented = { ...DRAFTED, id: 'invented', source: 'No loan may be renewed on Sundays.' };
  const broken = { ...DRAFTED, id: 'broken', require: 'turn >', tool: 'renew' };
  replyWith(
    { now: 'today', rules: [DRAFTED, broken, invented] },
    { rules: [{ ...DRAFTED, id: 'broken' }, { ...DRAFTED, require: 'false' }, invented] },
  );
  const { finding, draft } = await report((await drafted()).id);
  const repairs = bench.model.calls.slice(1).map(({ user }) => user.split('# Rules to repair')[1]);
  expect(repairs).toHaveLength(2);
  expect(repairs[0]).toMatch(/column 7.*There is no tool.*not a sentence of the policy/s);
  expect(repairs[1]).not.toContain('"broken"');
  expect(finding).toBe('scripted drafted 3 rules, and could not repair 1.');
  expect(draft).toMatchObject({
    now: null,
    rules: [
      { require: DRAFTED.require, wasRepaired: false },
      { id: 'broken', faults: [], wasRepaired: true },
      { id: 'invented', isCited: false },
    ],
  });
});

test('an unreadable draft is not scored, and a retry asks anew', async () => {
  replyWith('Sorry.', 'Sorry.', { now: '', rules: [DRAFTED] });
  const { id } = await drafted();
  expect(await report(id)).toMatchObject({ notScored: 1, draft: null });
  await resume(id, { retry: 'all' });
  expect((await report(id)).draft.rules).toHaveLength(1);
});

test('the cap stops a draft before it is paid for', async () => {
  replyWith({ now: '', rules: [DRAFTED] });
  expect(await drafted({ budgetTokens: 100 })).toMatchObject({ halt: { cause: 'budget' } });
  expect(bench.model.calls).toEqual([]);
});

test('traces without a system prompt are refused', async () => {
  await expect(drafted({}, await imported(loanTraces(1, '')))).rejects.toThrow('no system prompt');
});
