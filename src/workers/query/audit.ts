/** The audit of a stored set. It is worked out when first asked for, and never stored. */
import { InputError } from '../../engine/core/schema/errors';
import { canonicalJson, sorted } from '../../engine/core/schema/json';
import { check, z } from '../../engine/core/schema/zod';
import type { Rule, RulesFile } from '../../engine/gate/schema/rules';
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
import { auditTrace, type AuditSetting } from '../../engine/studies/audit/trace';
import type { Run } from '../../engine/studies/schema/run';
import { traceOf, type TraceEpisode } from '../../engine/traces/schema/episode';
import { writingTools, type TraceSet } from '../../engine/traces/schema/trace';
import { getRules, rulesInUse } from '../../store/rules';
import { episodeStoreOf } from '../../store/runs';
import { episodeIn, getTraceSet, reviewRunsOf, tracesIn, updateTraceSet } from '../../store/traces';
import { latest } from './latest';

export { allTraceSets as traceSets } from '../../store/traces';

type OnProgress = (share: number) => void;

/** The last set that was audited, for as long as its rules and the tools that write stay the same. */
const audited = latest<AuditedTrace[]>();
/** Who waits for an audit, by what it is of. */
const watchers = new Set<{ state: string; onProgress: OnProgress }>();

const reportOptions = z.object({ rules: z.string().nullable().optional() });

/** Those that the set uses, unless others are named, or none by null. */
async function rulesFor(set: TraceSet, id?: string | null): Promise<RulesFile | null> {
  if (id === undefined) return (await rulesInUse(set)).stored?.content ?? null;
  return id === null ? null : getRules(id);
}

async function settingOf(set: TraceSet, rules: RulesFile | null): Promise<AuditSetting> {
  const writing = writingTools(set);
  if (!rules) return { writing };
  const { ruleSetOf } = await import('../../engine/gate/rules');
  return { writing, rules: { set: ruleSetOf(rules), now: () => new Date() } };
}

async function auditAll(
  set: TraceSet,
  rules: RulesFile | null,
  onProgress: OnProgress,
): Promise<AuditedTrace[]> {
  const [setting, percent] = [await settingOf(set, rules), Math.ceil(set.size / 100)];
  const traces: AuditedTrace[] = [];
  for await (const trace of tracesIn(set)) {
    traces.push(auditTrace(trace, traces.length, setting));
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

async function auditWith(
  set: TraceSet,
  rules: RulesFile | null,
  onProgress: OnProgress = () => {},
): Promise<AuditedTrace[]> {
  const state = canonicalJson([set.shelf, sorted(writingTools(set)), rules]);
  const tellAll: OnProgress = (share) => {
    for (const watcher of watchers) if (watcher.state === state) watcher.onProgress(share);
  };
  const watcher = { state, onProgress };
  watchers.add(watcher);
  const traces = audited(state, () => auditAll(set, rules, tellAll));
  return withOpinions(await traces.finally(() => watchers.delete(watcher)), await reviewsOf(set));
}

export async function auditOf(set: TraceSet): Promise<AuditedTrace[]> {
  return auditWith(set, await rulesFor(set));
}

export async function auditReport(id: string, options: object = {}): Promise<AuditReport> {
  const set = await getTraceSet(id);
  const rules = await rulesFor(set, check(reportOptions, options).rules);
  return reportOf(set, await auditWith(set, rules), await reviewsOf(set), rules ?? undefined);
}

export async function auditOverview(id: string, onProgress?: OnProgress): Promise<AuditOverview> {
  const set = await getTraceSet(id);
  const rules = await rulesFor(set);
  const traces = await auditWith(set, rules, onProgress);
  return overviewOf(set, traces, await reviewsOf(set), rules ?? undefined);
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
): Promise<{ title: string; episode: TraceEpisode; audit: AuditedTrace; rules: Rule[] }> {
  const set = await getTraceSet(id);
  const episode = await traceEpisode(set, number);
  const rules = await rulesFor(set);
  const byRule = auditTrace(traceOf(episode), number, await settingOf(set, rules));
  const [audit = byRule] = withOpinions([byRule], await reviewsOf(set));
  return { title: set.title, episode, audit, rules: rules?.rules ?? [] };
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
