import { describe, expect, test } from 'vitest';
import { lines, readLog } from '../../../../test/logs';
import { agent, call, inspectHeader, user } from '../../../../test/traces';

const [FIND, FOUND] = call('find', { who: 'Ann' }, 'A1', 'c1');
const [CANCEL, CANCELLED] = call('cancel', { id: 'A1' }, 'Gone', 'c2');
const TALK = [user('Go.'), FIND, FOUND, CANCEL, CANCELLED, agent('Done.')];
const OUTLINE = ['user: Go.', 'find(Ann) = A1', 'cancel(A1) = Gone', 'assistant: Done.'];
/** What the model was given at each turn, and its reply. */
const TURNS = [1, 3, 5].map((at) => [TALK.slice(0, at), TALK[at]]);

describe('spans', () => {
  const exchange = (input, reply = undefined, more = {}) => ({
    name: 'chat',
    attributes: {
      'gen_ai.input.messages': JSON.stringify(input),
      'gen_ai.output.messages': JSON.stringify(reply ? [reply] : []),
      'gen_ai.usage.input_tokens': 10,
    },
    ...more,
  });
  const spans = (...all) =>
    all.map((span, at) => ({
      spanContext: { traceId: 't', spanId: `${at}` },
      startTime: [at, 0],
      ...span,
    }));
  const whole = TURNS.map(([input, reply]) => exchange(input, reply));

  test('a call that two instrumentations recorded counts once, and so do its tokens', async () => {
    const doubled = whole.flatMap((span) => [span, { ...span, name: 'ChatOpenAI' }]);
    const { traces, outlines, note } = await readLog(spans(...doubled));
    expect([outlines, traces[0].usage]).toEqual([[OUTLINE], { inputTokens: 30 }]);
    expect(note).toContain('3 spans recorded a model call a second time');
  });

  test.each([
    ['a first request that failed', [exchange(TURNS[0][0]), exchange(TURNS[0][0]), ...whole]],
    ['a later request that failed', [whole[0], exchange(TURNS[1][0]), ...whole.slice(1)]],
    ['a history that was trimmed', [...whole.slice(0, 2), exchange(TALK.slice(3, 5), TALK[5])]],
    [
      'a history with its middle left out',
      [...whole.slice(0, 2), exchange([TALK[0], CANCEL, CANCELLED], TALK[5])],
    ],
  ])('%s makes no second thread', async (_, all) => {
    expect((await readLog(spans(...all))).outlines).toEqual([OUTLINE]);
  });

  test('dropped attributes are told of, and what is left of the span still counts', async () => {
    const cut = exchange(TURNS[2][0], undefined, { droppedAttributesCount: 3 });
    const { outlines, note } = await readLog(spans(...whole.slice(0, 2), cut));
    expect(outlines).toEqual([OUTLINE.slice(0, -1)]);
    expect(note).toContain('The exporter dropped attributes from 1 span');
  });

  test("the AI SDK's error is the result of its call", async () => {
    const prompt = {
      'ai.prompt.messages': JSON.stringify([user('Go.')]),
      'ai.response.toolCalls': '[{"toolCallId":"c","toolName":"cancel","input":"{\\"id\\":1}"}]',
    };
    const tool = {
      attributes: {
        'ai.toolCall.name': 'cancel',
        'ai.toolCall.id': 'c',
        'ai.toolCall.args': '{"id":1}',
      },
      status: { code: 2, message: 'No such order' },
    };
    expect((await readLog(spans({ attributes: prompt }, tool))).outlines).toEqual([
      ['user: Go.', 'cancel(1) ! No such order'],
    ]);
  });

  test("any-agent's same call twice is a loop, not a double", async () => {
    const asked = {
      'gen_ai.operation.name': 'call_llm',
      'gen_ai.output': '[{"tool.name":"poll","tool.args":"{}"}]',
      'gen_ai.usage.input_cost': 0.25,
    };
    const ran = { 'gen_ai.tool.name': 'poll', 'gen_ai.tool.args': '{}', 'gen_ai.output': 'Busy' };
    const all = [asked, ran, asked, ran].map((attributes) => ({ attributes }));
    const { traces, outlines } = await readLog({ spans: spans(...all) });
    expect([outlines, traces[0].usage]).toEqual([
      [Array(2).fill('poll() = Busy')],
      { costUsd: 0.5 },
    ]);
  });

  test('a tool that ran with nothing recorded is told of', async () => {
    const bare = ['find', 'erase'].map((name) => ({ attributes: { 'gen_ai.tool.name': name } }));
    expect((await readLog(spans(...whole, ...bare))).note).toContain('Tools ran in 1 span');
  });
});

