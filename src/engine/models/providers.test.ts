/** Both real SDKs against a loopback server. */
import { describe, expect, test } from 'vitest';
import { network, useBench } from '../../../test/lab';
import { THINKER } from '../../../test/protocols/shared';
import { toolOf } from '../core/schema/conversation';
import { requestOf } from '../core/schema/messages';
import { connect } from './connect';
import { testConnection } from './connection-test';
import { chargeFor, listPrice } from './prices';
import { modelSpec } from './schema/model';
import { PROVIDER_IDS } from './schema/providers';

const bench = useBench();
const KEY = 'sk-0123456789abcdef';
const REQUEST = requestOf({ system: 'Be brief.', user: 'Hello.', maxOutputTokens: 30_000 });
const modelOf = (provider, fields = {}) =>
  modelSpec.parse({ ...bench.model.model, provider, ...fields });

async function attempt(provider, handle, { request = REQUEST, key = KEY, ...fields } = {}) {
  bench.model.handle = handle;
  const model = modelOf(provider, fields);
  const result = await (
    await connect(model, key, network)
  ).complete(model, request, new AbortController().signal);
  return { ...result, ...chargeFor(result.bill, model), sent: bench.model.calls.at(-1) };
}

test.each(PROVIDER_IDS)(
  '%s answers, lists models, and is sent no telemetry or unasked option',
  async (provider) => {
    const { completion, sent } = await attempt(provider, (call) => call.reply('Hi.'));
    expect(completion).toMatchObject({ text: 'Hi.', capped: false, model: 'scripted' });
    expect(sent.headers.authorization).toBe(`Bearer ${KEY}`);
    expect(Object.keys(sent.headers).join()).not.toContain('stainless');
    const extras = {
      openai: ['max_completion_tokens', 'store'],
      azure: ['max_completion_tokens', 'store'],
      anthropic: ['max_tokens', 'system'],
    }[provider] ?? ['max_tokens'];
    expect(Object.keys(sent.body).sort()).toEqual(['messages', 'model', ...extras].sort());
    expect(await testConnection(modelOf(provider), KEY, network)).toMatchObject({
      ok: true,
      models: [{ id: 'scripted' }],
    });
  },
);

