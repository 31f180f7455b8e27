/** What the gate found in a set of traces, kept so that the set opens at once. */
import type { ExaminedTrace } from '../engine/studies/audit/schema/findings';
import type { TraceSet } from '../engine/traces/schema/trace';
import { db } from './db';

export async function keptFindings(
  { shelf }: TraceSet,
  basis: string,
): Promise<ExaminedTrace[] | undefined> {
  const kept = await db.findings.get(shelf);
  return kept?.basis === basis ? (JSON.parse(kept.json) as ExaminedTrace[]) : undefined;
}

/** A set has one copy. None is kept of a set that has been deleted meanwhile. */
export async function keepFindings(
  { id, shelf }: TraceSet,
  basis: string,
  traces: ExaminedTrace[],
): Promise<void> {
  const json = JSON.stringify(traces);
  await db.transaction('rw', db.traces, db.findings, async () => {
    if ((await db.traces.get(id))?.shelf === shelf) await db.findings.put({ shelf, basis, json });
  });
}
