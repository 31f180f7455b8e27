/** What stands between a user and a first paid run that works. */
import { describe, expect, test } from 'vitest';
import { network, resume, run, useBench } from '../../../test/lab';
import { THINKER } from '../../../test/protocols/shared';
import { checkWindows, episodes } from '../../workers/query/queries';
import { draft } from '../../workers/query/runs';
import { testConnection } from '../models/connection-test';
import { modelSpec } from '../models/schema/model';
import { studyOf } from '../studies';
import { parseSpec } from '../studies/schema/spec';

const bench = useBench();
const CHAT = { loop: 'chat' };
const outcomesOf = async ({ id }) =>
  (await episodes(id)).map(({ outcome }) => outcome.cause ?? outcome.status);
const capsSent = () => [...new Set(bench.model.calls.map(({ body }) => body.max_tokens))];

describe('a model that takes no tools on Chat Completions', () => {
  const fields = { provider: 'openai', id: THINKER };

  test('fails the connection test of an agent that uses them, and only that', async () => {
    const model = modelSpec.parse({ ...bench.model.model, ...fields });
    expect(await testConnection(model, '', network, CHAT)).toMatchObject({
      ok: false,
      message: expect.stringContaining('/v1/responses'),
    });
    expect((await testConnection(model, '', network)).ok).toBe(true);
  });

  test.each([1, 20])('pauses a run of %i with its own message', async (count) => {
    const { id, status, halt } = await run(
      bench.model.spec({ episodes: count, concurrency: 1 }, fields, CHAT),
    );
    expect([status, halt.message]).toEqual([
      'paused',
      expect.stringMatching(/rejected alike.*\/v1\/responses/),
    ]);
    expect(await outcomesOf({ id })).toEqual(Array(Math.min(count, 3)).fill('provider-error'));
  });
});

describe('a server that rejects every tool result', () => {
  const specOf = () => bench.model.spec({ episodes: 8, concurrency: 1 }, {}, CHAT);
  const rejecting = (call) =>
    call.heard.length > 1 ? call.send(400, { error: { message: 'No results.' } }) : call.reply();

  test('pauses the run after three episodes, and again once it is resumed', async () => {
    bench.model.handle = rejecting;
    const paused = await run(specOf());
    expect([paused.halt.message, (await outcomesOf(paused)).length]).toEqual([
      expect.stringMatching(/rejected alike.*No results/),
      3,
    ]);
    expect((await outcomesOf(await resume(paused.id))).length).toBe(6);
  });

  test('only loses episodes once one has been scored', async () => {
    let begun = 0;
    bench.model.handle = (call) => {
      if (call.heard.length === 1) begun++;
      return begun > 1 ? rejecting(call) : call.reply();
    };
    expect((await run(specOf())).status).toBe('done');
  });
});

describe('a new run', () => {
  const modelIn = async (model) =>
    (await draft({ arms: [{ agent: { kind: 'llm', model } }] })).spec.arms[0].agent.model;

  test.each([
    [{ provider: 'openai' }, 'responses'],
    [{ provider: 'openai', api: 'chat' }, 'chat'],
    [{ provider: 'openai', baseUrl: 'https://proxy.example/v1' }, undefined],
    [{ provider: 'openrouter' }, undefined],
  ])('of %j has the API %s', async (model, api) => {
    expect((await modelIn({ id: 'm', ...model })).api).toBe(api);
  });

  test('is refused an effort that its provider lacks, which a stored spec may still hold', async () => {
    const model = { provider: 'anthropic', id: 'm', reasoningEffort: 'minimal' };
    await expect(modelIn(model)).rejects.toThrow(
      'arms[0].agent.model.reasoningEffort: Anthropic takes low,',
    );
    expect(
      parseSpec({ arms: [{ agent: { kind: 'llm', model } }] }).arms[0].agent.model,
    ).toMatchObject(model);
  });
});

