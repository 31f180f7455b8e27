/** What is sent to a model, and what comes back. */
import { count, json, z } from './zod';

/** Token counts in buckets that do not overlap. Output includes reasoning. */
export const usage = z.object({ input: count, cacheRead: count, cacheWrite: count, output: count });

export type Usage = z.infer<typeof usage>;

export function promptTokens({ input, cacheRead, cacheWrite }: Usage): number {
  return input + cacheRead + cacheWrite;
}

export const request = z.object({
  system: z.string(),
  user: z.string(),
  maxOutputTokens: count,
  /** The JSON Schema of a good reply. It is sent only with `structuredOutput`. */
  replySchema: json.optional(),
  /** For native tool calling: each tool's arguments, all of them text. */
  tools: z.record(z.string(), z.array(z.string())).optional(),
});

export type Request = z.infer<typeof request>;

export const reply = z.object({
  text: z.string(),
  /** The first tool that it called, with its arguments as the model wrote them. */
  toolCall: z.object({ name: z.string(), arguments: z.string() }).optional(),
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
