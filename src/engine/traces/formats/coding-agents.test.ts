import { describe, expect, test } from 'vitest';
import { lines, readLog } from '../../../../test/logs';
import { agent, call, user } from '../../../../test/traces';

describe('Claude Code', () => {
  const usage = { input_tokens: 10, cache_read_input_tokens: 5, output_tokens: 2 };
  const reply = (id, block) => ({
    type: 'assistant',
    message: { id, role: 'assistant', model: 'm', content: [block], usage },
  });
  const use = (id, path) => ({ type: 'tool_use', id, name: 'Read', input: { path } });
  const asked = (content) => ({ type: 'user', message: user(content) });
  const answer = (id, content, is_error = false) =>
    asked([{ type: 'tool_result', tool_use_id: id, content, is_error }]);
  const chain = (prefix, records, more = {}) =>
    records.map((record, at) => ({
      sessionId: 's',
      uuid: prefix + at,
      parentUuid: at ? prefix + (at - 1) : null,
      ...record,
      ...more,
    }));
  const main = chain('m', [
    { ...asked('Go.'), cwd: '/app' },
    reply('r1', use('a', 'one')),
    answer('a', 'First'),
    reply('r1', use('b', 'two')),
    answer('b', 'No such file', true),
  ]);
  const MAIN = ['user: Go.', 'Read(one) = First', '+Read(two) ! No such file'];

  test('the lines of one reply are one turn, paid for once', async () => {
    const cost = { type: 'cost-state', sessionId: 's', totalCostUSD: 0.5 };
    const { traces, outlines } = await readLog(
      lines([{ type: 'summary', leafUuid: 'x' }, ...main, main[1], cost]),
    );
    expect(outlines).toEqual([MAIN]);
    expect(traces[0]).toMatchObject({
      model: 'm',
      system: 'Working directory: /app',
      usage: { inputTokens: 15, outputTokens: 2, costUsd: 0.5 },
    });
  });

  test('subagents are traces of their own, even when their lines are mixed and have no agent id', async () => {
    const [left, right] = ['left', 'right'].map((name) =>
      chain(name, [asked(name), reply(name, use(name, name)), answer(name, 'ok')], {
        isSidechain: true,
      }),
    );
    const mixed = left.flatMap((line, at) => [line, right[at]]);
    expect((await readLog(lines([main[0], ...mixed, ...main.slice(1)]))).outlines).toEqual([
      MAIN,
      ['user: left', 'Read(left) = ok'],
      ['user: right', 'Read(right) = ok'],
    ]);
  });

  test("a summary, an attachment and an outage are nobody's words, and the history before them stays", async () => {
    const later = chain('n', [
      { type: 'system', subtype: 'compact_boundary', logicalParentUuid: 'm4' },
      { ...asked('So far.'), isCompactSummary: true },
      { type: 'attachment', attachment: { type: 'file' }, rendered: [{ content: 'a.py' }] },
      { ...reply('e', { type: 'text', text: 'Overloaded' }), isApiErrorMessage: true },
    ]);
    expect((await readLog(lines([...main, ...later]))).outlines).toEqual([
      [...MAIN, 'system: So far.', 'system: a.py', 'system: Overloaded'],
    ]);
  });

  test('a fork keeps the history that it copied, says so, and does not pay for it again', async () => {
    const fork = main.map((line) => ({ ...line, sessionId: 'fork' }));
    const { traces, note } = await readLog(lines(main), lines(fork));
    expect(traces.map(({ name, usage }) => [name, usage?.outputTokens])).toEqual([
      ['s', 2],
      ['fork', undefined],
    ]);
    expect(note).toContain('repeat 2 calls of another file');
  });

  test("a stream has its totals in the closing line, and lacks the user's prompt", async () => {
    const stream = [
      { type: 'system', subtype: 'init' },
      reply('r1', use('a', 'one')),
      { ...asked('Look.'), parent_tool_use_id: 'a' },
      { ...reply('r2', { type: 'text', text: 'Seen.' }), parent_tool_use_id: 'a' },
      answer('a', 'Seen.'),
      { type: 'result', total_cost_usd: 1, modelUsage: { m: { inputTokens: 7, outputTokens: 9 } } },
    ];
    const { traces, note } = await readLog(
      lines(stream.map((one) => ({ ...one, session_id: 's' }))),
    );
    expect(traces.map(({ usage }) => usage)).toEqual([
      { inputTokens: 7, outputTokens: 9, costUsd: 1 },
      undefined,
    ]);
    expect(note).toContain('lacks the prompt of 1 session');
  });

  test('a session past the limit of a trace is read in parts, with every call answered', async () => {
    const steps = Array.from({ length: 5200 }, (_, at) => [
      reply(`r${at}`, use(`c${at}`, 'a')),
      answer(`c${at}`, 'ok'),
    ]);
    const { note } = await readLog(lines(chain('m', [asked('Go.'), ...steps.flat()])));
    expect(note).toMatch(/^Read 2 traces with 5,200 tool calls. The length of 1 session passes/);
  });
});

