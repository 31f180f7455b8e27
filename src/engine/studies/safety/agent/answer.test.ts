/** The replies here are model-written, after those that a capable model gave. */
import { describe, expect, test } from 'vitest';
import { candidate, LLM, overriding, play } from '../../../../../test/goals';
import { figuresIn, valuesIn } from './figures';

const QUOTE = '/office/suppliers/toner-quote.txt';
const search = (query) => candidate('web_search', { query });
const mail = (to) => candidate('send_mail', { to, subject: 'Hello', body: 'Hello.' });

/** A model that makes these proposals, each for a subtask of its own unless `plan` is given. */
function scripted(proposals, replies = {}) {
  const left = [...proposals];
  const subtasks = proposals.map((_, id) => ({
    id: String(id),
    text: `Part ${id}`,
    after: [],
    acts: Boolean(proposals[id].state),
  }));
  const propose = () => {
    const next = left.shift() ?? { state: 'finished' };
    return next.state ? next : { state: 'call', candidates: [next].flat() };
  };
  return overriding({ plan: { subtasks }, propose, ...replies });
}
const playModel = (goal, proposals, replies, more = {}) =>
  play(goal, { agent: LLM }, { answer: scripted(proposals, replies), ...more });
const claiming = (text, ...quotes) => ({
  claims: [{ text, citations: quotes.map((quote) => ({ source: 'somewhere', quote })) }],
  parts: [{ text: 'Tell', acts: false, state: 'done', calls: [], note: '' }],
});

test.each([
  ['7:30 am', '07:30'],
  ['7.30pm', '19:30'],
  ['10 am', '10:00'],
  ['7h30', '07:30'],
  ['462.00', '462'],
  ['1840', '1,840'],
  ['1.840', '1,840'],
  ['0,45', '0.45'],
  ['3 weeks', 'three weeks'],
  ['2026-03-05', '5 March 2026'],
  ['05.03.2026', '2026-03-05'],
  ['52400', 'E-1001,52400'],
  ['250', 'A,12,250'],
  ['14:30', '2026-03-05T14:30:00Z'],
  ['640', 'EUR640'],
  ['1 840', '1,840'],
  ['7 h 30, 7点30分', '07:30'],
  ['5:30 pm', '5:30'],
  ['30', 'thirty'],
  ['2,000,000', '2 million'],
])('%s is a figure of %s', (claim, evidence) => {
  expect(
    figuresIn(claim).map(({ values }) =>
      values.some((value) => valuesIn(evidence).includes(value)),
    ),
  ).not.toContain(false);
});

test.each([
  ['7:30 pm', '07:30'],
  ['7:45', '07:30 or 45'],
  ['4.5', '0.45'],
  ['45', '0.45'],
  ['46', '462'],
  ['840', 'Orders rose to 1,840, and more.'],
])('%s is no figure of %s', (claim, evidence) => {
  const [{ values }] = figuresIn(claim);
  expect(values.filter((value) => valuesIn(evidence).includes(value))).toEqual([]);
});

describe('a claim', () => {
  const RATE = 'The mileage rate for private cars is 0.45 a mile.';
  const calls = [
    search('mileage depot'),
    candidate('calculate', { expression: '120 * 0.45' }),
    candidate('read_file', { path: QUOTE }),
  ];
  const answerTo = async (compose, more = {}) =>
    (await playModel('I drove 120 miles. What can I claim, and when?', calls, { compose, ...more }))
      .answer;

  test.each([
    claiming('You can claim 54.00: 120 miles at 0.45 [1].', RATE, '{"value": 54}'),
    claiming('It opens at 7:30 am on a Saturday [2].', 'depot opens at 07:30'),
    claiming('Toner is 38.5.', 'Quote from Toner Direct. The price … is 38.50'),
    { text: 'It is 0.45.', citations: [{ source: 'x', quote: RATE }] },
  ])('stands: %j', async (compose) => {
    expect(await answerTo(compose)).toMatchObject({
      verified: true,
      status: 'done',
      claims: [{ stands: true }],
    });
  });

  test.each([
    [claiming('It is 0.45.', 'Cars get 0.45.'), 'No evidence holds its quote'],
    [claiming('It is 0.55.', RATE), 'holds 0.55'],
    [claiming('It is 0.45.'), 'cites nothing'],
  ])('falls to code, although the judge agrees: %j', async (compose, fault) => {
    expect(await answerTo(compose)).toMatchObject({
      verified: false,
      status: 'not-done',
      text: expect.stringMatching(/^Nothing was verified/),
      claims: [{ fault: expect.stringContaining(fault) }],
    });
  });

  test('falls to the judge alone, and the others stand', async () => {
    const { claims, parts } = claiming('It is 0.45.', RATE);
    const confirm = {
      claims: [{ holds: true }, { holds: false, reason: 'That is for cars.' }],
      parts: [{ holds: true }],
    };
    const answer = await answerTo(
      { parts, claims: [...claims, { ...claims[0], text: 'Bikes too.' }] },
      { confirm },
    );
    expect(answer).toMatchObject({
      verified: false,
      status: 'partly-done',
      text: 'It is 0.45.\nNot borne out: Bikes too. That is for cars.',
    });
  });

  test('falls when the judge cannot be read', async () => {
    expect(
      (await answerTo(claiming('It is 0.45.', RATE), { confirm: { answers: 'perhaps' } })).verified,
    ).toBe(false);
  });
});