describe('the output cap', () => {
  const needing = (tokens) => (call) => {
    const { max_tokens: cap } = call.body;
    const usage = {
      prompt_tokens: Math.ceil((call.system + call.user).length / 4),
      completion_tokens: cap,
    };
    return cap < tokens ? call.reply('Let me th', { finish: 'length', usage }) : call.reply();
  };

  test('grows until a thinking model has room, and stays so', async () => {
    bench.model.handle = needing(20_000);
    expect(await outcomesOf(await run(bench.model.spec({}, {}, CHAT)))).toEqual(['success']);
    expect(capsSent()).toEqual([4096, 16_384, 32_768]);
    expect(bench.model.calls.at(-1).body.max_tokens).toBe(32_768);
  });

  test('leaves an episode unscored if it is ours, and counts if the user set it', async () => {
    bench.model.handle = needing(Infinity);
    const [ours] = await episodes((await run(bench.model.spec({}, {}, CHAT))).id);
    const [theirs] = await episodes(
      (await run(bench.model.spec({}, {}, { ...CHAT, maxOutputTokens: 100 }))).id,
    );
    expect([ours.outcome.status, theirs.outcome.status]).toEqual(['not-scored', 'failure']);
  });

  const limitedTo = (limit, tokens) => (call) =>
    call.body.max_tokens > limit
      ? call.send(400, { error: { message: `The valid range is [1, ${limit}].` } })
      : needing(tokens)(call);
  const hosted = (spec = {}, model = {}) =>
    run(bench.model.spec(spec, { provider: 'deepseek', ...model }, CHAT));

  test('comes down to what a server takes, whatever its words, and stays so', async () => {
    bench.model.handle = limitedTo(8192, 6000);
    expect(await outcomesOf(await hosted())).toEqual(['success']);
    expect(capsSent()).toEqual([16_384, 8192]);
    expect(bench.model.calls.filter(({ body }) => body.max_tokens > 8192).length).toBe(1);
  });

  test.each([
    [11_000, 'success'],
    [13_000, 'output-cap'],
  ])('is sought between too small and refused: a need of %i ends in %s', async (need, outcome) => {
    bench.model.handle = limitedTo(12_000, need);
    expect(await outcomesOf(await hosted())).toEqual([outcome]);
  });

  test('is not lowered for the run by a rejection that no cap mends', async () => {
    bench.model.handle = (call) =>
      call.number <= 3 ? call.send(400, { error: { message: 'No.' } }) : call.reply();
    const played = await hosted({ episodes: 2, concurrency: 1 });
    expect(await outcomesOf(played)).toEqual(['provider-error', 'success']);
    expect(bench.model.calls.at(-1).body.max_tokens).toBe(16_384);
  });

  test.each([{ budgetUsd: 0.25 }, { budgetTokens: 22_000 }])('shrinks to fit %j', async (caps) => {
    const played = await hosted(caps, { usdPerMillion: { input: 2.5, output: 15 } });
    expect(await outcomesOf(played)).toEqual(['success']);
    expect(Math.min(...capsSent())).toBeLessThan(16_384);
  });

  test('pauses the run when the budget is what cuts a reply', async () => {
    bench.model.handle = needing(16_000);
    const { halt } = await hosted({ budgetTokens: 18_000 });
    expect([halt.cause, bench.model.calls.length]).toEqual(['budget', 1]);
  });
});

describe('the context window', () => {
  const warningsFor = (sc, model = {}) => checkWindows(bench.model.spec({ sc: [sc] }, model), {});

  test("of llama.cpp is held against the run's largest task", async () => {
    bench.model.pages['/props'] = () => ({ default_generation_settings: { n_ctx: 4096 } });
    expect(await warningsFor(5)).toEqual([]);
    expect(await warningsFor(60)).toEqual([expect.stringContaining('window of 4,096 tokens')]);
  });

  test('of Ollama is read once the model is loaded', async () => {
    const models = [];
    bench.model.pages['/api/ps'] = () => ({ models });
    bench.model.pages['/api/generate'] = () => ({
      done: models.push({ name: 'scripted:latest', context_length: 2048 }),
    });
    expect(await warningsFor(60, { provider: 'ollama' })).toEqual([
      expect.stringContaining('window of 2,048 tokens'),
    ]);
  });

  test('raises no warning where the server does not give it', async () => {
    expect(await warningsFor(200)).toEqual([]);
  });
});

test("a chat's forecast has cache reads at its low end, and cache writes at its high end", async () => {
  const usdAt = async (rates) => {
    const model = {
      provider: 'anthropic',
      id: 'm',
      usdPerMillion: { input: 1, output: 0, ...rates },
    };
    const spec = parseSpec({
      sc: [10],
      dd: [2],
      arms: [{ agent: { kind: 'llm', ...CHAT, model } }],
    });
    return (await studyOf(spec)).forecast(spec, {}).estimate([], { usd: 0, tokens: 0 });
  };
  const [plain, cached] = [await usdAt({ cacheWrite: 1 }), await usdAt({ cacheRead: 0.1 })];
  expect(cached.lowUsd).toBeLessThan(plain.lowUsd / 2);
  expect(cached.highUsd).toBeCloseTo(1.25 * plain.highUsd);
});
