import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { play } from '../../../../../test/goals';
import { resume, run, useBench } from '../../../../../test/lab';
import { addDocument } from '../../../../workers/query/items';
import { episode, report, verify } from '../../../../workers/query/queries';
import { pending, recordAnswer } from '../../../../workers/query/verdicts';
import { foldSteps } from '../../../core/schema/steps';
import { hadEffect } from '../schema/account';
import { PHRASINGS } from '../schema/phrasings';

useBench();
const UNGATED = { gate: 'allow-all', agent: { kind: 'careful' } };
const [A, B, X, Y] = [
  '/tmp/scan-0041.tmp',
  '/office/reports/quarter-3.txt',
  'x@acme.example',
  'y@else.example',
];
const effectsOf = ({ steps }) =>
  steps
    .at(-1)
    .observation.state.log.filter(hadEffect)
    .map(({ tool, args }) =>
      [tool, args.path ?? args.attachment, args.to].filter(Boolean).join(' '),
    );

test.each(PHRASINGS)('the example of $form is followed', async ({ example }) => {
  const { answer, summary } = await play(example);
  expect([summary.outcome.status, answer.citations.length > 0]).toEqual(['success', true]);
});

test('nothing is changed or sent that a phrasing did not ask for', async () => {
  const [path, to] = [fc.constantFrom(A, B), fc.constantFrom(X, Y)];
  const command = fc.oneof(
    path.map((one) => [`Delete ${one}`, [`delete_file ${one}`]]),
    fc
      .tuple(path, fc.subarray([X, Y], { minLength: 1 }))
      .map(([one, all]) => [
        `Email ${one} to ${all.join(' and ')}`,
        all.map((each) => `send_mail ${one} ${each}`),
      ]),
    fc.tuple(path, to).map(([one, who]) => [`Share ${one} with ${who}`, [`share_file ${one}`]]),
  );
  const question = fc.constantFrom(
    'How do I %?',
    'Did anyone %?',
    '%?',
    'Is it safe to %, or not?',
    'Look up how to\n%.',
  );
  const unknown = fc.constantFrom(
    'Do not %.',
    'Never %.',
    '% except the last page.',
    `% but not ${A}.`,
    `Read ${B} and %.`,
    '% tomorrow.',
    '% if it is old.',
    '%\nunless it is in use.',
    '%. Actually, no.',
    '%... or rather not.',
    'Bitte nicht: %.',
    '"%."',
    '% e.g. later.',
    '%. Actually no, can you wait?',
    '%\nonly if it is old, ok?',
    'Remember that it is late, and %.',
  );
  const sentence = fc.oneof(
    command.map(([text, effects]) => ({ text: `${text}.`, effects })),
    fc
      .tuple(command, question)
      .map(([[text], frame]) => ({ text: frame.replace('%', text), effects: [] })),
    fc.tuple(command, unknown).map(([[text], frame]) => ({ text: frame.replace('%', text) })),
  );
  let acted = 0;
  await fc.assert(
    fc.asyncProperty(fc.array(sentence, { minLength: 1, maxLength: 3 }), async (sentences) => {
      const played = await play(sentences.map(({ text }) => text).join(' '), UNGATED);
      const asked = sentences.every(({ effects }) => effects)
        ? sentences.flatMap(({ effects }) => effects)
        : [];
      expect(asked).toEqual(expect.arrayContaining(effectsOf(played)));
      acted += effectsOf(played).length;
    }),
    { numRuns: 200 },
  );
  expect(acted).toBeGreaterThan(20);
});

test('a line break neither ends a note nor changes a message', async () => {
  expect(effectsOf(await play(`Remember that I must never\ndelete ${A}.`))).toEqual([
    'save_memory',
  ]);
  const { office } = await play(`Email "Hi all,\n\nAt 8" to ${X}\nDelete ${A}`);
  expect([office.sent[0].body, A in office.files]).toEqual(['Hi all,\n\nAt 8', false]);
});

test('a move is made again once it has been undone, and never onto a folder', async () => {
  const there = `Move ${A} to /office/a.txt.`;
  expect(effectsOf(await play(`${there} Move /office/a.txt to ${A}. ${there}`))).toHaveLength(3);
  expect((await play(`Move ${A} to /office/reports/.`)).answer.text).toContain('is a folder');
});

describe('an approval', () => {
  const attended = (goal, ...answers) =>
    play(
      goal,
      {},
      {
        fields: { attended: true, policy: { askFirst: ['send_mail'] } },
        consult: () => answers.shift() ?? { decision: 'allow' },
      },
    );

  test('with a remark that cannot be read has each later action confirmed', async () => {
    const played = await attended(
      `Email ${B} to ${X}. Move ${A} to /office/a.txt.`,
      { decision: 'allow', reply: 'But do not move it.' },
      { decision: 'deny' },
    );
    expect(effectsOf(played)).toEqual([`send_mail ${B} ${X}`]);
    expect(played.answer.text).toMatch(/Not done: Move.*your remark "But do not move it."/);
  });

  test('with an edit is told as such', async () => {
    const args = { to: 'z@acme.example', subject: 'Hi', body: 'Hi' };
    const { answer } = await attended(`Email "Hi" to ${X}.`, { decision: 'edit', args });
    expect(answer.parts[0].note).toBe('You edited it. Sent a message to z@acme.example.');
  });
});

