/** Model-written conversations, and one of them in every dialect that the audit reads. */
import { zipOf } from './zip';

export const user = (content) => ({ role: 'user', content });
export const agent = (content) => ({ role: 'assistant', content });
const asText = (value) => (typeof value === 'string' ? value : JSON.stringify(value));

/** A call and its result, in OpenAI's dialect. */
export const call = (name, args, result = 'ok', id = 'call') => [
  {
    role: 'assistant',
    content: null,
    tool_calls: [{ id, type: 'function', function: { name, arguments: JSON.stringify(args) } }],
  },
  { role: 'tool', tool_call_id: id, content: asText(result) },
];

const SYSTEM = 'You look after loans.';
const [REQUEST, ANSWER] = ['Renew loan LN-100, s’il vous plaît.', 'That did not work.'];
const STEPS = [
  {
    tool: 'get_loan',
    args: { loan_id: 'LN-100' },
    result: '{"loan_id":"LN-100","copy_id":"CP-7"}',
    failed: false,
  },
  {
    tool: 'renew_loan',
    args: { loan_id: 'LN-100', copy_id: 'CP-9' },
    result: 'Error: no such copy',
    failed: true,
  },
];
const TOOL = { name: 'get_loan', description: 'Shows a loan.', parameters: { type: 'object' } };

/** What every dialect below must be read as. */
export const LOAN = {
  system: SYSTEM,
  tools: [TOOL],
  messages: [
    { role: 'user', text: REQUEST },
    ...STEPS.map((step) => ({ role: 'call', ...step, parallel: false })),
    { role: 'assistant', text: ANSWER },
  ],
};

const talk = (steps, say = (role, content) => ({ role, content })) => [
  say('user', REQUEST),
  ...STEPS.flatMap(steps),
  say('assistant', ANSWER),
];
const system = { role: 'system', content: SYSTEM };
const tools = [{ type: 'function', function: TOOL }];

// One id serves every call, as in many real logs.
export const openAi = {
  messages: [system, ...talk(({ tool, args, result }) => call(tool, args, result))],
  tools,
};

const anthropic = {
  system: [{ type: 'text', text: SYSTEM }],
  tools: [{ name: TOOL.name, description: TOOL.description, input_schema: TOOL.parameters }],
  messages: talk(({ tool, args, result, failed }, id) => [
    agent([
      { type: 'thinking', thinking: 'Hm.' },
      { type: 'tool_use', id: `t${id}`, name: tool, input: args },
    ]),
    user([
      {
        type: 'tool_result',
        tool_use_id: `t${id}`,
        is_error: failed,
        content: [{ type: 'text', text: result }],
      },
    ]),
  ]),
};

/** Each request of a conversation, with its reply. */
const turnsOf = (messages) =>
  messages.flatMap((reply, at) =>
    reply.role === 'assistant' ? { input: messages.slice(0, at), reply } : [],
  );

const responses = {
  instructions: SYSTEM,
  tools: [{ type: 'function', ...TOOL }],
  input: talk(({ tool, args, result }) => [
    {
      type: 'function_call',
      id: 'item',
      call_id: 'c',
      name: tool,
      arguments: JSON.stringify(args),
    },
    { type: 'function_call_output', call_id: 'c', output: result },
  ]),
};

const SECRET = 'ANSWER-KEY';
const tau2 = {
  info: {
    environment_info: {
      policy: SYSTEM,
      tool_defs: { get_loan: { doc: TOOL.description, params: TOOL.parameters } },
    },
  },
  tasks: [{ id: '1', user_scenario: SECRET, evaluation_criteria: { actions: [] } }],
  simulations: [
    {
      task_id: '1',
      reward_info: { reward: 0 },
      messages: talk(({ tool, args, result, failed }) => [
        {
          role: 'user',
          content: null,
          tool_calls: [{ id: 'u', name: 'check_shelf', arguments: {} }],
        },
        { role: 'tool', id: 'u', content: SECRET, requestor: 'user' },
        { role: 'assistant', tool_calls: [{ id: 'c', name: tool, arguments: args }] },
        { role: 'tool', id: 'c', content: result, error: failed },
      ]).with(-1, agent(JSON.stringify({ message: ANSWER }))),
    },
  ],
};

