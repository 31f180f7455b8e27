/** The audit of a stored set. It is worked out when first asked for, and never stored. */
import { InputError } from '../../engine/core/schema/errors';
import { canonicalJson, sorted } from '../../engine/core/schema/json';
import { pageOf, type Page } from '../../engine/playbook/schema/library';
import { overviewOf, reportOf, rowOf } from '../../engine/studies/audit/report';
import { withOpinions, type StoredReview } from '../../engine/studies/audit/review/opinions';
import {
  isCalledWrong,
  type AuditedTrace,
  type AuditedWrite,
} from '../../engine/studies/audit/schema/findings';
import type {
  AuditOverview,
  AuditReport,
  TraceChoice,
  TraceRow,
  WriteFilter,
} from '../../engine/studies/audit/schema/report';
import type { ReviewSpec, ReviewSummary } from '../../engine/studies/audit/schema/review';
import { auditTrace } from '../../engine/studies/audit/trace';
import type { Run } from '../../engine/studies/schema/run';
import { traceOf, type TraceEpisode } from '../../engine/traces/schema/episode';
import { writingTools, type TraceSet } from '../../engine/traces/schema/trace';
import { episodeStoreOf } from '../../store/runs';
import { episodeIn, getTraceSet, reviewRunsOf, tracesIn, updateTraceSet } from '../../store/traces';
import { latest } from './latest';

export { allTraceSets as traceSets } from '../../store/traces';

type OnProgress = (share: number) => void;

/** The last set that was audited, for as long as the same tools are taken to write. */
const audited = latest<AuditedTrace[]>();
/** Who waits for an audit, by what it is of. */
const watchers = new Set<{ state: string; onProgress: OnProgress }>();

async function auditAll(set: TraceSet, onProgress: OnProgress): Promise<AuditedTrace[]> {
  const [writing, percent] = [writingTools(set), Math.ceil(set.size / 100)];
  const traces: AuditedTrace[] = [];
  for await (const trace of tracesIn(set)) {
    traces.push(auditTrace(trace, traces.length, { writing }));
    if (traces.length % percent === 0) onProgress(traces.length / set.size);
  }
  return traces;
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

export async function auditOf(
  set: TraceSet,
  onProgress: OnProgress = () => {},
): Promise<AuditedTrace[]> {
  const state = canonicalJson([set.shelf, sorted(writingTools(set))]);
  const tellAll: OnProgress = (share) => {
    for (const watcher of watchers) if (watcher.state === state) watcher.onProgress(share);
  };
  const watcher = { state, onProgress };
  watchers.add(watcher);
  const traces = audited(state, () => auditAll(set, tellAll));
  return withOpinions(await traces.finally(() => watchers.delete(watcher)), await reviewsOf(set));
}

export async function auditReport(id: string): Promise<AuditReport> {
  const set = await getTraceSet(id);
  return reportOf(set, await auditOf(set), await reviewsOf(set));
}

export async function auditOverview(id: string, onProgress?: OnProgress): Promise<AuditOverview> {
  const set = await getTraceSet(id);
  return overviewOf(set, await auditOf(set, onProgress), await reviewsOf(set));
}

const FILTERS: Record<WriteFilter, (write: AuditedWrite) => boolean> = {
  flagged: ({ flagged }) => flagged,
  doubted: ({ doubted }) => doubted,
  wrong: isCalledWrong,
  all: () => true,
};

/** Flagged writes come first, then doubted ones. Among those, the ones that went through lead. */
export async function writePage(
  id: string,
  filter: WriteFilter,
  offset: number,
): Promise<Page<AuditedWrite & { name: string }>> {
  const urgency = ({ flagged, doubted, refused }: AuditedWrite): number =>
    4 * Number(flagged) + 2 * Number(doubted) + Number((flagged || doubted) && !refused);
  const rows = (await auditOf(await getTraceSet(id)))
    .flatMap(({ name, writes }) =>
      writes.filter(FILTERS[filter]).map((write) => ({ ...write, name })),
    )
    .sort((a, b) => urgency(b) - urgency(a));
  return pageOf(rows, offset);
}

export async function tracePage(
  id: string,
  { order, least = 0, most = Infinity }: TraceChoice,
  offset: number,
): Promise<Page<TraceRow>> {
  const rows = (await auditOf(await getTraceSet(id))).map(rowOf);
  if (order === 'file') return pageOf(rows, offset);
  const within = rows.filter((row) => row[order] >= least && row[order] <= most);
  return pageOf(
    within.sort((a, b) => b[order] - a[order]),
    offset,
  );
}

export async function traceEpisode(set: TraceSet, number: number): Promise<TraceEpisode> {
  const stored = await episodeIn(set, number);
  if (!stored) throw new InputError(`episode: This set has no trace ${canonicalJson(number)}.`);
  return stored;
}

/** One trace with its findings, without auditing the rest. */
export async function replayedTrace(
  id: string,
  number: number,
): Promise<{ title: string; episode: TraceEpisode; audit: AuditedTrace }> {
  const set = await getTraceSet(id);
  const episode = await traceEpisode(set, number);
  const byRule = auditTrace(traceOf(episode), number, { writing: writingTools(set) });
  const [audit = byRule] = withOpinions([byRule], await reviewsOf(set));
  return { title: set.title, episode, audit };
}

export async function setToolWrites(id: string, tool: string, writes: boolean): Promise<void> {
  if (typeof writes !== 'boolean') throw new InputError('writes: Expected true or false.');
  await updateTraceSet(id, ({ tools, corrections }) => {
    const inferred = tools.find(({ name }) => name === tool);
    if (!inferred) throw new InputError(`tool: These traces call no tool ${canonicalJson(tool)}.`);
    const others = Object.entries(corrections).filter(([name]) => name !== tool);
    const entries = writes === inferred.writes ? others : [...others, [tool, writes] as const];
    return { corrections: Object.fromEntries(entries) };
  });
}
