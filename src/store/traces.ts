import type { TraceSource } from '../engine/formats/format';

import { traceOf, type TraceSummary } from '../engine/schema/audit/episode';
import {
  traceSetHeading,
  type Trace,
  type TraceSet,
  type TraceSetHeading,
} from '../engine/schema/traces';
import { InputError } from '../engine/schema/zod';
import { db } from './db';
import { atomically } from './runs';
import { Shelf } from './shelf';

export function shelfOfSet({ shelf }: TraceSet): Shelf<TraceSummary> {
  return new Shelf(shelf);
}

export async function hasTraceSet(id: string): Promise<boolean> {
  return typeof id === 'string' && (await db.traces.where({ id }).count()) > 0;
}

export async function getTraceSet(id: string): Promise<TraceSet> {
  const set = typeof id === 'string' ? await db.traces.get(id) : undefined;
  if (!set) throw new InputError(`There are no traces "${id}" in this browser.`);
  return set;
}

/** Newest first. */
export function allTraceSets(): Promise<TraceSet[]> {
  return db.traces.orderBy('addedAt').reverse().toArray();
}

/** In the order of their file. */
export async function* tracesIn(set: TraceSet): AsyncGenerator<Trace> {
  for await (const episode of shelfOfSet(set).episodes()) yield traceOf(episode);
}

export function updateTraceSet(
  id: string,
  change: (set: TraceSet) => Partial<TraceSetHeading>,
): Promise<void> {
  return db.transaction('rw', db.traces, async () => {
    const set = await getTraceSet(id);
    await db.traces.put({ ...set, ...change(set) });
  });
}

export function sourceOfSet(set: TraceSet): TraceSource {
  const shelf = shelfOfSet(set);
  return {
    heading: traceSetHeading.parse(set),
    episodes: () => shelf.episodes(),
  };
}

export function deleteTraceSet(id: string): Promise<void> {
  return atomically(async () => {
    await shelfOfSet(await getTraceSet(id)).clear();
    await db.traces.delete(id);
  });
}