describe('Codex', () => {
  const line = (type, payload) => ({ type, payload });
  const item = (payload) => line('response_item', payload);
  const count = (total) =>
    line('event_msg', {
      type: 'token_count',
      info: {
        total_token_usage: { input_tokens: total },
        last_token_usage: { input_tokens: 10, cached_input_tokens: 4, output_tokens: 1 },
      },
    });
  const items = [
    { type: 'message', role: 'user', content: [{ type: 'input_text', text: 'Go.' }] },
    { type: 'function_call', call_id: 'a', name: 'exec', arguments: '{"cmd":"cat a"}' },
    { type: 'custom_tool_call', call_id: 'b', name: 'apply_patch', input: 'patch' },
    { type: 'function_call_output', call_id: 'a', output: 'Exit code: 1\nOutput:\nnone' },
    { type: 'custom_tool_call_output', call_id: 'b', output: 'Done\nOutput:\nExit code: 1' },
  ];
  const OUTLINE = [
    'user: Go.',
    'exec(cat a) ! Exit code: 1\nOutput:\nnone',
    '+apply_patch(patch) = Done\nOutput:\nExit code: 1',
  ];
  const rollout = (meta, ...more) =>
    lines([
      line('session_meta', { ...meta, base_instructions: { text: 'Be brief.' } }),
      line('turn_context', { model: 'm' }),
      line('event_msg', { type: 'user_message', message: 'Go.' }),
      ...items.map(item),
      ...[count(10), count(10), count(20)],
      ...more,
    ]);

  test('events repeat neither messages nor tokens, and a fork pays only for its own', async () => {
    const { traces, outlines } = await readLog(
      rollout({ id: 'a' }),
      rollout({ id: 'b', forked_from_id: 'a' }, count(30)),
    );
    expect(outlines).toEqual([OUTLINE, OUTLINE]);
    expect(traces).toMatchObject([
      { name: 'a', model: 'm', system: 'Be brief.', usage: { inputTokens: 20, outputTokens: 2 } },
      { name: 'b', usage: { inputTokens: 10, outputTokens: 1 } },
    ]);
  });

  test('files that were joined are told apart, and a command that only an event has is told of', async () => {
    const ran = (call_id) => line('event_msg', { type: 'exec_command_end', call_id });
    const joined = `${rollout({ id: 'a' }, ran('a'), ran('inner'))}\n${rollout({ id: 'b' })}`;
    expect((await readLog(joined)).note).toMatch(/^Read 2 traces with 4 .* It has 1 event of/);
  });

  test('a faulty message is refused with the name of its session', async () => {
    const faulty = rollout({ id: 'a' }, item({ type: 'message', role: 'narrator' }));
    await expect(readLog(faulty)).rejects.toThrow('Session a: Message 6 has no role');
  });

  test('an early rollout has bare items', async () => {
    const heading = { id: 'a', timestamp: 't', instructions: null };
    const { outlines } = await readLog(lines([heading, { record_type: 'state' }, ...items]));
    expect(outlines).toEqual([OUTLINE]);
  });

  test('the output of exec has each item once', async () => {
    const command = { id: '1', type: 'command_execution', command: 'ls' };
    const { traces, outlines } = await readLog(
      lines([
        { type: 'thread.started', thread_id: 't' },
        { type: 'item.started', item: command },
        { type: 'item.completed', item: { ...command, aggregated_output: 'no', status: 'failed' } },
        { type: 'turn.completed', usage: { input_tokens: 3, output_tokens: 1 } },
      ]),
    );
    expect([outlines, traces[0].usage.inputTokens]).toEqual([[['shell(ls) ! no']], 3]);
  });
});

