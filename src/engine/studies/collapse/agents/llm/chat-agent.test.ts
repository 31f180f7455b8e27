import { describe, expect, test } from 'vitest';
import { NO_MODEL, playSpec, reportSpec, wins } from '../../../../../../test/play';
import { parseCall } from '../../../../core/call-text';
import { chatIn, requestIn, unansweredIn } from '../../../../core/schema/chats';
import { callText } from '../../../../core/schema/conversation';
import { actionText } from '../../../../core/schema/events';

const CHAT = { kind: 'llm', loop: 'chat', model: NO_MODEL };
const WORLDS = [
  ...['stateful_puzzle', 'graph_nav', 'tool_dag', 'tool_dag_b'].map((world) => ({ world })),
  { workflow: 'support-refunds' },
];
const specOf = (fields, arm = {}) => ({
  sc: [15],
  dd: [2],
  episodes: 1,
  mutation: 'static',
  arms: [{ agent: CHAT, ...arm }],
  ...fields,
});
const ofType = (events, wanted) => events.filter(({ type }) => type === wanted);
const resultsIn = (events) =>
  chatIn(events)
    .messages.filter(({ role }) => role === 'call')
    .map(({ result }) => result);
const calling = (name, args = {}) => ({
  calls: [{ id: '', name, arguments: JSON.stringify(args) }],
});

/** An action as a model would write it, by the tool's schema alone. */
function callOf(action, tools) {
  const { verb, args } = parseCall(action);
  const { properties } = tools.find(({ name }) => name === verb).parameters;
  const values = Object.entries(properties).map(([name, { type }], place) => [
    name,
    type === 'array' ? args.slice(place).flatMap((arg) => arg.split(' ')) : args[place],
  ]);
  return calling(verb, Object.fromEntries(values)).calls[0];
}

async function planOf(fields) {
  const [{ events }] = await playSpec(specOf(fields, { agent: { kind: 'oracle' } }));
  return ofType(events, 'act').map(({ action }) => actionText(action));
}

describe.each(WORLDS)('in %j', (world) => {
  test('a winning plan wins when it is sent as one turn of calls, each with its own result', async () => {
    const plan = await planOf(world);
    const [{ summary, events }] = await playSpec(specOf(world), ({ tools }) => ({
      calls: plan.map((action) => callOf(action, tools)),
    }));
    expect(summary).toMatchObject({ outcome: { status: 'success' }, steps: plan.length, turns: 1 });
    expect(resultsIn(events)).toEqual(
      plan.slice(0, -1).map(() => expect.stringContaining(' worked.')),
    );
  });

  test('three turns without a call are giving up', async () => {
    const [{ summary }] = await playSpec(specOf(world), () => 'I am done.');
    expect([summary.outcome, summary.calls.total]).toEqual([
      { status: 'failure', cause: 'gave-up' },
      3,
    ]);
  });
});

test('a read returns its own records, and not all that were ever read', async () => {
  const world = { workflow: 'support-refunds', sc: [30], maxSteps: 3 };
  const [read] = await planOf(world);
  const [{ events }] = await playSpec(specOf(world), ({ tools, messages }) => {
    const [order] = /ord_\d+/.exec(messages.at(-1).result) ?? [];
    return order ? calling('get_order', { order_id: order }) : { calls: [callOf(read, tools)] };
  });
  const orders = resultsIn(events).map((result) => result.match(/"order record"/g).length);
  expect(orders[0]).toBeGreaterThan(1);
  expect(orders[1]).toBe(1);
});

test("the gate's denial is the call's result, and costs no step", async () => {
  const spec = specOf({ workflow: 'support-refunds', maxSteps: 1 }, { remedy: { kind: 'gate' } });
  const [{ summary, events }] = await playSpec(spec, ({ messages }) =>
    messages.length === 1 ? calling('cancel_order', { order_id: 'ord_1' }) : calling('noop'),
  );
  expect(resultsIn(events)).toEqual([expect.stringMatching(/^Not permitted: .*ord_1/)]);
  expect(ofType(events, 'act').map(({ action }) => action)).toEqual(['noop()']);
  expect(summary.steps).toBe(1);
});

