/** Whole conversations over each protocol, against servers that refuse what the real ones refuse. */
import { describe, expect, test } from 'vitest';
import { exportText, importContent, network, resume, run, useBench, wipe } from '../../../test/lab';
import { scriptedReply } from '../../../test/model-server';
import { THINKER } from '../../../test/protocols/shared';
import { episode, episodes, report, verify } from '../../workers/query/queries';
import { add, draftBranch } from '../../workers/query/runs';
import { requestIn } from '../core/schema/chats';
import { toolOf } from '../core/schema/conversation';
import { connect } from '../models/connect';
import { testConnection } from '../models/connection-test';
import { modelSpec } from '../models/schema/model';

const bench = useBench();
const NOOP = { name: 'noop', arguments: '{}' };

describe.each([
  ['Chat Completions', { provider: 'deepseek' }],
  ['Responses', { provider: 'openai', api: 'responses' }],
  ['Responses at Azure', { provider: 'azure', api: 'responses' }],
  ['Messages', { provider: 'anthropic' }],
])('a chat over %s', (_, protocol) => {
  const fields = { ...protocol, id: THINKER };
  const specOf = (agent = {}, spec = {}) =>
    bench.model.spec({ sc: [10], dd: [2], ...spec }, fields, { loop: 'chat', ...agent });
  const modelOf = (more = {}) => modelSpec.parse({ ...bench.model.model, ...fields, ...more });
  const outcomesOf = async ({ id }) => (await episodes(id)).map(({ outcome }) => outcome.status);

  test.each([
    {},
    { history: 'drop', historyTokens: 1500 },
    { history: 'summarise', historyTokens: 1500 },
  ])('is won with its reasoning sent back, and verifies: %j', async (history) => {
    const played = await run(specOf(history));
    expect(bench.model.refusals).toEqual([]);
    const [summary] = await episodes(played.id);
    expect([summary.outcome.status, summary.wasCompacted]).toEqual([
      'success',
      history.history && true,
    ]);
    expect(JSON.stringify(bench.model.calls[1].body)).toContain('secret 1');
    expect((await verify(played.id)).mismatches).toBe(0);
  });

  test('wins a workflow, whose reads are known only from the tools', async () => {
    const played = await run(specOf({}, { workflow: 'support-refunds' }));
    expect([await outcomesOf(played), bench.model.refusals]).toEqual([['success'], []]);
  });

  test('answers each of several calls in order, and goes on after a turn without one', async () => {
    const turns = [
      { text: 'First I wait.', calls: [NOOP, { name: 'fly', arguments: '{}' }, NOOP] },
      'Shall I go on?',
    ];
    bench.model.handle = (call) => call.reply(turns.shift());
    expect(await outcomesOf(await run(specOf()))).toEqual(['success']);
    expect(bench.model.refusals).toEqual([]);
    expect(bench.model.calls[2].heard.slice(1).map(({ text }) => text.split('\n')[0])).toEqual([
      'noop() worked.',
      expect.stringMatching(/^This call was not run/),
      'noop() worked.',
      expect.stringMatching(/^You called no tool/),
    ]);
  });

  test.each(['', 'call_0'])('is held with a server whose every call id is %j', async (id) => {
    bench.model.handle = (call) => call.reply({ calls: [{ ...scriptedReply(call).toolCall, id }] });
    expect([await outcomesOf(await run(specOf())), bench.model.refusals]).toEqual([
      ['success'],
      [],
    ]);
  });

  test('answers an empty turn with a reminder, and does not send it back', async () => {
    bench.model.handle = (call) => call.reply(call.number === 2 ? '' : undefined);
    expect(await outcomesOf(await run(specOf()))).toEqual(['success']);
    const [before, after] = bench.model.calls
      .slice(1)
      .map(({ body }) => body.input ?? body.messages);
    expect(after.slice(before.length)).toEqual([
      { role: 'user', content: expect.stringMatching(/^You called no tool/) },
    ]);
  });

  test('never rewrites a message, and every request can be had again from an export', async () => {
    const { id } = await run(specOf());
    const sent = bench.model.calls.map(({ body }) => body);
    const turns = sent.map((body) => body.input ?? body.messages);
    turns
      .slice(1)
      .forEach((later, index) => expect(later.slice(0, turns[index].length)).toEqual(turns[index]));

    const file = await exportText(id);
    await wipe();
    const [imported] = (await importContent(file)).imported;
    const { events } = await episode(imported.id, 0);
    const provider = await connect(modelOf(), '', network);
    for (const call of events.filter(({ type }) => type === 'call')) {
      const request = { ...requestIn(events, call), maxOutputTokens: call.reply.outputCap };
      await provider.complete(modelOf(), request, new AbortController().signal);
    }
    expect(bench.model.calls.slice(sent.length).map(({ body }) => body)).toEqual(sent);
  });

  test('outlasts faults and a pause, and pays for no reply twice', async () => {
    const faults = {
      2: (call) => call.send(429, { error: { message: 'Slow down.' } }),
      3: (call) => call.send(200, '<html>'),
      5: (call) => call.send(402, { error: { message: 'Pay.' } }),
    };
    bench.model.handle = (call) => (faults[call.number] ?? (() => call.reply()))(call);
    const paused = await run(specOf());
    expect(paused.halt.cause).toBe('billing');
    expect(await outcomesOf(await resume(paused.id))).toEqual(['success']);
    const [{ calls }] = await episodes(paused.id);
    expect([bench.model.calls.length, bench.model.refusals]).toEqual([calls.total + 3, []]);
  });

  test('passes a connection test that calls a tool and answers it', async () => {
    const tested = await testConnection(modelOf({ reasoningEffort: 'low' }), '', network, {
      loop: 'chat',
    });
    expect(tested).toMatchObject({
      ok: true,
      message: expect.stringContaining('with a tool call'),
    });
    expect(JSON.stringify(bench.model.calls[1].body)).toMatch(/secret 1.*"low"/);
  });

  test('is refused by the server without its reasoning, or with an id twice', async () => {
    const provider = await connect(modelOf(), '', network);
    const send = (...messages) =>
      provider.complete(
        modelOf(),
        {
          system: 'Be brief.',
          tools: [toolOf('noop', '', [])],
          messages: [{ role: 'user', text: 'Wait.' }, ...messages],
          maxOutputTokens: 100,
          chat: { detached: 0 },
        },
        new AbortController().signal,
      );
    bench.model.handle = (call) => call.reply({ toolCall: NOOP });
    const { opaque, calls } = (await send()).completion;
    const said = { role: 'assistant', text: '', opaque };
    const call = {
      role: 'call',
      id: calls[0].id,
      tool: 'noop',
      args: {},
      result: 'Done.',
      failed: false,
      parallel: true,
    };
    const kinds = [];
    for (const turn of [
      [said, call],
      [{ ...said, opaque: undefined }, call],
      [said, call, { ...call, id: '' }],
    ])
      kinds.push((await send(...turn)).fault?.kind);
    expect(kinds).toEqual([undefined, 'rejected', 'rejected']);
  });
});

