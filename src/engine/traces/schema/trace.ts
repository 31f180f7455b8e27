/** An agent's conversation as it was logged elsewhere, whatever the format. */
import type { CallMessage, Message, ToolSchema } from '../../core/schema/conversation';
import { isObject, own } from '../../core/schema/json';
import { count, z } from '../../core/schema/zod';
import { ledger } from '../../models/schema/ledger';
import { modelSpec } from '../../models/schema/model';
import { expectation, traceMark } from './additions';
import type { AnswerKey } from './key';

/** As the log gives them, over the whole trace. Input tokens include cached ones. */
export const loggedUsage = z
  .object({ inputTokens: count, outputTokens: count, costUsd: z.number().min(0) })
  .partial();
export type LoggedUsage = z.infer<typeof loggedUsage>;

export interface Trace {
  name: string;
  /** Traces that share a task are repeats of it. */
  task: string | null;
  model: string | null;
  /** Null when the log has no outcome. */
  success: boolean | null;
  system: string;
  tools: ToolSchema[];
  messages: Message[];
  usage?: LoggedUsage;
  key?: AnswerKey;
}

export const unnamed = (number: number): string => `Trace ${number}`;
export const isUnnamed = (name: string): boolean => /^Trace \d+$/.test(name);

export function callsOf({ messages }: Trace): CallMessage[] {
  return messages.filter((message) => message.role === 'call');
}

/** What the user has added to a set since its import. */
export const traceSetHeading = z.object({
  title: z.string().max(500),
  /** The format that it was read from, in words. */
  format: z.string().max(200),
  /** By tool, whether it writes, where the user has said so. */
  corrections: z.custom<Record<string, boolean>>(
    (value) => isObject(value) && Object.values(value).every((one) => typeof one === 'boolean'),
    'Expected true or false for each tool',
  ),
  /** The id of the rules that it is audited with, or null for none. Absent until it has chosen. */
  rules: z.string().max(100).nullable().optional(),
  /** They go before the log's own outcomes and keys. */
  expectations: z.array(expectation).optional(),
  /** By the number of the trace. */
  marks: z.record(z.string().regex(/^\d+$/), traceMark).optional(),
  /** Only in what earlier releases wrote, where a review was no run: its last model and its spend. */
  review: z.object({ model: modelSpec, ledger }).optional(),
  size: count,
});
export type TraceSetHeading = z.infer<typeof traceSetHeading>;

export interface ToolUse {
  name: string;
  calls: number;
  /** As inferred, before any correction. */
  writes: boolean;
  /** Why it was taken so. */
  reason: string;
}

export interface TraceSetContent extends TraceSetHeading {
  /** From the content of its traces. */
  id: string;
  /** A hash of their keys and usage, which the id leaves out. Absent if they have neither. */
  extras?: string;
  /** Every tool that was called, by name. */
  tools: ToolUse[];
}

export interface TraceSet extends TraceSetContent {
  shelf: string;
  addedAt: number;
}

export function writingTools({ tools, corrections }: TraceSetContent): Set<string> {
  return new Set(
    tools.filter(({ name, writes }) => own(corrections, name) ?? writes).map(({ name }) => name),
  );
}
