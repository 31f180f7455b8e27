import { InputError } from '../../core/schema/errors';
import type { JsonObject } from '../../core/schema/json';
import type { Source } from '../../io/reader';
import { firstRecords, sourceOf, type Listener } from '../../io/source';
import { isZip } from '../../io/text';
import { chat, CHAT_LISTS } from './chat';
import { inspect } from './inspect';
import { otel } from './otel';
import { readerOf } from './reader';
import { SPAN_LISTS } from './spans';
import { tau1, tau2 } from './tau';

export const TRACE_READERS = [tau1, tau2, inspect, chat, otel].map(readerOf);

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
    if (isTraces(first)) return sourceOf(file, first, listener, lists);
  }
  const [first] = lists.length > 0 ? await opening(1, []) : [head];
  return first && isTraces(first) ? sourceOf(file, first, listener, []) : null;
}