describe('Langfuse', () => {
  const generations = (traceId, more = {}) =>
    TURNS.map(([input, output], at) => ({
      id: `${traceId}${at}`,
      traceId,
      type: 'GENERATION',
      startTime: `2026-01-01T00:00:00.00000${at}Z`,
      input: JSON.stringify([...input, { role: 'tool', content: { function: { name: 'find' } } }]),
      output,
      usageDetails: { input: 6, input_cache_read: 4, output: 1, total: 11 },
      costDetails: { total: 0.25 },
      ...more,
    })).reverse();
  const score = (traceId, name, value) => ({ traceId, name, value, dataType: 'NUMERIC' });
  const snakeCased = (row) =>
    Object.fromEntries(
      Object.entries(row).map(([key, value]) => [
        key.replace(/[A-Z]/g, '_$&').toLowerCase(),
        value,
      ]),
    );
  const observations = generations('t');
  const hollow = observations.map((one) => ({ ...one, input: null, output: null }));

  test.each([
    ['a download', { trace: { id: 't', observations: hollow }, observations }],
    ["the API's trace", { id: 't', observations }],
    ["a page of the API's observations", { data: observations, meta: {} }],
    ['a bulk export', lines(observations.map(snakeCased))],
  ])('%s is a trace, and no playbook', async (_, content) => {
    const { traces, outlines } = await readLog(content);
    expect(outlines).toEqual([OUTLINE]);
    expect(traces[0]).toMatchObject({
      tools: [{ name: 'find' }],
      usage: { inputTokens: 30, outputTokens: 3, costUsd: 0.75 },
    });
  });

  test('each scored run of a session keeps its outcome, and other scores are only named', async () => {
    const { traces, note } = await readLog(
      ['a', 'b'].flatMap((trace) => generations(trace, { sessionId: 's' })),
      [score('a', 'success', 1), score('b', 'success', 0), score('b', 'toxicity', 1)],
    );
    expect(traces.map(({ name, success }) => [name, success])).toEqual([
      ['a', true],
      ['b', false],
    ]);
    expect(note).toContain(
      'Format: Langfuse export. Outcome: from success. Scores not used: toxicity.',
    );
  });

  test("a result whose role is its tool's name answers a call under additional_kwargs", async () => {
    const input = [
      user('Go.'),
      { ...agent(''), additional_kwargs: { tool_calls: FIND.tool_calls } },
      { role: 'find', content: 'A1' },
    ];
    const { outlines } = await readLog([{ ...observations[0], input }]);
    expect(outlines).toEqual([['user: Go.', 'find(Ann) = A1', 'assistant: Done.']]);
  });

  test('a trace without content is refused with what to do', async () => {
    await expect(readLog({ id: 't', projectId: 'p', observations: ['o1'] })).rejects.toThrow(
      'download a whole trace',
    );
  });
});

describe('LangSmith', () => {
  const root = {
    id: 'root',
    run_type: 'chain',
    inputs: {},
    outputs: { messages: TALK },
    total_tokens: 99,
    prompt_tokens: 30,
    reference_example_id: 'example',
    feedback_stats: { correctness: { avg: 0 } },
  };
  const children = TURNS.map(([input, message], at) => ({
    id: `${at}`,
    run_type: 'llm',
    start_time: at,
    inputs: { messages: [input] },
    outputs: { generations: [[{ message }]] },
    prompt_tokens: 10,
  }));

  test.each([
    ['nested', { ...root, child_runs: children }],
    [
      'one to a line',
      lines([
        ...children.map((run) => ({ ...run, trace_id: 'root', parent_run_id: 'root' })),
        root,
      ]),
    ],
    ['roots alone', [root]],
  ])('runs that are %s give the task, the outcome and the tokens once', async (_, content) => {
    const { traces, outlines } = await readLog(content);
    expect(outlines).toEqual([OUTLINE]);
    expect(traces).toMatchObject([{ task: 'example', success: false, usage: { inputTokens: 30 } }]);
  });

  test('chained responses are one conversation, though each is a trace', async () => {
    const run = (id, inputs, item) => ({
      id,
      run_type: 'llm',
      inputs,
      outputs: { id, object: 'response', output: [item] },
    });
    const answer = { type: 'function_call_output', call_id: 'c', output: 'A1' };
    const { outlines } = await readLog([
      run('r1', { input: 'Go.' }, { type: 'function_call', call_id: 'c', name: 'find' }),
      run('r2', { input: [answer], previous_response_id: 'r1' }, agent('Done.')),
    ]);
    expect(outlines).toEqual([['user: Go.', 'find() = A1', 'assistant: Done.']]);
  });
});

test("Inspect's events restore what was trimmed, but not a scorer's calls", async () => {
  const ran = (id, name, args, result) => ({
    event: 'tool',
    id,
    function: name,
    arguments: args,
    result,
  });
  const sample = {
    id: 1,
    messages: TALK.slice(3),
    model_usage: {
      m: { input_tokens: 2, output_tokens: 1, total_tokens: 11 },
      grader: { input_tokens: 50 },
    },
    events: [
      { event: 'model', tools: [{ name: 'find' }], input: [TALK[0]] },
      ran('c1', 'find', { who: 'Ann' }, 'A1'),
      ran('c2', 'cancel', { id: 'A1' }, 'Gone'),
      { event: 'span_begin', id: 's', type: 'scorer' },
      { ...ran('g', 'grade', {}, 'C'), span_id: 's' },
    ],
  };
  const { traces, outlines, note } = await readLog({ ...inspectHeader, samples: [sample] });
  expect([outlines, traces[0].usage]).toEqual([[OUTLINE], { inputTokens: 10, outputTokens: 1 }]);
  expect(note).toMatch(/1 call by subagents or scorers.*lack 1 call, which the events supplied/);
});
