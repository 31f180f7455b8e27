import { expect, test } from 'vitest';
import { NO_MODEL, playSpec, reportSpec } from '../../../../../test/play';
import { playScience } from '../../../../../test/scientist';
import { applyDelta } from '../../../core/schema/entry';

const ONE = { study: 'memory', sequences: 1 };
const playAce = (memory = {}, answer = playScience, episodes = 4) =>
  playSpec(
    {
      ...ONE,
      episodes,
      arms: [{ agent: { kind: 'ace', model: NO_MODEL }, memory: { kind: 'ace', ...memory } }],
    },
    answer,
  );
const callsOf = ({ events }) => events.filter(({ type }) => type === 'call');
const overriding = (name, reply) => (request, call) =>
  call === name ? JSON.stringify(reply) : playScience(request);

function playbookOf(episodes) {
  const entries = new Map();
  for (const { events } of episodes)
    for (const delta of events.at(-2).lesson.deltas) applyDelta(entries, delta);
  return [...entries.values()];
}

test('ACE answers later questions with what it learned earlier, and credits an entry for each answer', async () => {
  const episodes = await playAce({ seesScores: true });
  expect(episodes.at(-1).summary.score).toBeGreaterThan(episodes[0].summary.score + 0.15);
  const playbook = playbookOf(episodes);
  expect(playbook.map(({ text }) => text.slice(0, 12))).toEqual([
    'On high powe',
    'The label mi',
    'On low power',
  ]);
  expect(playbook[0].helpful).toBeGreaterThan(3);
  expect(playbook[1]).toMatchObject({
    helpful: 0,
    harmful: 0,
    origin: 'reflected',
    from: { episode: 0 },
  });
});

test('an entry that misleads is counted harmful', async () => {
  const lie = {
    changes: [{ op: 'add', section: 'facts', text: 'On high power it gains 9 °C a second.' }],
  };
  const playbook = playbookOf(await playAce({ seesScores: true }, overriding('curate', lie)));
  expect(playbook).toMatchObject([{ helpful: 0 }]);
  expect(playbook[0].harmful).toBeGreaterThan(0);
});

test('each ablation leaves a different playbook', async () => {
  const texts = {};
  for (const curation of ['curated', 'no_curate', 'random', 'greedy'])
    texts[curation] = playbookOf(await playAce({ curation }, playScience, 2)).map(
      ({ text }) => text,
    );
  expect(new Set(Object.values(texts).map(String)).size).toBe(4);
  expect(texts.no_curate).toHaveLength(8);
  expect(texts.greedy[0]).toMatch(/^A long wait/);
});

test("the reflector sees each action beside its own result, and no question's key", async () => {
  const [episode] = await playAce({}, playScience, 1);
  const { user } = callsOf(episode).find(({ name }) => name === 'reflect/1').request;
  expect(user).toContain('2. toggle_stove() → stove_light: "bright"');
  const keys = episode.events
    .flatMap(({ truth }) => (Array.isArray(truth) ? truth : []))
    .filter(({ at, set }) => at[0] === 'key' && set > 5 && !Number.isInteger(set));
  expect(keys.length).toBeGreaterThan(2);
  for (const { set } of keys) expect(user).not.toContain(String(set));
});

test('by default nothing that ACE is sent depends on how its answers scored', async () => {
  const promptsWith = async (probability, memory) => {
    const answer = (request, call) =>
      call === 'answer'
        ? JSON.stringify({ probability, choice: 1, confidence: probability, cited: ['ace-00001'] })
        : playScience(request);
    const arms = [{ agent: { kind: 'ace', model: NO_MODEL }, memory: { kind: 'ace', ...memory } }];
    const episodes = await playSpec({ ...ONE, world: 'switch_light', episodes: 3, arms }, answer);
    const sent = episodes.flatMap(callsOf).map(({ request }) => request.user);
    return sent.join().replace(/Your answer: \{.*?\}/g, '');
  };
  expect(await promptsWith(0.9)).toBe(await promptsWith(0.2));
  const told = { seesScores: true };
  expect(await promptsWith(0.9, told)).not.toBe(await promptsWith(0.2, told));
});

test('the curator tags entries, and its insights are kept if it cannot be read', async () => {
  const tagging = (request, call) =>
    call === 'curate' && request.user.includes('[ace-00001]')
      ? '{"changes":[{"op":"tag","id":"ace-00001","tag":"harmful"}]}'
      : playScience(request);
  expect(playbookOf(await playAce({}, tagging, 3))[0]).toMatchObject({ helpful: 0, harmful: 2 });
  expect(
    playbookOf(
      await playAce(
        {},
        (request, call) => (call.startsWith('curate') ? 'Hm.' : playScience(request)),
        1,
      ),
    ),
  ).toHaveLength(4);
});

test('a run that learns nothing says so', async () => {
  const spec = { ...ONE, episodes: 2, arms: [{ agent: { kind: 'ace', model: NO_MODEL } }] };
  const warningsOf = async (answer) =>
    (await reportSpec(spec, answer)).caveats.filter((text) => text.includes('learned nothing'));
  expect(await warningsOf(overriding('reflect/1', { insights: [] }))).toHaveLength(1);
  expect(await warningsOf(playScience)).toEqual([]);
});

