import { json } from 'node:stream/consumers';
import { playClerk } from './clerk';
import { listen } from './listen';
import { isWorkflow, operator } from './operator';
import { play } from './player';
import { isScience, playScience } from './scientist';

const tokensIn = (text) => Math.ceil(text.length / 3);

function toolsOf({ tools }) {
  const entries = tools?.map((tool) => [
    (tool.function ?? tool).name,
    (tool.function?.parameters ?? tool.input_schema).required,
  ]);
  return entries && Object.fromEntries(entries);
}

export function scriptedReply(call) {
  if (isWorkflow(call)) return operator()(call);
  if (isScience(call.user)) return playScience(call);
  return playClerk(call) ?? play(call.user, toolsOf(call.body));
}

function openAiBody(call, { text, toolCall }, { usage = undefined, finish = 'stop', ...extra }) {
  const [prompt, completion] = [tokensIn(call.system + call.user), tokensIn(text)];
  return {
    id: 'chatcmpl-scripted',
    object: 'chat.completion',
    created: 0,
    model: 'scripted',
    choices: [
      {
        index: 0,
        message: {
          role: 'assistant',
          content: text || null,
          tool_calls: toolCall && [{ function: toolCall }],
        },
        finish_reason: finish,
      },
    ],
    usage: usage ?? {
      prompt_tokens: prompt,
      completion_tokens: completion,
      total_tokens: prompt + completion,
    },
    ...extra,
  };
}

function anthropicBody(
  call,
  { text, toolCall },
  { usage = undefined, finish = 'end_turn', ...extra },
) {
  return {
    type: 'message',
    model: 'scripted',
    content: [
      { type: 'thinking', thinking: '' },
      toolCall
        ? { type: 'tool_use', name: toolCall.name, input: JSON.parse(toolCall.arguments) }
        : { type: 'text', text },
    ],
    stop_reason: finish,
    usage: usage ?? {
      input_tokens: tokensIn(call.system + call.user),
      output_tokens: tokensIn(text),
    },
    ...extra,
  };
}

/**
 * A loopback server that speaks OpenAI's and Anthropic's protocols and answers with the scripted
 * player. Set `handle` to answer otherwise; `calls` lists what it was asked and what it billed.
 */
export async function startModelServer(serve = listen) {
  const server = {
    calls: [],
    handle: (call) => call.reply(),
    models: [{ id: 'scripted' }],
    /** The request headers that its CORS preflight allows: any by default, and no CORS at all if null. */
    allowedHeaders: undefined,
  };

  const { origin, close } = await serve(async (request, response) => {
    const send = (status, body, headers = {}) => {
      response.writeHead(status, { 'content-type': 'application/json', ...headers });
      response.end(typeof body === 'string' ? body : JSON.stringify(body));
    };
    if (server.allowedHeaders !== null) {
      const asked = request.headers['access-control-request-headers'] ?? '';
      response.setHeader('access-control-allow-origin', '*');
      response.setHeader('access-control-allow-headers', server.allowedHeaders ?? asked);
      response.setHeader('access-control-max-age', '600');
    }
    const path = request.url.split('?')[0];
    if (request.method === 'OPTIONS') return send(204, '');
    if (path === '/v1/models') return send(200, { data: server.models });
    if (path !== '/v1/messages' && path !== '/v1/chat/completions')
      return send(404, { error: { message: 'No such path' } });

    const body = await json(request).catch(() => null);
    if (!body) return;
    const call = {
      body,
      headers: request.headers,
      system: body.system ?? body.messages[0].content,
      user: body.messages.at(-1).content,
      response,
      send,
      reply(given = scriptedReply(call), options = {}) {
        const content = typeof given === 'string' ? { text: given } : { text: '', ...given };
        const answer = (path === '/v1/messages' ? anthropicBody : openAiBody)(
          call,
          content,
          options,
        );
        [call.usage, call.text] = [answer.usage, content.text];
        send(200, answer);
      },
    };
    server.calls.push(call);
    await server.handle(call);
  });

  const model = {
    provider: 'openai-compatible',
    baseUrl: `${origin}/v1`,
    id: 'scripted',
    usdPerMillion: { input: 1, output: 2 },
  };
  return Object.assign(server, {
    origin,
    close,
    model,
    /** A small spec whose one arm calls this server. */
    spec: (fields = {}, modelFields = {}, agentFields = {}) => ({
      sc: [5],
      dd: [1],
      episodes: 1,
      arms: [
        {
          name: 'scripted',
          agent: { kind: 'llm', model: { ...model, ...modelFields }, ...agentFields },
        },
      ],
      ...fields,
    }),
    /** Dollars billed so far over OpenAI's protocol. */
    billed: ({ input, output } = model.usdPerMillion) =>
      server.calls.reduce(
        (usd, { usage }) =>
          usd + (usage ? usage.prompt_tokens * input + usage.completion_tokens * output : 0),
        0,
      ) / 1e6,
  });
}