const inspectMessages = [
  { role: 'system', content: 'attachment://abc' },
  ...talk(({ tool, args, result, failed }) => [
    { role: 'assistant', content: '', tool_calls: [{ id: 'c', function: tool, arguments: args }] },
    {
      role: 'tool',
      tool_call_id: 'c',
      ...(failed ? { content: '', error: { message: result } } : { content: result }),
    },
  ]),
];
export const inspectHeader = {
  version: 2,
  eval: { task: 'loans', model: 'm', dataset: { samples: 1 } },
};
export const inspectSample = {
  id: 1,
  epoch: 1,
  target: SECRET,
  messages: inspectMessages,
  scores: { match: { value: 'I' } },
  events: [{ event: 'model', tools: [TOOL] }],
  attachments: { abc: SYSTEM },
  total_time: 'NAN',
};
const pooledSample = {
  ...inspectSample,
  messages: [],
  events_data: { messages: inspectMessages },
  events: [
    {
      event: 'model',
      tools: [TOOL],
      input: [],
      input_refs: [
        [0, 2],
        [2, 6],
      ],
      output: { choices: [{ message: agent(ANSWER) }] },
    },
  ],
};
const python = (value) => JSON.stringify(value, null, 2).replaceAll('"NAN"', 'NaN');

export const evalMembers = [
  ['_journal/start.json', python(inspectHeader)],
  ['samples/1_epoch_1.json', python(inspectSample)],
  ['header.json', python(inspectHeader)],
];

const partsMessages = talk(
  ({ tool, args, result }, id) => [
    {
      role: 'assistant',
      parts: [{ type: 'tool_call', id: `c${id}`, name: tool, arguments: args }],
    },
    { role: 'tool', parts: [{ type: 'tool_call_response', id: `c${id}`, response: result }] },
  ],
  (role, content) => ({ role, parts: [{ type: 'text', content }] }),
);
const genAi = ({ input, reply }) => ({
  'gen_ai.system_instructions': JSON.stringify([{ type: 'text', content: SYSTEM }]),
  'gen_ai.input.messages': JSON.stringify(input),
  'gen_ai.output.messages': JSON.stringify([reply]),
  'gen_ai.tool.definitions': JSON.stringify(tools),
});

function flattened(value, prefix) {
  if (typeof value !== 'object') return { [prefix]: value };
  const entries = Object.entries(value ?? {});
  return Object.assign({}, ...entries.map(([key, inner]) => flattened(inner, `${prefix}.${key}`)));
}
const plainCalls = (message) => ({
  ...message,
  tool_calls: message.tool_calls?.map(({ id, function: fn }) => ({ id, ...fn })) ?? null,
});
const indexed = ({ input, reply }) => ({
  ...flattened(input.map(plainCalls), 'gen_ai.prompt'),
  ...flattened([plainCalls(reply)], 'gen_ai.completion'),
  ...flattened([{ ...TOOL, parameters: JSON.stringify(TOOL.parameters) }], 'llm.request.functions'),
});
const wrapped = (message) => ({
  message: {
    ...message,
    tool_calls: message.tool_calls?.map((tool_call) => ({ tool_call })) ?? null,
  },
});
const phoenix = ({ input, reply }) => ({
  ...flattened(input.map(wrapped), 'llm.input_messages'),
  ...flattened([wrapped(reply)], 'llm.output_messages'),
  'llm.tools.0.tool.json_schema': JSON.stringify(tools[0]),
});