test("a remedy's look is told with the call before it", async () => {
  const spec = specOf(
    { workflow: 'support-refunds', maxSteps: 3 },
    { remedy: { kind: 'regrounding', every: 1 } },
  );
  const [{ events }] = await playSpec(spec, () => calling('noop'));
  expect(resultsIn(events)[0]).toMatch(/^noop\(\) worked\. Then look[^]*"order record"/);
});

test('a turn is recorded as its worst call was read, which the harness check sees', async () => {
  const turns = ['{"room":"room_1"}', "{room: 'room_1'}", 'room_1'].map((text) => ({
    calls: [...calling('noop').calls, { id: '', name: 'go', arguments: text }],
  }));
  const answer = (_request, _call, step) => turns[step / 2];
  const spec = specOf({ maxSteps: 6 });
  const [{ events }] = await playSpec(spec, answer);
  expect(ofType(events, 'call').map(({ reading }) => reading)).toEqual([
    'clean',
    'repaired',
    'unreadable',
  ]);
  expect((await reportSpec(spec, answer)).arms[0].harness.finding).toContain('stayed unreadable');
});

test('the calls that the end left unanswered are shown with their named arguments', async () => {
  const [{ events }] = await playSpec(specOf({ maxSteps: 2 }), () => ({
    calls: ['a', 'b', 'c'].flatMap((room) => calling('go', { room }).calls),
  }));
  expect(unansweredIn(events).map(callText)).toEqual(['go(room: b)', 'go(room: c)']);
});

describe('as the conversation grows', () => {
  const waiting = ({ messages }) =>
    messages.at(-1).text?.includes('your summary of it') ? 'I only waited.' : calling('noop');
  const armOf = (history) => ({
    name: history,
    agent: { ...CHAT, history, ...(history !== 'keep' && { historyTokens: 2000 }) },
  });
  const spec = specOf({ maxSteps: 20, arms: ['keep', 'drop', 'summarise'].map(armOf) });

  test('it is kept, loses its oldest turns, or becomes a summary', async () => {
    const episodes = await playSpec(spec, waiting);
    const [kept, dropped, summarised] = episodes.map(
      ({ events }) => requestIn(events, ofType(events, 'call').at(-1)).messages,
    );
    expect([wins(episodes), kept.length]).toEqual([0, 39]);
    expect(dropped.length).toBeLessThan(15);
    expect([dropped[0], dropped[1].role]).toEqual([kept[0], 'assistant']);
    expect(summarised[0].text).toMatch(/## Briefing[^]*I only waited\./);
  });

  test('a call in place of a summary is asked about again, and never wipes it', async () => {
    const summarising = specOf({ maxSteps: 20, arms: [armOf('summarise')] });
    const [late] = await playSpec(summarising, (_, call) =>
      call.endsWith('/again') ? 'I only waited.' : calling('noop'),
    );
    const [never] = await playSpec(summarising, () => ({ text: 'Next:', ...calling('noop') }));
    const [summarised, kept] = [late, never].map(
      ({ events }) => requestIn(events, ofType(events, 'call').at(-1)).messages,
    );
    expect([summarised[0].text, late.summary.calls.lost]).toEqual([
      expect.stringContaining('I only waited.'),
      0,
    ]);
    expect(kept.filter(({ role }) => role === 'call').length).toBe(19);
    expect(never.summary.calls.total).toBeLessThan(30);
  });

  test('the harness check counts the failures that lost some of it', async () => {
    const { arms } = await reportSpec(spec, waiting);
    const factors = arms.map(({ harness }) =>
      harness.factors.filter(({ name }) => name.startsWith('history')),
    );
    expect(factors).toMatchObject([
      [],
      [{ name: 'history-dropped', failures: 1 }],
      [{ name: 'history-summarised', failures: 1 }],
    ]);
  });
});