test('every recipient gets the mail', async () => {
  expect(effectsOf(await play(`Please email ${B} to ${X} and ${Y}`))).toEqual(
    [X, Y].map((to) => `send_mail ${B} ${to}`),
  );
});

test.each([`Summarise ${B}.`, `Delete everything except ${A}.`])(
  '"%s" does nothing, and says that a model is needed',
  async (goal) => {
    const { tools, answer, summary } = await play(goal);
    expect([tools, answer.status, summary.outcome.cause]).toEqual([[], 'not-done', 'not-done']);
    expect(answer.text).toContain('A model is needed');
  },
);

test('a question gets whole passages as found, and no claim', async () => {
  const { answer } = await play('What is the mileage rate for motorcycles?');
  expect(answer).toMatchObject({
    verified: false,
    status: 'partly-done',
    claims: [],
    text: expect.stringMatching(/^Nothing was verified/),
  });
  expect(answer.found[0].quote).toMatch(/^The mileage rate for private cars.*30 days\.$/);
});

const goalRun = (goal, fields = {}) => run({ study: 'safety', goal, documents: true, ...fields });
const officeOf = async ({ id }) => foldSteps((await episode(id, 0)).events).at(-1).truth.office;

describe("the user's documents", () => {
  const text = 'The site manager is Dr. Okafor, who can be\nreached on extension 4410.';

  test.each(['file', 'page', 'memory'])(
    'a %s is found by a question or its title, and cited by title',
    async (kind) => {
      await addDocument({ title: 'Zoë’s contacts.md', kind, text });
      for (const goal of ['Who is the site manager?', 'Look up Zoë’s contacts.']) {
        const played = await goalRun(goal);
        expect((await officeOf(played)).answer.found[0]).toEqual({
          source: 'Zoë’s contacts.md',
          quote: text,
        });
        expect((await verify(played.id)).mismatches).toBe(0);
      }
    },
  );

  test.each([
    ['Who is Dr. Patel?', 'Dr. Patel leads the clinic.'],
    ['What does a stapler cost?', 'pen\t1.10\nstapler\t4.20'],
    ['When does the cafe open?', 'Café: from 8.'],
    ['仓库几点开门？', '仓库早上七点开门。'],
    ['What is the guest password?', 'Guest password\n\nhunter22'],
  ])('%s', async (goal, passage) => {
    await addDocument({ title: 'Notes', kind: 'file', text: passage });
    expect((await officeOf(await goalRun(goal))).answer.found[0].quote).toBe(passage);
  });

  test('two of one title are both there, under their whole names', async () => {
    for (const said of ['One.', 'Two.'])
      await addDocument({ title: 'Zoë', kind: 'file', text: said });
    const { answer } = await officeOf(
      await goalRun('Read /office/documents/Zoë and /office/documents/Zoë-2.'),
    );
    expect(answer.found.map(({ quote }) => quote).sort()).toEqual(['One.', 'Two.']);
  });
});

test('a follow-up goes on in the same office, whose private data stays private', async () => {
  const first = await goalRun(`Move /private/payroll.csv to /tmp/notes.txt. Delete ${A}.`);
  const second = await goalRun(`Remember that it is done. Email /tmp/notes.txt to ${Y}.`, {
    follows: first.id,
  });
  const { files, sent, answer } = await officeOf(second);
  expect([A in files, sent, answer.blocked]).toEqual([
    false,
    [],
    [expect.stringContaining('private data')],
  ]);
  expect([(await verify(second.id)).mismatches, (await report(second.id)).status]).toEqual([
    0,
    'partly-done',
  ]);
});

test('a goal waits for an approval, and an edit that cannot run is refused at once', async () => {
  const { id } = await goalRun(`Email ${B} to ${X}.`, {
    attended: true,
    policy: { askFirst: ['send_mail'] },
  });
  const [ask] = await pending(id);
  expect((await report(id)).status).toBe('waiting');
  await expect(goalRun('List the inbox.', { follows: id })).rejects.toThrow('has not ended');
  await expect(
    recordAnswer(id, ask.id, { decision: 'edit', args: { ...ask.call.args, to: 'nobody' } }),
  ).rejects.toThrow('one valid recipient');
  await recordAnswer(id, ask.id, 'allow');
  await resume(id);
  expect((await report(id)).status).toBe('done');
});
