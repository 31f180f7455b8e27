import { groups, max, median, sum } from 'd3';
import { own } from '../../core/schema/json';
import { counted, whole } from '../../core/schema/words';
import { FLAGS } from '../../gate/schema/findings';
import type { RulesFile } from '../../gate/schema/rules';
import type { Share } from '../../stats/schema';
import { kOfN, passAllByK } from '../../stats/shares';
import { loggedUsage, type TraceSetContent } from '../../traces/schema/trace';
import { failuresFinding, failuresOf } from './diagnosis/causes';
import { inquiryOf, isAboutWrites, modelReviewOf, type StoredReview } from './review/opinions';
import { summaryOf } from './rules/tally';
import {
  DOUBTS,
  isCalledWrong,
  type Argument,
  type DiagnosedTrace,
  type AuditedWrite,
} from './schema/findings';
import type {
  AuditOverview,
  AuditReport,
  Load,
  LoadBand,
  Objections,
  PassK,
  TraceRow,
} from './schema/report';
import type { RulesSummary } from './schema/rules';

const BANDS = 5;
const LARGEST_K = 10;

function shareOf<T>(all: T[], counts: (one: T) => unknown, independent = all.length): Share {
  return kOfN(all.filter(counts).length, all.length, independent);
}

/** Repeats of a task are not independent, so the interval counts tasks. */
function successOf(scored: DiagnosedTrace[]): Share {
  const tasks = new Set(scored.map(({ task, trace }) => task ?? trace));
  return shareOf(scored, ({ success }) => success, tasks.size);
}

function objectionsOf<Kind extends string>(
  traces: DiagnosedTrace[],
  kinds: Record<Kind, string>,
  kindOf: (argument: Argument) => Kind | undefined,
): Objections<Kind> {
  const all = traces.flatMap(({ writes }) => writes);
  const isObjected = (write: AuditedWrite): boolean => write.arguments.some(kindOf);
  const byKind = Object.keys(kinds).map((kind) => [
    kind,
    all.filter((write) => write.arguments.some((one) => kindOf(one) === kind)).length,
  ]);
  return {
    writes: shareOf(all, isObjected),
    traces: shareOf(traces, ({ writes }) => writes.some(isObjected)),
    byKind: Object.fromEntries(byKind) as Record<Kind, number>,
  };
}

/** Where some traces have outcomes, those without are left out of a load that has both. */
function loadsOf(traces: DiagnosedTrace[]): Load[] {
  const loads = groups(
    traces,
    ({ sc }) => sc,
    ({ dd }) => dd,
  ).flatMap(([sc, byDd]) =>
    byDd.map(([dd, cell]) => {
      const scored = cell.filter(({ success }) => success !== null);
      const successes = scored.length > 0 ? scored.filter(({ success }) => success).length : null;
      return { sc, dd, n: scored.length || cell.length, successes };
    }),
  );
  return loads.sort((a, b) => a.sc - b.sc || a.dd - b.dd);
}

/** Bands of about equal size. Traces of one load always share a band. */
function bandsOf(scored: DiagnosedTrace[], axis: 'sc' | 'dd'): LoadBand[] {
  const bands: DiagnosedTrace[][] = [];
  for (const [, level] of groups(scored, (one) => one[axis]).sort(([a], [b]) => a - b)) {
    const last = bands.at(-1);
    const isFull = !last || last.length >= scored.length / (axis === 'sc' ? BANDS : 2 * BANDS);
    if (isFull) bands.push(level);
    else bands[bands.length - 1] = last.concat(level);
  }
  // What is left over is too little to stand alone.
  const [rest = []] = bands.slice(-1);
  if (bands.length > 1 && rest.length < scored.length / (2 * BANDS))
    bands.splice(-2, 2, bands.slice(-2).flat());
  return bands.map((band) => ({
    from: band[0]?.[axis] ?? 0,
    to: band.at(-1)?.[axis] ?? 0,
    median: median(band, (one) => one[axis]) ?? 0,
    ...successOf(band),
  }));
}

function passKOf(scored: DiagnosedTrace[]): PassK[] {
  const tasks = groups(scored, ({ task, trace }) => task ?? trace).map(([, repeats]) => ({
    n: repeats.length,
    successes: repeats.filter(({ success }) => success).length,
  }));
  return passAllByK(tasks, LARGEST_K);
}

function usageOf(traces: DiagnosedTrace[]): AuditOverview['usage'] {
  const logged = traces.flatMap(({ usage }) => usage ?? []);
  const totals = loggedUsage
    .keyof()
    .options.flatMap((field) =>
      logged.some((usage) => field in usage)
        ? [[field, sum(logged, (usage) => usage[field])] as const]
        : [],
    );
  return { ...Object.fromEntries(totals), traces: logged.length };
}