describe.each([
  ['Chat Completions', 'openai', {}],
  ['Responses', 'openai', { api: 'responses' }],
  ['Messages', 'anthropic', {}],
])('the %s API', (_, provider, api) => {
  const ask = (handle, fields = {}) => attempt(provider, handle, { ...api, ...fields });
  const stall = ({ response }) =>
    response.writeHead(200, { 'content-type': 'application/json' }).write('{"a":');
  const failing = (status, error) => (call) => call.send(status, { error });

  test.each([
    ['a bad key', failing(401, { message: 'No.' }), 'key'],
    [
      'a bad key, as Gemini reports it',
      (call) => call.send(400, [{ error: { message: 'API key not valid' } }]),
      'key',
    ],
    ['an empty balance', failing(402, { message: 'Pay.' }), 'billing'],
    ['a spent quota', failing(429, { type: 'insufficient_quota' }), 'billing'],
    ['a spend cap', failing(429, { errorCode: 'enforced_spend_limit_reached' }), 'billing'],
    [
      'a cap set by the user',
      failing(400, { message: 'You have reached your API usage limits.' }),
      'billing',
    ],
    [
      'a daily quota, as Gemini reports it',
      (call) => call.send(429, [{ error: { message: 'Quota exceeded: GenerateRequestsPerDay' } }]),
      'billing',
    ],
    ['a spending cap', failing(429, { message: 'It exceeded its spending cap.' }), 'billing'],
    ['spent credit', failing(429, { message: 'Your prepayment credits are depleted.' }), 'billing'],
    ["a key's own limit", failing(403, { message: 'Key limit exceeded' }), 'billing'],
    [
      'a full in-flight budget',
      failing(402, { limit_source: 'openrouter_in_flight_budget' }),
      'rate-limit',
    ],
    [
      'a rate limit',
      failing(429, { message: 'Check your quota and billing details.' }),
      'rate-limit',
    ],
    ['an overload', failing(529, { type: 'overloaded_error' }), 'transient'],
    ['an unknown model', failing(404, { message: 'Who?' }), 'not-found'],
    ['an unexplained rejection', failing(400, { message: 'Too long.' }), 'rejected'],
    [
      'a full window, by code',
      failing(400, { code: 'context_length_exceeded', message: 'No.' }),
      'window-full',
    ],
    ['a full window, in a 200', failing(200, { code: 'context_length_exceeded' }), 'window-full'],
    [
      'a full window, by message',
      failing(400, { message: 'prompt is too long: 9 tokens > 8 maximum' }),
      'window-full',
    ],
    ['an error in a 200', failing(200, { code: 429, message: 'busy' }), 'rate-limit'],
    [
      'HTML in a 200',
      (call) => call.send(200, '<html>', { 'content-type': 'text/html' }),
      'transient',
    ],
    ['blanks in a 200', (call) => call.send(200, '  \n'), 'transient'],
    ['a stalled body', stall, 'transient'],
    ['a dropped connection', ({ response }) => response.destroy(), 'unreachable'],
    ['a redirect', (call) => call.send(307, '', { location: '/v1/models' }), 'unreachable'],
    [
      'a reply that was broken off',
      (call) => call.reply('{"a":{}', { finish: 'who_knows' }),
      'transient',
    ],
    [
      'thought and nothing else',
      (call) => call.reply('<think>Hm', { finish: 'length' }),
      'capped-empty',
    ],
    [
      'an unknown model, as OpenRouter reports it',
      failing(400, { message: 'x is not a valid model ID' }),
      'not-found',
    ],
    ['an empty reply', (call) => call.reply(' '), 'empty'],
    ['a refusal', (call) => call.reply('', { finish: 'content_filter' }), 'refusal'],
    ['a cap spent on thought', (call) => call.reply('', { finish: 'length' }), 'capped-empty'],
  ])('recognises %s, in one attempt', async (_, handle, kind) => {
    expect((await ask(handle)).fault.kind).toBe(kind);
    expect(bench.model.calls).toHaveLength(1);
  });

  test('times out on silence, and cannot say what that cost', async () => {
    expect(await ask(() => {}, { timeoutSeconds: 0.2 })).toMatchObject({
      fault: { kind: 'transient', message: 'The call timed out.' },
      bill: 'unknown',
    });
  });

  test('clears the key from errors and replies that echo it', async () => {
    expect((await ask(failing(401, { message: `Bad key ${KEY}` }))).fault.message).toBe(
      'HTTP 401: Bad key [key]',
    );
    expect((await ask((call) => call.reply(KEY))).completion.text).toBe('[key]');
  });

  test('carries a tool call both ways, and the reasoning effort', async () => {
    const toolCall = { name: 'go', arguments: '{"room":"room_1"}' };
    const request = { ...REQUEST, tools: [toolOf('go', 'Walk.', ['room'])] };
    const { completion, sent } = await ask((call) => call.reply({ toolCall }), {
      request,
      reasoningEffort: 'low',
    });
    expect(completion.calls).toEqual([{ id: 'call_1_0', ...toolCall }]);
    expect(JSON.stringify(sent.body.tools)).toContain('"required":["room"]');
    const { reasoning_effort, reasoning, output_config } = sent.body;
    expect(reasoning_effort ?? (reasoning ?? output_config).effort).toBe('low');
  });

  test('sends no key when it has none', async () => {
    const { sent } = await ask((call) => call.reply('Hi.'), { key: '' });
    expect(sent.headers.authorization ?? sent.headers['x-api-key']).toBeUndefined();
  });
});