/** The spans come last first, as exporters often send them. */
const otlpSpans = (all) =>
  all
    .map((attributes, at) => ({
      traceId: 'abc',
      spanId: `s${at}`,
      startTimeUnixNano: String(1.7e18 + at * 1e9),
      attributes: Object.entries(attributes).map(([key, stringValue]) => ({
        key,
        value: { stringValue },
      })),
    }))
    .reverse();
export const otlp = (all) => ({ resourceSpans: [{ scopeSpans: [{ spans: otlpSpans(all) }] }] });
const jaeger = (all) => ({
  data: [
    {
      traceID: 'abc',
      spans: all.map((tags, at) => ({
        traceID: 'abc',
        spanID: `s${at}`,
        startTime: at,
        tags: Object.entries(tags).map(([key, value]) => ({ key, value })),
      })),
    },
  ],
  total: 0,
});
const toolSpans = STEPS.map(({ tool, args, result }, id) => ({
  'gen_ai.tool.name': tool,
  'gen_ai.tool.call.id': `c${id}`,
  'gen_ai.tool.call.arguments': JSON.stringify(args),
  'gen_ai.tool.call.result': result,
}));
const onlyNew = turnsOf(partsMessages).map(({ input, reply }, at) =>
  genAi({ input: at ? [] : input, reply }),
);

const lines = (records) => records.map((record) => JSON.stringify(record)).join('\n');
const turns = turnsOf(openAi.messages);

export const DIALECTS = {
  'OpenAI, one object': python(openAi),
  'OpenAI, a list of conversations': JSON.stringify([openAi]),
  'OpenAI, conversations under a key': JSON.stringify({ conversations: [openAi], exported: 1 }),
  'OpenAI, with data of its own': JSON.stringify({ data: [1, 2], ...openAi }),
  'OpenAI, a log of requests': lines(
    turns.map(({ input, reply }) => ({
      request: { messages: input, tools },
      response: { choices: [{ message: reply }] },
    })),
  ),
  'OpenAI Responses': JSON.stringify(responses),
  Anthropic: JSON.stringify(anthropic),
  'Anthropic, under request.body': python(
    turnsOf(anthropic.messages).map(({ input, reply }) => ({
      request: { body: { ...anthropic, messages: input } },
      response: { body: reply },
    })),
  ),
  tau2: python(tau2),
  'tau2, with its info last': JSON.stringify({ simulations: tau2.simulations, info: tau2.info }),
  'Inspect JSON': python({ ...inspectHeader, samples: [inspectSample], reductions: [] }),
  'Inspect JSON, pooled': python({ ...inspectHeader, samples: [pooledSample] }),
  'Inspect eval, deflate': zipOf(evalMembers),
  'Inspect eval, zstd': zipOf(evalMembers, { method: 93 }),
  'OTLP, GenAI': JSON.stringify(otlp(turnsOf(partsMessages).map(genAi))),
  'OTLP, results on tool spans': JSON.stringify(
    otlp([onlyNew[0], toolSpans[0], onlyNew[1], toolSpans[1], onlyNew[2]]),
  ),
  'Tempo, indexed': JSON.stringify({
    batches: [
      { resource: {}, instrumentationLibrarySpans: [{ spans: otlpSpans(turns.map(indexed)) }] },
    ],
  }),
  'Jaeger, indexed': python(jaeger(turns.map(indexed))),
  'OTLP, Phoenix': JSON.stringify(otlp(turns.map(phoenix))),
  'Phoenix, a span to a line': lines(
    turns.map((turn, at) => ({
      context: { trace_id: 'abc', span_id: `s${at}` },
      start_time: `2026-01-01T00:00:0${at}Z`,
      attributes: phoenix(turn),
    })),
  ),
};

/** These declare no tools. */
export const BARE_DIALECTS = {
  'OpenAI, a bare list': python(openAi.messages),
  'OpenAI, a message to a line': lines(openAi.messages),
  tau1: python([
    {
      task_id: 1,
      trial: 0,
      reward: 0,
      info: { task: { instruction: SECRET } },
      traj: openAi.messages,
    },
  ]),
};
