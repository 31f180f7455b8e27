/** The audit of a stored set: the gate's findings, with diagnoses, the user's marks and models' opinions. */
import { at } from '../../engine/core/random';
import { InputError } from '../../engine/core/schema/errors';
import { canonicalJson } from '../../engine/core/schema/json';
import { check, z } from '../../engine/core/schema/zod';
import type { Rule, RulesFile } from '../../engine/gate/schema/rules';
import { pageOf, type Page } from '../../engine/playbook/schema/library';
import { chosen } from '../../engine/studies/audit/browse';
import { diagnose } from '../../engine/studies/audit/diagnosis';
import { compareSets } from '../../engine/studies/audit/diagnosis/compare';
import { overviewOf, reportOf, rowOf } from '../../engine/studies/audit/report';
import { withOpinions, type StoredReview } from '../../engine/studies/audit/review/opinions';
import type { SetComparison } from '../../engine/studies/audit/schema/diagnosis';
import {
  isCalledWrong,
  type AuditedWrite,
  type DiagnosedTrace,
} from '../../engine/studies/audit/schema/findings';
import type {
  AuditOverview,
  AuditReport,
  TraceChoice,
  TraceRow,
  WriteFilter,
} from '../../engine/studies/audit/schema/report';
import type { ReviewSpec, ReviewSummary } from '../../engine/studies/audit/schema/review';
import type { Run } from '../../engine/studies/schema/run';
import type { TraceMark } from '../../engine/traces/schema/additions';
import type { TraceEpisode } from '../../engine/traces/schema/episode';
import type { TraceSet } from '../../engine/traces/schema/trace';
import { db } from '../../store/db';
import { getRules, rulesInUse } from '../../store/rules';
import { episodeStoreOf } from '../../store/runs';
import { episodeIn, getTraceSet, reviewRunsOf, tracesMentioning } from '../../store/traces';
import { findingsOf, stateOf, type OnProgress } from './findings';
import { latest } from './latest';
import { keptOverview } from './overview-cache';

export { allTraceSets as traceSets } from '../../store/traces';
export { stopAudit } from './findings';

const diagnosed = latest<DiagnosedTrace[]>(2);
const searched = latest<Set<number>>();

const reportOptions = z.object({
  rules: z.string().nullable().optional(),
  hideKey: z.boolean().optional(),
});

/** Those that the set uses, unless others are named, or none by null. */
async function rulesFor(set: TraceSet, id?: string | null): Promise<RulesFile | null> {
  if (id === undefined) return (await rulesInUse(set)).stored?.content ?? null;
  return id === null ? null : getRules(id);
}

export async function reviewsOf(
  set: TraceSet,
): Promise<(StoredReview & { run: Run<ReviewSpec> })[]> {
  return Promise.all(
    (await reviewRunsOf(set)).map(async (run) => ({
      run,
      episodes: (await episodeStoreOf(run).summaries()) as ReviewSummary[],
    })),
  );
}

export async function examinedOf(set: TraceSet): ReturnType<typeof findingsOf> {
  return findingsOf(set, await rulesFor(set));
}

async function auditWith(
  set: TraceSet,
  rules: RulesFile | null,
  onProgress?: OnProgress,
  hideKey = false,
): Promise<DiagnosedTrace[]> {
  const { state, traces } = await findingsOf(set, rules, onProgress);
  const asked = JSON.stringify([state, set.expectations, set.marks, hideKey]);
  const explained = await diagnosed(asked, async () => diagnose(traces, set, { hideKey }));
  return withOpinions(explained, await reviewsOf(set));
}

export async function auditOf(set: TraceSet): Promise<DiagnosedTrace[]> {
  return auditWith(set, await rulesFor(set));
}

export async function auditReport(id: string, options: object = {}): Promise<AuditReport> {
  const [set, given] = [await getTraceSet(id), check(reportOptions, options)];
  const rules = await rulesFor(set, given.rules);
  const traces = await auditWith(set, rules, undefined, given.hideKey);
  return reportOf(set, traces, await reviewsOf(set), rules ?? undefined);
}

export async function compareTraces(first: string, second: string): Promise<SetComparison> {
  return compareSets(
    await auditOf(await getTraceSet(first)),
    await auditOf(await getTraceSet(second)),
  );
}

export async function auditOverview(id: string, onProgress?: OnProgress): Promise<AuditOverview> {
  const set = await getTraceSet(id);
  const rules = await rulesFor(set);
  const reviews = await reviewsOf(set);
  return keptOverview(db.traces, set, [stateOf(set, rules), set, reviews], async () =>
    overviewOf(set, await auditWith(set, rules, onProgress), reviews, rules ?? undefined),
  );
}

const FILTERS: Record<WriteFilter, (write: AuditedWrite) => boolean> = {
  flagged: ({ flagged }) => flagged,
  broken: ({ broken }) => broken.length > 0,
  unchecked: ({ unchecked }) => unchecked.length > 0,
  wrong: isCalledWrong,
  all: () => true,
};

/** Writes that break a rule come first, then flagged ones, then any that the gate would stop. Among each, the ones that went through lead. */
export async function writePage(
  id: string,
  filter: WriteFilter,
  offset: number,
): Promise<Page<AuditedWrite & { name: string }>> {
  const urgency = ({ broken, flagged, decision, refused }: AuditedWrite): number =>
    decision === 'allow' && !flagged
      ? 0
      : 8 * Number(broken.length > 0) + 4 * Number(flagged) + 2 - Number(refused);
  const rows = (await auditOf(await getTraceSet(id)))
    .flatMap(({ name, writes }) =>
      writes.filter(FILTERS[filter]).map((write) => ({ ...write, name })),
    )
    .sort((a, b) => urgency(b) - urgency(a));
  return pageOf(rows, offset);
}

export async function tracePage(
  id: string,
  choice: TraceChoice,
  offset: number,
): Promise<Page<TraceRow>> {
  const set = await getTraceSet(id);
  const text = choice.search?.trim().toLowerCase();
  const found = text && (await searched(`${set.shelf} ${text}`, () => tracesMentioning(set, text)));
  const traces = (await auditOf(set)).filter(({ trace }) => !found || found.has(trace));
  return pageOf(chosen(traces.map(rowOf), choice), offset);
}

export async function traceEpisode(set: TraceSet, number: number): Promise<TraceEpisode> {
  const stored = await episodeIn(set, number);
  if (!stored) throw new InputError(`episode: This set has no trace ${canonicalJson(number)}.`);
  return stored;
}

export async function replayedTrace(
  id: string,
  number: number,
): Promise<{
  title: string;
  episode: TraceEpisode;
  audit: DiagnosedTrace;
  rules: Rule[];
  mark?: TraceMark;
}> {
  const set = await getTraceSet(id);
  const episode = await traceEpisode(set, number);
  const rules = await rulesFor(set);
  const audit = at(await auditWith(set, rules), number);
  return { title: set.title, episode, audit, rules: rules?.rules ?? [], mark: set.marks?.[number] };
}