describe('usage and prices', () => {
  const billed = (provider, usage, fields) =>
    attempt(provider, (call) => call.reply('Hi.', { usage }), fields);

  test.each([
    [
      'openai',
      { prompt_tokens: 1000, completion_tokens: 0, prompt_tokens_details: { cached_tokens: 800 } },
    ],
    ['deepseek', { prompt_tokens: 1000, completion_tokens: 0, prompt_cache_hit_tokens: 800 }],
    [
      'anthropic',
      {
        input_tokens: 200,
        output_tokens: 0,
        cache_read_input_tokens: 800,
        cache_creation_input_tokens: null,
      },
    ],
  ])('fault 1, cached tokens count once with %s', async (provider, usage) => {
    const { amount } = await billed(provider, usage, {
      usdPerMillion: { input: 1, output: 1, cacheRead: 0.1 },
    });
    expect(amount).toEqual({ tokens: 1000, usd: expect.closeTo(0.00028, 10) });
  });

  test('fault 2, thinking tokens that the output count misses are counted', async () => {
    const { bill } = await billed('gemini', {
      prompt_tokens: 10,
      completion_tokens: 5,
      total_tokens: 315,
    });
    expect(bill.usage.output).toBe(305);
  });

  test('fault 4, a listed price is per token', async () => {
    bench.model.models = [{ id: 'm', pricing: { prompt: '0.000002', completion: '0' } }];
    const [{ price }] = (await testConnection(modelOf('openrouter'), KEY, network)).models;
    const { costUsd } = await billed(
      'openrouter',
      { prompt_tokens: 500_000, completion_tokens: 0 },
      { usdPerMillion: price },
    );
    expect(costUsd).toBe(1);
  });

  test('OpenRouter is pinned to its hosts, and says who served the call and at what cost', async () => {
    const usage = {
      prompt_tokens: 9,
      completion_tokens: 1,
      cost: 0.25,
      is_byok: true,
      cost_details: { upstream_inference_cost: 0.5 },
    };
    const { sent, completion, costUsd } = await attempt(
      'openrouter',
      (call) => call.reply('Hi.', { usage, provider: 'HostA' }),
      { hosts: ['host-a'] },
    );
    expect(sent.body.provider).toEqual({
      order: ['host-a'],
      allow_fallbacks: false,
      require_parameters: true,
    });
    expect([completion.host, costUsd]).toEqual(['HostA', 0.75]);
  });

  test.each([{}, { prompt_tokens: 0, completion_tokens: 0 }, { prompt_tokens: 9 }])(
    'a usage of %o is an unknown cost, not none',
    async (usage) => {
      expect(await billed('openai', usage)).toMatchObject({ amount: 'unknown', costUsd: null });
    },
  );

  test('list prices exist for known models only', async () => {
    expect(
      (await listPrice({ provider: 'anthropic', id: 'claude-haiku-5-5' })).output,
    ).toBeGreaterThan(0);
    expect(await listPrice({ provider: 'openai', id: 'no-such-model' })).toBeNull();
    expect(await listPrice({ provider: 'openai-compatible', id: 'gpt-4o' })).toBeNull();
  });
});

test.each([
  [40_000, 2048, 'shortened'],
  [21_000, 4096, 'shortened'],
  [40_000, 3000, 'shortened'],
  [12_000, 4096, undefined],
  [40_000, 10_000, undefined],
])(
  'fault 13, a prompt of %i characters counted as %i tokens is: %s',
  async (characters, tokens, kind) => {
    const request = { ...REQUEST, messages: [{ role: 'user', text: 'x'.repeat(characters) }] };
    const usage = { prompt_tokens: tokens, completion_tokens: 1 };
    expect(
      (await attempt('ollama', (call) => call.reply('Hi.', { usage }), { request })).fault?.kind,
    ).toBe(kind);
  },
);

test('a full context window is told apart from a hit output cap', async () => {
  const ended = (prompt_tokens) =>
    attempt('ollama', (call) =>
      call.reply('{', { finish: 'length', usage: { prompt_tokens, completion_tokens: 5 } }),
    );
  expect((await ended(2043)).fault.kind).toBe('shortened');
  expect((await ended(700)).completion.capped).toBe(true);
});

test('temperature and structured output are sent when asked for', async () => {
  const request = { ...REQUEST, replySchema: { type: 'object' } };
  const { sent } = await attempt('openai-compatible', (call) => call.reply('{}'), {
    request,
    temperature: 0,
  });
  expect(sent.body).toMatchObject({
    temperature: 0,
    response_format: { json_schema: { schema: { type: 'object' } } },
  });
});

test.each([
  ['ollama', ({ response }) => response.destroy(), 'OLLAMA_ORIGINS'],
  [
    'anthropic',
    (call) => call.send(401, { error: { message: 'CORS requests are not allowed' } }),
    'The key may be fine',
  ],
  ['openai', (call) => call.send(404, { error: { message: 'Who?' } }), 'Check the model id'],
])('a failed connection test of %s says what to do', async (provider, handle, advice) => {
  bench.model.handle = handle;
  expect(await testConnection(modelOf(provider), KEY, network)).toMatchObject({
    ok: false,
    message: expect.stringContaining(advice),
  });
});