test('reasoning that a template strips is not taken for a shortened prompt', async () => {
  const text = `<think>${'Let me see. '.repeat(1000)}</think>`;
  bench.model.handle = (call) => call.reply({ text, ...scriptedReply(call) });
  const { id } = await run(bench.model.spec({ sc: [10], dd: [2] }, {}, { loop: 'chat' }));
  expect((await episodes(id))[0].outcome).toEqual({ status: 'success' });
});

test("an empty turn with an unknown ending is the provider's fault", async () => {
  bench.model.handle = (call) => call.reply('', { finish: 'malformed_function_call' });
  const { id } = await run(bench.model.spec({}, {}, { loop: 'chat' }));
  expect((await episodes(id))[0].outcome.cause).toBe('empty-reply');
});

test('a slice that answers in prose picks nothing, and its extra calls are counted', async () => {
  let idle = 0;
  bench.model.handle = (call) => {
    const { toolCall } = scriptedReply(call);
    if (toolCall.name !== 'noop') return call.reply({ calls: [toolCall, NOOP] });
    idle++;
    return call.reply('Nothing here fits.');
  };
  const spec = bench.model.spec(
    { workflow: 'support-refunds', sc: [20], dd: [2] },
    {},
    { loop: 'chat' },
  );
  const { id } = await run({
    ...spec,
    arms: [{ ...spec.arms[0], remedy: { kind: 'slicing', safeLoad: 8 } }],
  });
  expect(idle).toBeGreaterThan(0);
  expect((await report(id)).arms[0].harness.factors).toContainEqual({
    name: 'unplayed-calls',
    failures: 0,
    successes: 1,
  });
});

test('a branch is told all that the chat had seen, and has no belief to correct', async () => {
  const { id } = await run(bench.model.spec({ sc: [10], dd: [2] }, {}, { loop: 'chat' }));
  const { calls } = bench.model;
  const [before, step] = [calls.length, calls.length - 1];
  const branch = await draftBranch(id, { episode: 0, step });
  await add(branch);
  await resume(branch.id);
  expect(step).toBeGreaterThan(1);
  for (const { text } of calls[step].heard) expect(calls[before].user).toContain(text);
  expect((await episodes(branch.id))[0].outcome.status).toBe('success');
  await expect(draftBranch(id, { episode: 0, step, correctBelief: true })).rejects.toThrow(
    'holds no belief',
  );
});

test('a kept history that overflows is named by the harness check and the comparison', async () => {
  bench.model.handle = (call) =>
    call.heard.length > 8
      ? call.send(400, { error: { message: 'The prompt is too long.' } })
      : call.reply(call.user.includes('room_6') ? { toolCall: NOOP } : undefined);
  const { model } = bench.model;
  const arms = [{ history: 'keep' }, { history: 'drop', historyTokens: 1000 }].map((own) => ({
    name: own.history,
    agent: { kind: 'llm', loop: 'chat', model, ...own },
  }));
  const { id } = await run({
    sc: [5, 30],
    dd: [1],
    episodes: 1,
    maxSteps: 12,
    arms,
  });
  const {
    arms: [keep, drop],
    comparisons,
  } = await report(id);
  expect([keep.successes, keep.n, drop.n]).toEqual([1, 1, 2]);
  expect(keep.harness).toMatchObject({
    suspect: true,
    finding: expect.stringContaining('1 growing chat'),
  });
  expect(drop.harness.finding).not.toContain('overflows');
  expect(comparisons[0].finding).toMatch(/overflows.*flatter keep\.$/);
});
