import { traceOf, type TraceSummary } from '../engine/schema/audit/episode';
import type { Trace, TraceSet } from '../engine/schema/traces';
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
  for await (const episode of shelfOfSet(set).ended()) yield traceOf(episode);
}

export function deleteTraceSet(id: string): Promise<void> {
  return atomically(async () => {
    await shelfOfSet(await getTraceSet(id)).clear();
    await db.traces.delete(id);
  });
}