describe("vendors' own ways", () => {
  const hi = (call) => call.reply('Hi.');

  test.each(['', '/', '/openai', '/openai/v1/'])(
    'Azure is reached from the address "…%s"',
    async (path) => {
      const fields = { baseUrl: bench.model.origin + path, id: THINKER };
      expect((await attempt('azure', hi, fields)).sent.path).toBe('/openai/v1/chat/completions');
    },
  );

  test('Anthropic is sent the workspace, and its lack is not blamed on the key', async () => {
    const { sent } = await attempt('anthropic', hi, { workspace: 'wrkspc_1' });
    expect(sent.headers['anthropic-workspace-id']).toBe('wrkspc_1');
    bench.model.handle = (call) =>
      call.send(400, { error: { message: 'The anthropic-workspace-id header is required.' } });
    expect((await testConnection(modelOf('anthropic'), KEY, network)).message).toContain(
      'The key may be fine',
    );
    expect(bench.model.calls.at(-1).headers).not.toHaveProperty('anthropic-workspace-id');
  });

  test('Anthropic caches the system prompt of every call, and the whole of a chat', async () => {
    const single = (await attempt('anthropic', hi)).sent.body;
    const request = { ...REQUEST, chat: { detached: 0 } };
    const chat = (await attempt('anthropic', hi, { request })).sent.body;
    const cached = { type: 'ephemeral' };
    expect([single.system[0].cache_control, single.cache_control, chat.cache_control]).toEqual([
      cached,
      undefined,
      cached,
    ]);
  });

  test('Responses counts reads from the cache and writes to it once each, and a write costs a quarter more', async () => {
    const usage = {
      input_tokens: 1000,
      output_tokens: 0,
      input_tokens_details: { cached_tokens: 600, cache_write_tokens: 400 },
    };
    const { amount } = await attempt('openai', (call) => call.reply('Hi.', { usage }), {
      api: 'responses',
      usdPerMillion: { input: 1, output: 1, cacheRead: 0.1 },
    });
    expect(amount).toEqual({ tokens: 1000, usd: expect.closeTo(0.00056, 10) });
  });

  test("DeepSeek's thinking has its own switch, and its price is the same whenever it is looked up", async () => {
    const { sent } = await attempt('deepseek', hi, { reasoningEffort: 'none' });
    expect([sent.body.thinking, sent.body.reasoning_effort]).toEqual([
      { type: 'disabled' },
      undefined,
    ]);
    const priceAt = (hour) =>
      listPrice(
        { provider: 'deepseek', id: 'deepseek-flash' },
        new Date(Date.UTC(2026, 11, 22, hour)),
      );
    const [first, ...others] = await Promise.all([2, 8, 14, 20].map(priceAt));
    expect(first.output).toBeGreaterThan(0);
    expect(others).toEqual([first, first, first]);
  });

  test("Gemini's filter is a refusal, and it is sent no open object in a schema", async () => {
    const filtered = (call) => call.reply('', { finish: 'content_filter: PROHIBITED_CONTENT' });
    const replySchema = { type: 'object', properties: { state: { type: 'object' } } };
    const { fault, sent } = await attempt('gemini', filtered, {
      request: { ...REQUEST, replySchema },
    });
    expect([fault.kind, sent.body.response_format]).toEqual(['refusal', { type: 'json_object' }]);
  });

  test("OpenRouter's error keeps its host's own words", async () => {
    const error = { message: 'Provider returned error', metadata: { raw: 'No tools here.' } };
    const { fault } = await attempt('openrouter', (call) => call.send(400, { error }));
    expect(fault.message).toBe('HTTP 400: Provider returned error (No tools here.)');
  });

  test('arguments that come as an object are kept', async () => {
    const toolCall = { name: 'go', arguments: { room: 'room_1' } };
    const { completion } = await attempt('openai-compatible', (call) => call.reply({ toolCall }));
    expect(completion.calls[0].arguments).toBe('{"room":"room_1"}');
  });
});
