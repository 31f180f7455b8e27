import { expect, test } from 'vitest';
import { playSpec, wins } from '../../../../../../test/play';
import { play as player } from '../../../../../../test/player';
import { foldSteps } from '../../../../core/schema/steps';
import { stateForPrompt } from './notes';

const specOf = (fields = {}, agent = {}) => ({
  sc: [10],
  dd: [2],
  episodes: 1,
  arms: [{ agent: { kind: 'llm', model: { provider: 'ollama', id: 'm' }, ...agent } }],
  ...fields,
});

/** Plays two steps with the scripted player, except for the calls that `replies` names by step. */
async function playWith(replies, agent = {}, fields = {}) {
  const answer = ({ user }, call, step) => replies[`${step} ${call}`] ?? player(user);
  const [{ summary, events }] = await playSpec(specOf({ maxSteps: 2, ...fields }, agent), answer);
  return { summary, steps: foldSteps(events) };
}

test.each(['clean', 'partial'])(
  'the prompts hold all that is needed to win under %s observations',
  async (noise) => {
    const episodes = await playSpec(
      specOf({ sc: [5, 15], dd: [1, 4], episodes: 3, noise }),
      ({ user }) => player(user),
    );
    expect(wins(episodes)).toBe(12);
  },
);

test('a step is an update, a plan and a self-check, and the check is recorded but vetoes nothing', async () => {
  const { steps, summary } = await playWith({
    '0 check': '{"self_check_valid":false,"missing_preconditions":[]}',
  });
  expect(steps[0].calls.map(({ name }) => name)).toEqual(['update', 'plan', 'check']);
  expect(steps[0].act).toMatchObject({
    claims: { selfCheck: false, confidence: 0.9 },
    feedback: { valid: true },
  });
  expect(summary.selfCheckAccuracy).toBe(0.5);
});

test('nothing is cut at the largest load, and the output cap has room for the whole state', async () => {
  const { steps, summary } = await playWith({}, {}, { sc: [200], dd: [20] });
  const state = stateForPrompt(steps[0].truth);
  for (const { request } of steps[0].calls) expect(request.user).toContain(state);
  expect(steps[0].calls[0].request.maxOutputTokens).toBeGreaterThan(state.length / 2);
  expect(summary.calls.cut).toBe(0);
});

test('a cut that the spec asks for is made and recorded', async () => {
  const { steps, summary } = await playWith({}, { stateCut: 500 });
  expect(steps[0].calls[0].request.user).toContain(
    `${stateForPrompt(steps[0].truth).slice(0, 500)} [cut]`,
  );
  expect(summary.calls.cut).toBeGreaterThan(0);
});

test('the reason for an invalid action reaches the next prompts', async () => {
  const { steps } = await playWith({ '0 plan': '{"next_action":"go(room_2)"}' });
  expect(steps[0].calls[1].reading).toBe('repaired');
  for (const call of steps[1].calls.slice(0, 2))
    expect(call.request.user).toContain('go(room_2) failed (not_adjacent)');
});

test('an update that hits the output cap is recorded so, and does not erase the belief', async () => {
  const { steps, summary } = await playWith({
    '1 update': { text: '{"full_world_state":{"objects":{', capped: true },
  });
  expect(steps[1].belief).toEqual(steps[0].belief);
  expect(summary.calls).toMatchObject({ total: 6, capped: 1, unreadable: 1, repaired: 0 });
});

test('an unreadable plan is asked for again with the problem, and then costs the step, not a default move', async () => {
  const { steps } = await playWith({ '0 plan': 'Hmm.', '0 plan/again': '{"action": 1}' });
  expect(steps[0].calls.map(({ reading }) => reading)).toEqual([
    'clean',
    'unreadable',
    'unreadable',
  ]);
  expect(steps[0].calls[2].request.user).toContain('It holds no JSON object.');
  expect(steps[0].act).toMatchObject({
    action: '',
    feedback: { valid: false },
    measures: { labels: ['parse_error'] },
  });
});

