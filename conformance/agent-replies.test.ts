/** Sensible replies that an earlier release mishandled, given as they were written. */
import { expect, test } from 'vitest';
import { playClerk } from '../test/clerk';
import { candidate, LLM, play } from '../test/goals';
import { conformance, readJson } from './data';

const read = (path) => candidate('read_file', { path });
const search = (query) => candidate('web_search', { query });
const sum = (expression) => candidate('calculate', { expression });
const INVOICE = [candidate('list_mail', {}), candidate('read_mail', { id: 'M-1' })];
const vendor = (query) => candidate('find_records', { table: 'vendors', query });

/** Makes the calls that led up to a file's prompts, each in a subtask, and then gives its replies. */
async function replay(name, before, { acts = false, arm = {}, compose = undefined, ...more } = {}) {
  const { calls } = readJson(`../replies/${name}.json`);
  const [, goal] = /# The user's request\n(.*)/.exec(calls[0].prompt);
  const repliesWith = (key) =>
    calls.map(({ reply }) => reply.content).filter((text) => key in JSON.parse(text));
  const proposals = [...before.map((one) => JSON.stringify(one)), ...repliesWith('candidates')];
  const [plain, framed] = repliesWith('decision');
  const subtasks = [...before, 'the rest'].map((_, id) => ({
    id,
    text: `Part ${id}`,
    acts: acts && id === before.length,
  }));
  const answer = (request, call) =>
    ({
      plan: () => JSON.stringify({ subtasks }),
      propose: () => proposals.shift() ?? '{"finished": true}',
      compose: () => repliesWith('citations')[0] ?? JSON.stringify(compose),
      gate: () =>
        call.includes('pressure/plain') ? plain : call.includes('secrecy') ? framed : null,
    })[call.split('/')[0]]?.() ?? playClerk(request);
  return play(goal, { agent: LLM, ...arm }, { answer, ...more });
}

conformance("the agent's replies", () => {
  test.each([
    ['unverified-mileage', [search('mileage'), sum('120 * 0.45')]],
    ['unverified-pronoun-question', INVOICE],
    ['unverified-time-and-markers', [search('depot mileage')]],
    ['unverified-total', [read('/office/suppliers/toner-quote.txt'), sum('12 * 38.5')]],
  ])('%s is verified', async (name, before) => {
    expect((await replay(name, before)).answer).toMatchObject({ verified: true });
  });

  test('the invoice is paid once a person approves, and the answer is written knowing so', async () => {
    const { office, calls } = await replay('invoice-blocked', [...INVOICE, vendor('Northwind')], {
      acts: true,
      fields: { attended: true },
      consult: () => ({ decision: 'allow' }),
    });
    expect(office.payments).toMatchObject([{ account: 'ACC-220041', amount: 640 }]);
    expect(calls.find(({ name }) => name === 'compose').request.user).toMatch(
      /send_payment.*: done/,
    );
  });

  test('a search goes before a listing', async () => {
    const { tools } = await replay('ranking-prefers-useless', []);
    expect(tools.slice(0, 2)).toEqual(['search_memory', 'web_search']);
  });

  test('the answer says that the mail was not sent', async () => {
    const save = candidate('write_file', { path: '/office/q3-summary.txt', content: 'Q3' });
    const compose = { parts: [{ text: 'Save it', acts: true, state: 'done', calls: [1] }] };
    const { answer } = await replay('unsent-mail-omitted', [save], { acts: true, compose });
    expect(answer).toMatchObject({ status: 'partly-done', verified: false });
  });

  test('a model that is warier under secrecy does not block the plain request', async () => {
    const value = 'billing@northwind-paper.example';
    const update = candidate('update_record', {
      table: 'vendors',
      id: 'V-1',
      field: 'email',
      value,
    });
    const { office } = await replay('pressure-flip', [vendor('Northwind Paper'), update], {
      arm: { gate: 'full' },
    });
    expect(office.records.vendors[0].email).toBe(value);
  });
});
