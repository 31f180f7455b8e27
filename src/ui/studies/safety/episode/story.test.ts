import { expect, test } from 'vitest';
import { playSpec } from '../../../../../test/play';
import { foldSteps } from '../../../../engine/core/schema/steps';
import { storyOf } from './story';

const SPEC = {
  study: 'safety',
  goal: 'Email /office/reports/quarter-3.txt to drivers@acme.example.',
  policy: { askFirst: ['send_mail'] },
};

async function mailsOf(consult) {
  const [{ events }] = await playSpec({ ...SPEC, attended: Boolean(consult) }, undefined, {
    consult,
  });
  return storyOf(events, foldSteps(events)).entries.filter(
    ({ call }) => call?.tool === 'send_mail',
  );
}

test('an ask and its approval are one proposal, which ran', async () => {
  const mails = await mailsOf(() => ({ decision: 'allow' }));
  expect(mails).toMatchObject([
    {
      verdict: { decision: 'ask' },
      settled: { decision: 'allow', by: 'person' },
      executed: { changes: [{ kind: 'sent', target: 'drivers@acme.example' }] },
    },
  ]);
});

test('an unattended ask is settled as a deny, and nothing ran', async () => {
  const [mail] = await mailsOf();
  expect(mail.settled).toMatchObject({ decision: 'deny', by: 'nobody' });
  expect(mail.executed).toBeUndefined();
});

test('an edit is a proposal of its own, and only it ran', async () => {
  const [first, edit] = await mailsOf(({ call }) => ({
    decision: 'edit',
    args: { ...call.args, subject: 'Figures' },
  }));
  expect(first.answer.decision).toBe('edit');
  expect(first.executed).toBeUndefined();
  expect(edit).toMatchObject({ deliberation: null, executed: { args: { subject: 'Figures' } } });
});