test('replies of odd shapes crash nothing', async () => {
  const { summary } = await playWith({
    '0 update':
      '{"full_world_state":{"objects":{"__proto__":{"props":[1]}},"locations":{"r":{"contents":[1,{},"a"]}}}}',
    '0 plan':
      '{"next_action":"noop","required_preconditions":[],"expected_effects":[{"a":1},{"b":2}],"confidence":1}',
  });
  expect(summary).toMatchObject({ steps: 2, calls: { unreadable: 0 } });
});

test("a provider's failure leaves the episode not scored, with the prompt on record", async () => {
  const stop = { status: 'not-scored', cause: 'provider-error', detail: 'HTTP 500.' };
  const { steps, summary } = await playWith({ '1 plan': { stop } });
  expect(summary).toMatchObject({ outcome: stop, steps: 1 });
  expect(steps[1].calls[1]).toMatchObject({ name: 'plan', reply: null, problem: 'HTTP 500.' });
});

test.each([
  [{ update: 'delta' }, 'stateful_puzzle'],
  [{ update: 'delta' }, 'tool_dag_b'],
  [{ belief: 'prose' }, 'stateful_puzzle'],
  [{ loop: 'tools' }, 'stateful_puzzle'],
  [{ loop: 'tools' }, 'tool_dag_b'],
])('with %o the prompts hold all that is needed to win %s', async (agent, world) => {
  const episodes = await playSpec(
    specOf({ world, episodes: 3, mutation: 'low' }, agent),
    ({ user, tools }) => player(user, tools),
  );
  expect(wins(episodes)).toBe(3);
  for (const { summary } of episodes) {
    // Deltas add up to the truth. The other two state no facts, which is not a score of zero.
    expect(summary.accuracy).toBe(agent.update ? 1 : null);
    expect(summary.calls).toMatchObject({
      total: summary.steps * (agent.loop ? 1 : 3),
      repaired: 0,
      unreadable: 0,
    });
  }
});

test('with native tools, what was seen elsewhere stays in the prompt, and a reply with no call is unreadable', async () => {
  const go = { toolCall: { name: 'go', arguments: '{"room":"room_1"}' } };
  const { steps } = await playWith(
    { '0 act': go, '1 act': 'Hm.', '1 act/again': 'Hm.' },
    { loop: 'tools' },
    { noise: 'partial' },
  );
  expect(steps[1].calls[0].request.user).toContain(stateForPrompt(steps[0].observation.state));
  expect(steps[1].act.measures.labels).toEqual(['parse_error']);
});

test('a veto sends the plan back with its reason, twice at most', async () => {
  const no = '{"self_check_valid":false,"missing_preconditions":["a lamp"]}';
  const { steps } = await playWith(
    {
      '0 plan': '{"next_action":"fly(up)"}',
      '0 check': no,
      '1 check': no,
      '1 check/veto1': no,
      '1 check/veto2': no,
    },
    { veto: true },
  );
  expect(steps[0].calls[3].request.user).toContain('fly(up); missing a lamp');
  expect(steps.slice(0, 2).map(({ calls, act }) => [calls.length, act.feedback.valid])).toEqual([
    [5, true],
    [7, true],
  ]);
});

test('without the briefing a prompt has no rules and no map, and the update has a cap of its own', async () => {
  const { steps } = await playWith(
    {},
    { briefing: false, maxOutputTokens: 300, maxUpdateTokens: 1200 },
  );
  for (const { request } of steps[0].calls)
    expect(request.system + request.user).not.toMatch(/You win|linked to it/);
  expect(steps[0].calls.map(({ request }) => request.maxOutputTokens)).toEqual([1200, 300, 300]);
});

test('every prompt of an episode starts with the same fixed part', async () => {
  const { steps } = await playWith({});
  const starts = steps.flatMap(({ calls }) =>
    calls.map(({ request }) => request.system + request.user.split('\n\n')[0]),
  );
  expect(new Set(starts).size).toBe(1);
});