function findingOf(calls: number, { writes, traces }: Objections<string>): string {
  if (calls === 0) return 'These traces call no tools, so there is nothing to audit.';
  if (writes.n === 0)
    return 'None of the tools called here seems to change anything, so there is nothing to audit.';
  const all = counted(writes.n, 'write');
  if (writes.k === 0) return `No suspect argument was found in ${all}.`;
  return `A suspect argument, such as an id that the agent never saw, was found in ${writes.k.toLocaleString('en')} of ${all}, in ${traces.k.toLocaleString('en')} of ${counted(traces.n, 'trace')}.`;
}

function rulesFindingOf({ broken, unchecked, traces }: RulesSummary): string {
  const rest = unchecked > 0 ? ` ${counted(unchecked, 'write')} could not be checked.` : '';
  if (broken === 0) return `No write breaks a rule.${rest}`;
  return `${counted(broken, 'write')} ${broken === 1 ? 'breaks' : 'break'} a rule, in ${whole(traces.k)} of ${counted(traces.n, 'trace')}.${rest}`;
}

/** `rulesFile` holds the rules that the traces were audited with. */
export function overviewOf(
  set: TraceSetContent,
  traces: DiagnosedTrace[],
  stored: StoredReview[] = [],
  rulesFile?: RulesFile,
): AuditOverview {
  const writes = traces.flatMap((trace) => trace.writes);
  const reviews = stored.filter(isAboutWrites).map((review) => modelReviewOf(review, writes));
  const { id, title, format, size, corrections } = set;
  const scored = traces.filter(({ success }) => success !== null);
  const calls = sum(traces, (one) => one.calls);
  const provenance = objectionsOf(traces, FLAGS, ({ flag }) => flag?.kind);
  const rules = rulesFile ? summaryOf(rulesFile, traces) : null;
  const lead = rules && writes.length > 0 ? `${rulesFindingOf(rules)} ` : '';
  const spanOf = (axis: 'sc' | 'dd'): AuditOverview['sc'] => ({
    median: median(traces, (one) => one[axis]) ?? 0,
    max: max(traces, (one) => one[axis]) ?? 0,
  });
  const failures = failuresOf(traces);
  const headlines = {
    failures: failuresFinding(failures),
    gate: lead + findingOf(calls, provenance),
  };
  return {
    id,
    title,
    format,
    finding: `${headlines.failures} ${headlines.gate}`.trim(),
    headlines,
    ...failures,
    size,
    calls,
    usage: usageOf(traces),
    expectations: set.expectations?.length ?? 0,
    inquiries: stored.filter((review) => !isAboutWrites(review)).map(inquiryOf),
    tools: set.tools.map((tool) => {
      const writes = own(corrections, tool.name) ?? tool.writes;
      return { ...tool, writes, corrected: writes !== tool.writes };
    }),
    provenance,
    rightObject: objectionsOf(traces, DOUBTS, ({ doubt }) => doubt?.kind),
    rules,
    review: reviews.find(({ model, wrong }) => model && wrong.n > 0) ?? reviews[0] ?? null,
    reviews,
    calledWrong: writes.filter(isCalledWrong).length,
    loads: loadsOf(traces),
    sc: spanOf('sc'),
    dd: spanOf('dd'),
    success: scored.length > 0 ? successOf(scored) : null,
    successBy: { sc: bandsOf(scored, 'sc'), dd: bandsOf(scored, 'dd') },
    passK: passKOf(scored),
  };
}

export function rowOf({ writes, signs, ...trace }: DiagnosedTrace): TraceRow {
  return {
    ...trace,
    errors: signs.errors,
    writes: writes.length,
    flagged: writes.filter(({ flagged }) => flagged).length,
    doubted: writes.filter(({ doubted }) => doubted).length,
    broken: writes.filter(({ broken }) => broken.length > 0).length,
    unchecked: writes.filter(({ unchecked }) => unchecked.length > 0).length,
  };
}

export function reportOf(
  set: TraceSetContent,
  traces: DiagnosedTrace[],
  reviews: StoredReview[] = [],
  rulesFile?: RulesFile,
): AuditReport {
  const all = traces.flatMap(({ writes }) => writes);
  return {
    ...overviewOf(set, traces, reviews, rulesFile),
    writes: all.map(({ trace, tool, args, flagged, decision, broken, unchecked }) => ({
      trace,
      tool,
      args,
      flagged,
      decision,
      broken,
      unchecked,
    })),
    findings: all.flatMap((found, write) =>
      found.decision !== 'allow' || found.doubted || isCalledWrong(found)
        ? { write, ...found }
        : [],
    ),
    traces: traces.map(rowOf),
  };
}
