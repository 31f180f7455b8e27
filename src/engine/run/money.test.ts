import { csvParse } from 'd3';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { exportText, importContent, network, resume, run, useBench } from '../../../test/lab';
import { EpisodeStore } from '../../store/episodes';
import { estimate, projection, report } from '../../workers/query/queries';
import { draftBranch, draftConfirmation } from '../../workers/query/runs';
import { testConnection } from '../models/connection-test';

const bench = useBench();

test('spend never passes the cap, over random prices, caps, concurrency and faults', async () => {
  const { model } = bench;
  const rate = fc.integer({ min: 1, max: 3000 }).map((cents) => cents / 100);
  const faults = fc.array(fc.constantFrom('ok', 'ok', 'ok', 'empty', 'lost', 'gateway'), {
    minLength: 7,
    maxLength: 7,
  });
  let stoppedAtCap = 0;
  await fc.assert(
    fc.asyncProperty(
      rate,
      rate,
      fc.integer({ min: 0, max: 40 }),
      fc.integer({ min: 1, max: 8 }),
      faults,
      async (input, output, calls, concurrency, pattern) => {
        model.calls.length = 0;
        // This server bills the most that it honestly could: a token a byte, and the whole output cap.
        model.handle = (call) => {
          const usage = {
            prompt_tokens: Buffer.byteLength(call.system + call.user),
            completion_tokens: call.body.max_tokens,
          };
          const fault = pattern[model.calls.length % pattern.length];
          call.usage = usage;
          if (fault === 'lost') call.response.destroy();
          else if (fault === 'gateway') call.send(502, 'Bad gateway');
          else call.reply(fault === 'empty' ? '' : undefined, { usage });
        };
        const budgetUsd = (calls * (3000 * input + 4096 * output)) / 1e6;
        const { id, halt } = await run(
          model.spec({ episodes: 6, concurrency, budgetUsd }, { usdPerMillion: { input, output } }),
        );
        if (halt?.cause === 'budget') stoppedAtCap++;
        await resume(id);
        expect(model.billed({ input, output })).toBeLessThanOrEqual(budgetUsd);
      },
    ),
    { numRuns: 25 },
  );
  expect(stoppedAtCap).toBeGreaterThan(15);
});

test('at the cap the run pauses, and raising it continues without paying twice', async () => {
  const { model } = bench;
  await run(model.spec({ episodes: 4 }));
  const needed = model.calls.splice(0).length;

  const { id, status, halt } = await run(model.spec({ episodes: 4, budgetUsd: 0.03 }));
  expect([status, halt.cause]).toEqual(['paused', 'budget']);
  expect((await report(id)).notScoredBy.budget).toBeGreaterThan(0);

  expect((await resume(id, { budgetUsd: 1 })).status).toBe('done');
  expect(model.calls).toHaveLength(needed);
  expect(await report(id)).toMatchObject({
    scored: 4,
    notScored: 0,
    spentUsd: expect.closeTo(model.billed(), 9),
  });
});

test('a reservation orphaned by a crash counts against the cap', async () => {
  const { id, shelf, ledger } = await run(bench.model.spec({ budgetUsd: 0 }));
  const held = { usd: 0.995, tokens: 0 };
  await new EpisodeStore(shelf).account([], { ledger: { ...ledger, held }, activeMs: 0 });
  expect((await resume(id, { budgetUsd: 1 })).halt.cause).toBe('budget');
  expect(bench.model.calls).toHaveLength(0);
});

test('fault 3, a placeholder price is unknown, and the budget guard stays in force', async () => {
  const { model } = bench;
  model.models = [{ id: 'scripted', pricing: { prompt: '-1', completion: '-1' } }];
  const { models } = await testConnection(
    { provider: 'openrouter', baseUrl: model.model.baseUrl },
    '',
    network,
  );
  expect(models).toEqual([{ id: 'scripted', price: null }]);

  const unpriced = { provider: 'openrouter', usdPerMillion: undefined };
  await expect(run(model.spec({ budgetUsd: 1 }, unpriced))).rejects.toThrow('Price unknown');
  const { id, halt } = await run(
    model.spec({ episodes: 5, budgetUsd: 1, budgetTokens: 20_000 }, unpriced),
  );
  const { spentUsd, spentTokens } = await report(id);
  expect([halt.cause, spentUsd]).toEqual(['budget', null]);
  expect(spentTokens).toBeGreaterThan(0);
  expect(spentTokens).toBeLessThanOrEqual(20_000);
});

test('fault 5, spend carries over a resume', async () => {
  const { model } = bench;
  let runner;
  // Three calls make a one-step episode, of 100 tokens.
  model.handle = async (call) => {
    if (model.calls.length === 9) await runner.stop({ cause: 'user', message: '' });
    call.reply(undefined, {
      usage: {
        prompt_tokens: model.calls.length % 3 === 0 ? 30 : 25,
        completion_tokens: model.calls.length % 3 === 0 ? 10 : 5,
      },
    });
  };
  const { id } = await run(model.spec({ episodes: 4, maxSteps: 1, concurrency: 1 }), {
    onRunner: (made) => (runner = made),
  });
  expect(await report(id)).toMatchObject({ scored: 3, spentTokens: 300 });

  const nextCall = (await resume(id, { budgetTokens: 0 })).halt;
  expect(nextCall.cause).toBe('budget');
  const { ledger } = await resume(id, { budgetTokens: 100_000 });
  expect([ledger.spent.tokens, (await report(id)).spentTokens]).toEqual([400, 400]);
});

