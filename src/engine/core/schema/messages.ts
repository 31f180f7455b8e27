/** What is sent to a model, and what comes back. */
import { argumentsOf, toolOf, type Message, type ToolSchema } from './conversation';
import type { Json } from './json';
import { count, json, z } from './zod';

/** Token counts in buckets that do not overlap. Output includes reasoning. */
export const usage = z.object({ input: count, cacheRead: count, cacheWrite: count, output: count });

export type Usage = z.infer<typeof usage>;

export function promptTokens({ input, cacheRead, cacheWrite }: Usage): number {
  return input + cacheRead + cacheWrite;
}

export interface Request {
  system: string;
  messages: Message[];
  tools?: ToolSchema[];
  maxOutputTokens: number;
  /** Whether Faultline chose that cap. If so it is raised as needed, and never counts against the agent. */
  isCapOurs?: boolean;
  /** The JSON Schema of a good reply. It is sent only with `structuredOutput`. */
  replySchema?: Json;
  /** For a conversation that goes on, and so is worth caching. */
  chat?: {
    /** How many messages at its start once had others before them. Reasoning may be bound to those. */
    detached: number;
  };
}

/** A request of one message, as it is recorded and hashed. */
export const singleRequest = z.object({
  system: z.string(),
  user: z.string(),
  maxOutputTokens: count,
  replySchema: json.optional(),
  /** For native tool calling: each tool's arguments, all of them text. */
  tools: z.record(z.string(), z.array(z.string())).optional(),
});
export type SingleRequest = z.infer<typeof singleRequest>;

export function requestOf({ user, tools, ...rest }: SingleRequest): Request {
  return {
    ...rest,
    messages: [{ role: 'user', text: user }],
    ...(tools && { tools: Object.entries(tools).map(([name, args]) => toolOf(name, '', args)) }),
  };
}

/** About all that a request sends, as one text to measure. */
export function textOfRequest({
  system,
  messages,
  tools,
}: Pick<Request, 'system' | 'messages' | 'tools'>): string {
  const texts = messages.map((one) =>
    one.role === 'call' ? one.tool + JSON.stringify(one.args) + one.result : one.text,
  );
  return system + texts.join('') + (tools ? JSON.stringify(tools) : '');
}

/** With its arguments as the model wrote them. The id is empty where a server gave none. */
const toolCall = z.object({ id: z.string(), name: z.string(), arguments: z.string() });
export type RequestedCall = z.infer<typeof toolCall>;

export const reply = z.object({
  text: z.string(),
  calls: z.array(toolCall).optional(),
  /** The first of those calls. Earlier releases kept no other. */
  toolCall: toolCall.omit({ id: true }).optional(),
  /** For the `opaque` of its message, in a conversation that goes on. */
  opaque: json.optional(),
  /** The output cap that was sent, where that was more than the request's. */
  outputCap: count.optional(),
  /** Whether the output cap ended it. */
  capped: z.boolean(),
  /** The model and host that the provider says served the call. */
  model: z.string(),
  host: z.string(),
  /** Null when the server reported none. */
  usage: usage.nullable(),
  costUsd: z.number().min(0).nullable(),
  ms: count,
  /** What went wrong with the attempts before this one. */
  retries: z.array(z.string()),
});

export type Reply = z.infer<typeof reply>;

/** The inverse of `requestOf`. */
export function singleOf({
  system,
  messages,
  tools,
  maxOutputTokens,
  replySchema,
}: Request): SingleRequest {
  return {
    system,
    user: textOfRequest({ system: '', messages }),
    maxOutputTokens,
    replySchema,
    tools: tools && Object.fromEntries(tools.map((tool) => [tool.name, argumentsOf(tool)])),
  };
}
