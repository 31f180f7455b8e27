import { InputError } from '../../core/schema/errors';
import type { JsonObject } from '../../core/schema/json';
import type { Source } from '../../io/reader';
import { firstRecords, sourceOf, type Listener } from '../../io/source';
import { isZip } from '../../io/text';
import { atif } from './atif';
import { chat, CHAT_LISTS } from './chat';
import { claudeCode } from './claude-code';
import { codex } from './codex';
import { codexExec } from './codex-exec';
import { inspect } from './inspect';
import { langfuse } from './langfuse';
import { langSmith } from './langsmith';
import { miniSweAgent } from './mini-swe-agent';
import { openHands } from './openhands';
import { otel } from './otel';
import { readerOf } from './reader';
import { shareGpt } from './share-gpt';
import { SPAN_LISTS } from './spans';
import { sweAgent } from './swe-agent';
import { tau1, tau2 } from './tau';
import { tellingOfUnreadCalls } from './unread';

/** These hold calls that are not the agent's, such as expected ones, so they are not searched for unread ones. */
const BENCHMARKS = [tau1, tau2, inspect];

/** The first that recognises a file reads it, so the general ones come last. */
const LOGS = [
  atif,
  miniSweAgent,
  sweAgent,
  openHands,
  langfuse,
  langSmith,
  codex,
  codexExec,
  shareGpt,
  claudeCode,
  chat,
  otel,
];

export const TRACE_READERS = [...BENCHMARKS, ...LOGS.map(tellingOfUnreadCalls)].map(readerOf);

/** A log that is one large object is read by the items of these lists. */
const LONG_LISTS = ['simulations', 'samples', ...SPAN_LISTS, ...CHAT_LISTS];

/** Null for a file that holds no traces, or whose start is faulty: opened as plain JSON, it tells why. */
export async function openTraces(file: File, listener: Listener): Promise<Source | null> {
  if (await isZip(file)) return (await import('./eval-source')).openEval(file, listener);

  const opening = (count: number, lists: string[]): Promise<JsonObject[]> =>
    firstRecords(file, count, lists).catch((error: unknown) =>
      error instanceof InputError ? [] : Promise.reject(error),
    );
  const isTraces = (first: JsonObject): boolean =>
    TRACE_READERS.some(({ recognises }) => recognises(first));

  const [head] = await opening(1, LONG_LISTS);
  if (!head) return null;
  const lists = LONG_LISTS.filter((key) => Array.isArray(head[key]));
  // A conversation may have a list of its own under one of these keys, and must not be cut there.
  if (lists.length > 0 && !tau1.recognises(head) && !chat.recognises(head)) {
    const first = { ...head, ...(await opening(2, lists))[1] };
    if (isTraces(first) && !shareGpt.recognises(first))
      return sourceOf(file, first, listener, lists);
  }
  const [first] = lists.length > 0 ? await opening(1, []) : [head];
  return first && isTraces(first) ? sourceOf(file, first, listener, []) : null;
}
