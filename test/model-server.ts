import { json } from 'node:stream/consumers';
import { playClerk } from './clerk';
import { listen } from './listen';
import { isWorkflow, operator } from './operator';
import { play } from './player';
import { anthropic } from './protocols/anthropic';
import { chatCompletions } from './protocols/chat-completions';
import { responses } from './protocols/responses';
import { THINKER } from './protocols/shared';
import { isScience, playScience } from './scientist';

const PROTOCOLS = {
  '/v1/messages': anthropic,
  '/v1/chat/completions': chatCompletions,
  '/v1/responses': responses,
};

const PING = { name: 'ping', arguments: '{"word":"ok"}' };

/** A conversation as one prompt for the scripted players, in which a later section replaces an earlier one. */
const promptOf = (heard) =>
  heard
    .map(({ text, isResult }, place) =>
      place === 0 ? text : `${isResult ? '## Recent actions\n' : '## Said\n'}${text}`,
    )
    .join('\n\n');

export function scriptedReply(call) {
  if (call.heard.at(-1).text.includes('replaced by your summary')) return 'All is going well.';
  if (call.tools?.ping) return call.heard.length > 1 ? 'OK' : { toolCall: PING };
  if (isWorkflow(call)) return operator()(call);
  if (isScience(call.user)) return playScience(call);
  return playClerk(call) ?? play(call.user, call.tools);
}

/**
 * A loopback server that speaks OpenAI's and Anthropic's protocols, refuses what their servers refuse, and answers
 * with the scripted player. Set `handle` to answer otherwise; `calls` lists what it was asked and what it billed.
 */
export async function startModelServer(serve = listen) {
  const server = {
    calls: [],
    handle: (call) => call.reply(),
    /** Why each refused request was refused. These are not among `calls`. */
    refusals: [],
    models: [{ id: 'scripted' }],
    /** Other paths that it serves, each with what gives its body. */
    pages: {},
    /** The request headers that its CORS preflight allows: any by default, and no CORS at all if null. */
    allowedHeaders: undefined,
  };

  /** The call whose reply gave out this tool call id. */
  const callOf = (id) => server.calls[/^call_(\d+)_/.exec(id)?.[1] - 1];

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
    if (server.pages[path]) return send(200, server.pages[path]());
    // Azure has the same API under /openai.
    const route = path.replace(/^\/openai/, '');
    if (route === '/v1/models') return send(200, { data: server.models });
    const protocol = PROTOCOLS[route];
    if (!protocol) return send(404, { error: { message: 'No such path' } });

    const body = await json(request).catch(() => null);
    if (!body) return;
    const refusal = protocol.refusal({ body, path }, callOf);
    if (refusal) {
      server.refusals.push(refusal);
      return send(400, { error: { type: 'invalid_request_error', message: refusal } });
    }

    const { system, heard, tools } = protocol.read(body);
    const number = server.calls.length + 1;
    const call = {
      number,
      path,
      body,
      headers: request.headers,
      system,
      heard,
      user: promptOf(heard),
      tools:
        tools && Object.fromEntries(tools.map((tool) => [tool.name, tool.parameters.required])),
      schemas: tools,
      reasoning: body.model === THINKER ? `secret ${number}` : undefined,
      response,
      send,
      /** A text, or an object with any of `text`, `toolCall` and `calls`. `finish` is in OpenAI's words. */
      reply(given = scriptedReply(call), options = {}) {
        const {
          text = '',
          toolCall,
          calls = [toolCall ?? []].flat(),
        } = typeof given === 'string' ? { text: given } : given;
        const content = {
          text,
          calls: calls.map((called, index) => ({ id: `call_${number}_${index}`, ...called })),
          reasoning: call.reasoning,
        };
        const answer = protocol.answer(call, content, options);
        [call.usage, call.text] = [answer.usage, text];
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