test('the estimate brackets the bill, and narrows as the run goes', async () => {
  const { model } = bench;
  const spec = model.spec({ sc: [5, 10], episodes: 6, budgetUsd: 0.13 });
  const before = await estimate(spec);
  const { id, status } = await run(spec);
  const midway = await projection(id);
  await resume(id, { budgetUsd: 10 });

  expect(status).toBe('paused');
  expect(before.lowUsd).toBeLessThan(model.billed());
  expect(before.highUsd).toBeGreaterThan(model.billed());
  expect(midway.highUsd - midway.lowUsd).toBeLessThan((before.highUsd - before.lowUsd) / 2);
  expect(await projection(id)).toMatchObject({
    lowUsd: expect.closeTo(model.billed(), 9),
    highUsd: expect.closeTo(model.billed(), 9),
  });
});

test('an unknown price gives an estimate in tokens, and a simulation costs nothing', async () => {
  const unpriced = await estimate(bench.model.spec({}, { usdPerMillion: undefined }));
  expect([unpriced.lowUsd, unpriced.highUsd, unpriced.tokens.low > 0]).toEqual([null, null, true]);
  expect(await estimate({})).toMatchObject({ episodes: 160, lowUsd: 0, highUsd: 0 });
});

test.each([500, 502, 503, 408])(
  'calls that are billed and then answered %i stay within the cap',
  async (status) => {
    const { model } = bench;
    model.handle = (call) => {
      call.usage = { prompt_tokens: 1000, completion_tokens: call.body.max_tokens };
      call.send(status, { error: { message: 'Upstream broke.' } });
    };
    const { id, halt } = await run(model.spec({ episodes: 8, budgetUsd: 0.1 }));
    await resume(id, { retry: 'all' });
    expect(halt.message).toMatch(/\$0\.0\d+ is set aside for calls whose cost was never reported/);
    expect(model.billed()).toBeGreaterThan(0.05);
    expect(model.billed()).toBeLessThanOrEqual(0.1);
  },
);

test.each([
  ['a rate limit', { error: { code: 429, message: 'busy' } }, false],
  ['an overload', { error: { type: 'overloaded_error' } }, false],
  ['a rate limit of the host', { choices: [{ error: { code: 429 } }] }, false],
  [
    'a rate limit after some output',
    { choices: [{ error: { code: 429 }, message: { content: '{' } }] },
    true,
  ],
  ['a server error', { error: { code: 502 } }, true],
])(
  '%s inside a 200 holds its worst case only if the model may have run',
  async (_, body, holds) => {
    const { model } = bench;
    model.handle = (call) => (model.calls.length < 4 ? call.send(200, body) : call.reply());
    const { status, ledger } = await run(model.spec());
    expect([status, ledger.held.usd > 0]).toEqual(['done', holds]);
  },
);

test.each([
  ['budgetUsd', 0.5, 'usd'],
  ['budgetTokens', 250_000, 'tokens'],
])(
  'a server that bills past the worst case is remembered over resumes, under %s',
  async (cap, limit, unit) => {
    const { model } = bench;
    model.handle = (call) =>
      call.reply(undefined, { usage: { prompt_tokens: 1000, completion_tokens: 70_000 } });
    const { id } = await run(model.spec({ episodes: 3, concurrency: 1, [cap]: limit }));
    await resume(id);
    const { ledger, halt } = await resume(id);
    expect([halt.cause, model.calls.length]).toEqual(['budget', 3]);
    expect(ledger.spent[unit]).toBeLessThanOrEqual(limit);
  },
);

test('tokens that a server never reported are unknown, and not zero', async () => {
  const { model } = bench;
  model.handle = (call) => call.reply(undefined, { usage: {} });
  const { id, ledger } = await run(model.spec());
  const unknown = { input_tokens: '', output_tokens: '', cost_usd: '' };
  expect(await report(id)).toMatchObject({ scored: 1, spentUsd: null, spentTokens: null });
  expect(ledger.held.usd).toBeGreaterThan(0);
  expect(csvParse(await exportText(id, 'steps-csv'))[0]).toMatchObject(unknown);
  expect(csvParse(await exportText(id, 'csv'))[0]).toMatchObject(unknown);

  // Earlier releases stored zeros.
  const earlier = (await exportText(id)).replace(/(putTokens":)null/g, '$10');
  for (const file of [earlier, await exportText(id, 'csv'), await exportText(id, 'paper-steps')])
    expect((await importContent(file)).problems).toEqual([]);
  expect(csvParse(await exportText(`${id}-2`, 'csv'))[0]).toMatchObject(unknown);
});

test('the totals are unknown when only one arm has its usage reported', async () => {
  const { model } = bench;
  model.handle = (call) => call.reply(undefined, call.body.model === 'silent' ? { usage: {} } : {});
  const arms = ['scripted', 'silent'].map((id) => ({
    name: id,
    agent: { kind: 'llm', model: { ...model.model, id } },
  }));
  const { id, ledger } = await run(model.spec({ arms }));
  expect(ledger.spent.usd).toBeGreaterThan(0);
  expect(await report(id)).toMatchObject({ scored: 2, spentUsd: null, spentTokens: null });
});

test('a branch and a confirmation inherit a cap that is left out, and not one that is cleared', async () => {
  const caps = { budgetUsd: 3, budgetTokens: 500 };
  const { id } = await run({
    sc: [5],
    dd: [1],
    episodes: 40,
    arms: [{ agent: { kind: 'oracle' } }],
    ...caps,
  });
  for (const draftOf of [
    draftConfirmation,
    (parent, given) => draftBranch(parent, { episode: 0, step: 0, ...given }),
  ]) {
    expect((await draftOf(id, {})).spec).toMatchObject(caps);
    const { spec } = await draftOf(id, { budgetUsd: null, budgetTokens: 9 });
    expect([spec.budgetUsd, spec.budgetTokens]).toEqual([undefined, 9]);
  }
});