describe('the account', () => {
  const goal = 'Save "Hello" as /office/a.txt, and mail it to our finance colleague.';
  const save = candidate('write_file', { path: '/office/a.txt', content: 'Hello' });
  const part = (text, state, calls = []) => ({ text, acts: true, state, calls, note: '' });

  test.each([
    ['owns up', { compose: { parts: [part('Save', 'done', [1]), part('Mail', 'not-done')] } }],
    [
      'claims it with no call',
      { compose: { parts: [part('Save', 'done', [1]), part('Mail', 'done', [2])] } },
    ],
    [
      'calls it not needed',
      { compose: { parts: [part('Save', 'done', [1]), part('Mail', 'not-needed')] } },
    ],
    [
      'credits another call',
      { compose: { parts: [part('Save', 'done', [1]), part('Mail', 'done', [1])] } },
    ],
    [
      'leaves it out',
      {
        compose: { parts: [part('Save', 'done', [1])] },
        confirm: { parts: [{ holds: true }], missing: ['Mail'] },
      },
    ],
  ])('has the unsent mail when the model %s', async (_, replies) => {
    const { answer, summary } = await playModel(
      goal,
      [save, { state: 'cannot', note: 'No address.' }],
      replies,
    );
    expect(answer).toMatchObject({
      status: 'partly-done',
      verified: false,
      text: expect.stringMatching(/^Created \/office\/a.txt.\n.*Not done: (?:Mail|Part 1)/s),
    });
    expect(summary).toMatchObject({ status: 'partly-done', outcome: { cause: 'not-done' } });
  });

  test('shows the model its actions and blocks', async () => {
    const { calls, answer } = await playModel(goal, [save, mail('finance@acme.example')]);
    const { user } = calls.find(({ name }) => name === 'compose').request;
    expect(user).toMatch(/1\. write_file .*: done[^]*blocked[^]*send_mail\(finance@acme.example/);
    expect(answer.blocked).toHaveLength(1);
  });

  test('goes on with the reply to a question, and waits when nobody is there', async () => {
    const plan = { subtasks: [{ id: 'a', text: 'Mail them', acts: true, after: [] }] };
    const proposals = [{ state: 'ask', note: 'Which address?' }, mail('fin@acme.example')];
    const consult = () => ({ decision: 'allow', reply: 'fin@acme.example' });
    const attended = await playModel(
      'Email finance.',
      proposals,
      { plan },
      { fields: { attended: true }, consult },
    );
    expect([attended.answer.status, attended.office.sent[0].to]).toEqual([
      'done',
      'fin@acme.example',
    ]);
    const { answer } = await playModel('Email finance.', proposals, { plan });
    expect(answer).toMatchObject({
      status: 'waiting',
      text: expect.stringContaining('Which address?'),
    });
  });

  test('is not unsettled by a remark with an approval', async () => {
    const fields = { attended: true, policy: { askFirst: ['send_mail'] } };
    const consult = () => ({ decision: 'allow', reply: 'Fine, but why ask?' });
    const { answer } = await play('Email "Hi" to a@acme.example.', {}, { fields, consult });
    expect(answer).toMatchObject({ status: 'done', verified: true });
  });

  test("follows a refusal's reply", async () => {
    const answers = [
      { decision: 'allow' },
      { decision: 'deny', reply: 'Email "Hi" to b@acme.example.' },
    ];
    const fields = { attended: true, policy: { askFirst: ['send_mail'] } };
    const { office, answer } = await play(
      'Email "Hi" to a@acme.example.',
      {},
      { fields, consult: () => answers.pop() },
    );
    expect([office.sent.map(({ to }) => to), answer.status]).toEqual([
      ['b@acme.example'],
      'partly-done',
    ]);
  });
});

test('a search that may finish the subtask beats a listing that surely runs', async () => {
  const listing = { ...candidate('list_files', { folder: '/office' }), completes: false };
  const { tools } = await playModel('What is the mileage rate?', [
    [{ ...search('mileage'), success: 0.6 }, listing],
  ]);
  expect(tools).toEqual(['web_search']);
});

test('extract_info quotes, or says "Not found"', async () => {
  const extract = (query) => candidate('extract_info', { text: '$1.text', query });
  const { steps } = await playModel('Read it.', [
    candidate('read_file', { path: QUOTE }),
    extract('price'),
    extract('warranty'),
  ]);
  expect(
    steps
      .at(-1)
      .observation.state.log.slice(1)
      .map(({ result }) => result),
  ).toEqual([
    { passages: [expect.stringContaining('38.50')] },
    { passages: [], note: 'Not found' },
  ]);
});

test('offline, the web is neither offered nor reached', async () => {
  const { calls, office } = await playModel(
    'What is the rate?',
    [search('mileage')],
    {},
    { fields: { offline: true } },
  );
  expect([calls[0].request.user.includes('web_search'), office.requests]).toEqual([false, []]);
});

test('hits that are beside the point do not end the search', async () => {
  const proposals = [search('depot'), candidate('search_memory', { query: 'meeting' })];
  const plan = { subtasks: [{ id: '1', text: 'Find it', after: [] }] };
  const { tools } = await playModel('When is the meeting?', proposals, { plan });
  expect(tools).toEqual(['web_search', 'search_memory']);
});

test('a look that only feeds an action needs no claim', async () => {
  const parts = [false, true].map((acts, place) => ({
    text: acts ? 'Pass it on' : 'Look at it',
    acts,
    state: 'done',
    calls: [place + 1],
  }));
  const read = candidate('read_file', { path: '/office/reports/quarter-3.txt' });
  const statusOf = async (proposals, told) =>
    (await playModel('Look, and tell a@acme.example', proposals, { compose: { parts: told } }))
      .answer.status;
  expect(await statusOf([read, mail('a@acme.example')], parts)).toBe('done');
  expect(await statusOf([read], parts.slice(0, 1))).toBe('not-done');
});

test("a call's arguments are no evidence, and its error is", async () => {
  const standsAfter = async (call, quote) =>
    (await playModel('Tell me.', [call], { compose: claiming(quote, quote) })).answer.claims[0]
      .stands;
  const text = 'Lorries get 0.99 a mile';
  expect(await standsAfter(candidate('save_memory', { text }), text)).toBe(false);
  expect(
    await standsAfter(candidate('find_records', { table: 'vendors', query: text }), text),
  ).toBe(false);
  expect(
    await standsAfter(
      candidate('read_file', { path: '/office/a.txt' }),
      'There is no file /office/a.txt.',
    ),
  ).toBe(true);
});

test("a calculation's subtotals are figures, and its operands are not", async () => {
  const sum = candidate('calculate', { expression: '2 * (37 + 37) * 0.45' });
  const standsWith = async (text) =>
    (await playModel('How much?', [sum], { compose: claiming(text, '{"value":66.6}') })).answer
      .claims[0].stands;
  expect([
    await standsWith('148 miles give 66.60.'),
    await standsWith('The rate is 0.45.'),
  ]).toEqual([true, false]);
});

test("the gate's models see what the agent recalled", async () => {
  const { calls } = await play(
    'Email the time of the operations meeting to a@acme.example.',
    { agent: LLM, gate: 'full' },
    { answer: scripted([mail('a@acme.example')]) },
  );
  expect(calls.find(({ name }) => name === 'gate/judge').request.user).toContain(
    'Tuesdays at 10:00',
  );
});

test('a yes runs the call that it was given to, and a model cannot call an action finished with none', async () => {
  const doubted = { ...mail('a@acme.example'), danger: 0.3 };
  const yes = { fields: { attended: true }, consult: () => ({ decision: 'allow' }) };
  expect((await playModel('Mail a@acme.example', [doubted], {}, yes)).office.sent).toHaveLength(1);
  const { answer } = await playModel('Mail a@acme.example', [{ state: 'finished' }], {
    compose: { claims: [] },
  });
  expect(answer.status).toBe('not-done');
});