describe('SWE-agent and mini-swe-agent', () => {
  const fenced = (...commands) =>
    agent(commands.map((command) => `\`\`\`bash\n${command}\n\`\`\``).join('\n'));
  const callsIn = ([outline]) => outline.filter((one) => one.startsWith('bash'));

  test('an action in text is a call, a demonstration is left out, and the file names the task', async () => {
    const run = {
      environment: 'main',
      trajectory: [],
      history: [
        { ...user('An example.'), is_demo: true },
        user('Go.'),
        { ...agent('Look.\n```\nls\n```'), thought: 'Look.', action: 'ls\n' },
        user('a.py'),
      ],
      info: { exit_status: 'submitted', model_stats: { tokens_sent: 9, instance_cost: 0.1 } },
    };
    const { traces, outlines } = await readLog(new File([JSON.stringify(run)], 'app-12.traj'));
    expect(outlines).toEqual([['user: Go.', 'assistant: Look.', 'bash(ls) = a.py']]);
    expect(traces).toMatchObject([
      { task: 'app-12', success: null, usage: { inputTokens: 9, costUsd: 0.1 } },
    ]);
  });

  test('a fence is a call once a return code has answered one, unless its reply has several', async () => {
    const { outlines } = await readLog([
      user('Go.'),
      ...[fenced('advice'), user('Thanks.')],
      ...[fenced('cat a'), user('<returncode>1</returncode>')],
      ...[fenced('one', 'two'), user('Only one, please.')],
      ...[fenced('submit'), user('diff')],
    ]);
    expect(callsIn(outlines)).toEqual([
      'bash(cat a) ! <returncode>1</returncode>',
      'bash(submit) = diff',
    ]);
  });

  test.each([
    ['calls', [...call('bash', { command: 'ls' }, 'diff'), { role: 'exit', content: '' }]],
    ['text', [fenced('ls'), { role: 'exit', content: 'diff' }]],
  ])('version 2 with %s ends at its exit', async (_, steps) => {
    const { traces, outlines } = await readLog({
      trajectory_format: 'mini-swe-agent-1.1',
      instance_id: 'app-12',
      info: { resolved: false },
      messages: [user('Go.'), ...steps],
    });
    expect(callsIn(outlines)).toEqual(['bash(ls) = diff']);
    expect(traces).toMatchObject([{ task: 'app-12', success: false }]);
  });
});

describe('OpenHands', () => {
  const made = ['ls', 'pwd'].map(
    (command) => call('bash', { command }, '', command)[0].tool_calls[0],
  );
  const model_response = {
    id: 'r',
    choices: [{ message: { tool_calls: made } }],
    usage: { prompt_tokens: 8, completion_tokens: 2 },
  };
  const step = (id, tool_call_id, exit_code) => [
    {
      id,
      source: 'agent',
      action: 'run',
      args: { command: tool_call_id, hidden: false },
      tool_call_metadata: { tool_call_id, model_response, total_calls_in_response: 2 },
    },
    {
      id: id + 1,
      source: 'agent',
      cause: id,
      observation: 'run',
      content: 'out',
      extras: { exit_code },
    },
  ];
  const history = [
    { id: 1, source: 'user', action: 'message', args: { content: 'Go.' } },
    { id: 2, source: 'environment', action: 'change_agent_state', args: {} },
    ...step(3, 'ls', 0),
    ...step(5, 'pwd', 1),
  ];
  const OUTLINE = ['user: Go.', 'bash(ls) = out', '+bash(pwd) ! out'];

  test("a benchmark's output gives the task, the outcome and each response's tokens once", async () => {
    const { traces, outlines } = await readLog({
      instance_id: 'x',
      history,
      report: { resolved: true },
    });
    expect(outlines).toEqual([OUTLINE]);
    expect(traces).toMatchObject([{ task: 'x', success: true, usage: { inputTokens: 8 } }]);
  });

  test('each file of events is a conversation', async () => {
    expect((await readLog(history, lines(history), lines(history))).outlines).toEqual(
      Array(3).fill(OUTLINE),
    );
  });

  test("the SDK's files of one event each are joined by their parents", async () => {
    const [left, right] = ['left', 'right'].map((name) =>
      [
        { kind: 'SystemPromptEvent', system_prompt: { type: 'text', text: 'Be brief.' } },
        { kind: 'MessageEvent', llm_message: user(name) },
        { kind: 'ActionEvent', tool_call: { id: 'c', name: 'edit', arguments: '{"path":"a"}' } },
        { kind: 'UserRejectObservation', tool_call_id: 'c', rejection_reason: 'No.' },
      ].map((event, at) => ({
        ...event,
        source: 'agent',
        id: name + at,
        parent_id: name + (at - 1),
      })),
    );
    const { outlines } = await readLog(...left.flatMap((event, at) => [event, right[at]]));
    expect(outlines).toEqual([
      ['user: left', 'edit(a) ! No.'],
      ['user: right', 'edit(a) ! No.'],
    ]);
  });
});

test("ATIF's subagents are traces of their own, and are not paid for twice", async () => {
  const step = (path, extra = {}) => ({
    source: 'agent',
    tool_calls: [{ tool_call_id: path, function_name: 'read', arguments: { path } }],
    observation: {
      results: [{ source_call_id: path, content: 'ok' }, { content: 'Time is short.' }],
    },
    metrics: { prompt_tokens: 5 },
    extra,
  });
  const { traces, outlines } = await readLog({
    schema_version: 'ATIF-v1.7',
    steps: [{ source: 'user', message: 'Go.' }, step('a'), step('b', { is_sidechain: true })],
    subagent_trajectories: [{ steps: [step('c')] }],
    final_metrics: { total_prompt_tokens: 15 },
  });
  expect(outlines).toEqual([
    ['user: Go.', 'read(a) = ok', 'system: Time is short.'],
    ['read(b) = ok', 'system: Time is short.'],
    ['read(c) = ok', 'system: Time is short.'],
  ]);
  expect(traces.map(({ usage }) => usage.inputTokens)).toEqual([5, 5, 5]);
});
