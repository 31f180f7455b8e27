/**
 * Audits the sets of traces in some files. Which tools write is known only once a set has been read
 * whole, so each is read twice, and none has to fit in memory.
 */
import { at } from '../engine/core/random';
import { InputError } from '../engine/core/schema/errors';
import { examine } from '../engine/studies/audit/diagnosis';
import type { ExaminedTrace } from '../engine/studies/audit/schema/findings';
import type { AuditSetting } from '../engine/studies/audit/trace';
import type { Batch } from '../engine/studies/importing';
import { TraceIntake } from '../engine/traces/intake';
import { writingTools, type TraceSetContent } from '../engine/traces/schema/trace';
import { batchesOf, DISCARDING, namesOf, readBatch } from './inputs';
import { say } from './terminal';

export interface AuditedSet {
  set: TraceSetContent;
  traces: ExaminedTrace[];
}

async function setsIn(batch: Batch): Promise<TraceSetContent[]> {
  const sets: TraceSetContent[] = [];
  let intake = new TraceIntake();
  await readBatch(batch, {
    ...DISCARDING,
    async trace(trace) {
      intake.add(trace);
      intake.takePage();
    },
    async traceSet(heading) {
      sets.push(await intake.close(heading));
      intake = new TraceIntake();
    },
    note: (file, message) => say(`${file}: ${message}`),
  });
  if (sets.length === 0) throw new InputError(`${namesOf(batch)}: It holds no traces.`);
  return sets;
}

async function auditBatch(
  batch: Batch,
  sets: TraceSetContent[],
  rules: AuditSetting['rules'],
): Promise<AuditedSet[]> {
  const audits = sets.map((set) => ({
    set,
    writing: writingTools(set),
    traces: [] as ExaminedTrace[],
  }));
  let place = 0;
  await readBatch(batch, {
    ...DISCARDING,
    async trace(trace) {
      const { writing, traces } = at(audits, place);
      traces.push(examine(trace, traces.length, { writing, rules }));
    },
    traceSet: async () => void place++,
  });
  return audits;
}

/** Rejects with an InputError for a file that cannot be read or holds no traces, before any is audited. */
export async function auditSets(
  files: File[],
  rules: AuditSetting['rules'],
): Promise<AuditedSet[]> {
  const { batches, notes } = await batchesOf(files);
  const surveyed = new Map<Batch, TraceSetContent[]>();
  for (const batch of batches) surveyed.set(batch, await setsIn(batch));
  for (const { file, message } of notes) say(`${file}: ${message}`);
  const audited: AuditedSet[] = [];
  for (const [batch, sets] of surveyed) audited.push(...(await auditBatch(batch, sets, rules)));
  return audited;
}