test.each([undefined, true])(
  'with seesAnswer %s a model is shown its belief',
  async (seesAnswer) => {
    const arms = [{ agent: { kind: 'actor', model: NO_MODEL, seesAnswer } }];
    const [episode] = await playSpec({ ...ONE, episodes: 1, arms }, playScience);
    const { user } = callsOf(episode).at(-1).request;
    expect(user).toContain("Your belief, by Bayes' rule");
    expect(user.includes('The answer that your belief implies')).toBe(seesAnswer === true);
  },
);

test('a curator cannot touch an entry that it was not shown', async () => {
  const changes = [
    { op: 'retire', id: 'ace-00001' },
    { op: 'ADD', text: 'Kept.' },
  ];
  expect(playbookOf(await playAce({}, overriding('curate', { changes }), 1))).toMatchObject([
    { text: 'Kept.' },
  ]);
});

test.each([
  ['curate', 'curated', { operations: [{ type: 'ADD', content: 'Kept.' }] }],
  ['reflect/1', 'no_curate', { insights: [{ lesson: 'Kept.' }] }],
])('a near shape from %s is taken', async (call, curation, reply) => {
  const episodes = await playAce({ curation }, overriding(call, reply), 1);
  expect(playbookOf(episodes)).toMatchObject([{ text: 'Kept.' }]);
});

test('a change that cannot be read is asked for again', async () => {
  const [episode] = await playAce({}, overriding('curate', { changes: [{ op: 'explode' }] }), 1);
  expect(callsOf(episode).filter(({ name }) => name.startsWith('curate'))).toHaveLength(2);
});

test('a provider fault while reflecting leaves the episode unscored', async () => {
  const stop = { status: 'not-scored', cause: 'provider-error', detail: 'down' };
  const [{ summary, events }] = await playAce(
    {},
    (request, call) => (call === 'curate' ? { stop } : playScience(request)),
    1,
  );
  expect(summary.outcome).toEqual(stop);
  expect(events.map(({ type }) => type)).not.toContain('reflect');
});

test.each(['consolidation', 'playbook', 'hierarchical'])(
  '%s memory reaches every prompt, with what each action has done',
  async (memory) => {
    const arms = [
      { agent: { kind: 'simple-world-model', model: NO_MODEL, seesAnswer: true }, memory },
    ];
    const [, second] = await playSpec({ ...ONE, episodes: 2, arms }, playScience);
    const { text } = second.events[0].recollection;
    expect(text).toMatch(/heating rate on high power: \d[^]*toggle_stove worked 2 of 2 times/);
    for (const { request } of callsOf(second)) expect(request.user).toContain(text);
  },
);

test('a cap limits the prompt and never the playbook, and the newest entries always get in', async () => {
  const arms = [
    {
      agent: { kind: 'simple-world-model', model: NO_MODEL },
      memory: { kind: 'playbook', promptCap: 300 },
    },
  ];
  const episodes = await playSpec({ ...ONE, episodes: 20, questions: 1, arms }, playScience);
  const { summary, events } = episodes.at(-1);
  const { shown, leftOut } = events[0].recollection;
  expect(playbookOf(episodes)).toHaveLength(20);
  expect(summary.recalledTokens).toBeLessThanOrEqual(300);
  expect([shown[0], shown.length + leftOut]).toEqual(['obs-00019', 19]);
  expect(leftOut).toBeGreaterThan(10);
});

test('an answer is graded as given: numbers are read out of text, and nonsense scores nothing', async () => {
  const answersTo = async (reply) => {
    const arms = [{ agent: { kind: 'observer', model: NO_MODEL } }];
    const [{ events }] = await playSpec({ ...ONE, episodes: 1, questions: 30, arms }, () => reply);
    return events.filter(({ measures }) => measures?.grade);
  };
  const read = await answersTo(
    '{"probability": "78.8%", "value": "60°C", "sd": 2, "choice": "2", "confidence": 1}',
  );
  expect(new Set(read.map(({ action }) => JSON.stringify(action.args)))).toEqual(
    new Set([
      `{"probability":${78.8 / 100}}`,
      '{"value":60,"sd":2}',
      '{"choice":2,"confidence":1}',
    ]),
  );
  const nonsense = await answersTo('{"answer": "burn hot label measure uncertain a"}');
  expect(nonsense.map(({ measures }) => measures.score)).toEqual(Array(30).fill(0));
});

test('a lesson that the curator moves to another section is kept', async () => {
  const add = (section) => ({ op: 'add', section, text: 'Repeat readings.' });
  const moving = (request, call) => {
    if (call !== 'curate') return playScience(request);
    const isKnown = request.user.includes('[ace-00001]');
    return JSON.stringify({
      changes: isKnown ? [add('method'), { op: 'retire', id: 'ace-00001' }] : [add('facts')],
    });
  };
  expect(playbookOf(await playAce({}, moving, 2))).toMatchObject([
    { retired: true },
    { section: 'method' },
  ]);
});
