/** Both real SDKs against a loopback server. */
import { describe, expect, test } from 'vitest';
import { network, useBench } from '../../../test/lab';
import { connect } from './connect';
import { testConnection } from './connection-test';
import { chargeFor, listPrice } from './prices';
import { modelSpec } from './schema/model';
import { PROVIDER_IDS } from './schema/providers';

const bench = useBench();
const KEY = 'sk-0123456789abcdef';
const REQUEST = { system: 'Be brief.', user: 'Hello.', maxOutputTokens: 30_000 };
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
      anthropic: ['max_tokens', 'system'],
    }[provider] ?? ['max_tokens'];
    expect(Object.keys(sent.body).sort()).toEqual(['messages', 'model', ...extras].sort());
    expect(await testConnection(modelOf(provider), KEY, network)).toMatchObject({
      ok: true,
      models: [{ id: 'scripted' }],
    });
  },
);

describe.each(['openai', 'anthropic'])('the %s SDK', (provider) => {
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
    ['too long a prompt', failing(400, { message: 'Too long.' }), 'rejected'],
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
      (call) =>
        call.reply('<think>Hm', { finish: provider === 'openai' ? 'length' : 'max_tokens' }),
      'capped-empty',
    ],
    [
      'an unknown model, as OpenRouter reports it',
      failing(400, { message: 'x is not a valid model ID' }),
      'not-found',
    ],
    ['an empty reply', (call) => call.reply(' '), 'empty'],
    [
      'a refusal',
      (call) => call.reply('', { finish: provider === 'openai' ? 'content_filter' : 'refusal' }),
      'refusal',
    ],
    [
      'a cap spent on thought',
      (call) => call.reply('', { finish: provider === 'openai' ? 'length' : 'max_tokens' }),
      'capped-empty',
    ],
  ])('recognises %s, in one attempt', async (_, handle, kind) => {
    expect((await attempt(provider, handle)).fault.kind).toBe(kind);
    expect(bench.model.calls).toHaveLength(1);
  });

  test('times out on silence, and cannot say what that cost', async () => {
    expect(await attempt(provider, () => {}, { timeoutSeconds: 0.2 })).toMatchObject({
      fault: { kind: 'transient', message: 'The call timed out.' },
      bill: 'unknown',
    });
  });

  test('clears the key from errors and replies that echo it', async () => {
    expect(
      (await attempt(provider, failing(401, { message: `Bad key ${KEY}` }))).fault.message,
    ).toBe('HTTP 401: Bad key [key]');
    expect((await attempt(provider, (call) => call.reply(KEY))).completion.text).toBe('[key]');
  });

  test('carries a tool call both ways, and the reasoning effort', async () => {
    const toolCall = { name: 'go', arguments: '{"room":"room_1"}' };
    const request = { ...REQUEST, tools: { go: ['room'] } };
    const { completion, sent } = await attempt(provider, (call) => call.reply({ toolCall }), {
      request,
      reasoningEffort: 'low',
    });
    expect(completion.toolCall).toEqual(toolCall);
    expect(JSON.stringify(sent.body.tools)).toContain('"required":["room"]');
    expect(sent.body.reasoning_effort ?? sent.body.output_config.effort).toBe('low');
  });

  test('sends no key when it has none', async () => {
    const { sent } = await attempt(provider, (call) => call.reply('Hi.'), { key: '' });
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
    const request = { ...REQUEST, user: 'x'.repeat(characters) };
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
