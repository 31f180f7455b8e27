/** Why each failed trace failed, by the best evidence at hand. The gate never sees a key. */
import { group, least, sort } from 'd3';
import { own } from '../../../core/schema/json';
import { handsOver, runsCode, seemsToWrite } from '../../../gate/writes';
import type { AnswerKey, ExpectedCall } from '../../../traces/schema/key';
import { writingTools, type Trace, type TraceSetContent } from '../../../traces/schema/trace';
import type { Diagnosis, Difference } from '../schema/diagnosis';
import type { AuditedWrite, DiagnosedTrace, ExaminedTrace } from '../schema/findings';
import { auditTrace, type AuditSetting } from '../trace';
import { signsOf } from './signs';
import { identifiersIn, matches, writeDifferences } from './writes';

/** Of a task's passing runs, this many are tried, and the nearest is taken. */
const PASSES_TRIED = 10;

/** All that diagnosis needs of a trace, so that the trace need not be read again. */
export function examine(trace: Trace, id: number, setting: AuditSetting): ExaminedTrace {
  const { key, usage = null, model } = trace;
  return {
    ...auditTrace(trace, id, setting),
    model,
    usage,
    key,
    signs: signsOf(trace, setting.writing),
  };
}

type Writes = (tool: string) => boolean;

/** A key may name a tool that no trace ever called. */
export function writesIn(set: TraceSetContent): Writes {
  const [writing, known] = [writingTools(set), new Set(set.tools.map(({ name }) => name))];
  return (tool) => (known.has(tool) ? writing.has(tool) : seemsToWrite(tool));
}

function against(trace: ExaminedTrace, expected: ExpectedCall[], writes: Writes): Difference[] {
  const made = trace.writes.filter(({ tool }) => writes(tool));
  return writeDifferences(
    made,
    expected.filter(({ tool }) => writes(tool)),
  );
}

export function callsOfPass({ writes, signs: { handOver } }: ExaminedTrace): ExpectedCall[] {
  const made = writes.filter(({ refused }) => !refused);
  return [...made, ...(handOver ? [{ tool: handOver.tool, args: {} }] : [])];
}

const found = (
  kind: Difference['kind'],
  { tool, step, args }: AuditedWrite,
  detail?: string,
): Difference => ({ kind, tool, step, args, detail });

/** With nothing to compare: the last refusal of each tool that never went through afterwards, and what provenance flags. */
function byGateAlone({ writes: all }: ExaminedTrace, writes: Writes): Difference[] {
  const lastOfEach = new Map(
    all.filter(({ tool }) => writes(tool)).map((write) => [write.tool, write]),
  );
  return [
    ...[...lastOfEach.values()].flatMap((write) =>
      write.refused ? found('refused-write', write) : [],
    ),
    ...all.flatMap((write) =>
      write.flagged && !write.refused ? found('flagged-write', write, write.reasons.join(' ')) : [],
    ),
  ];
}

/**
 * Adds what needs no comparison. A broken rule explains no write that was expected, and a hand-over only
 * what was left undone, or what nothing else does.
 */
function completed(
  trace: ExaminedTrace,
  compared: Difference[],
  expected: ExpectedCall[],
): Difference[] {
  const { errors, loops, handOver } = trace.signs;
  const isAsExpected = (write: AuditedWrite): boolean =>
    expected.some((call) => matches(write, call)) &&
    !compared.some(({ step }) => step === write.step);
  const differences = [
    ...compared.map((one) =>
      one.kind === 'refused-write'
        ? { ...one, detail: errors.find(({ step }) => step === one.step)?.message }
        : one,
    ),
    ...trace.writes.flatMap((write) =>
      write.broken.length > 0 && !write.refused && !isAsExpected(write)
        ? found('broken-rule', write, write.broken.join(', '))
        : [],
    ),
    ...loops.map(({ times, ...call }): Difference => ({
      kind: 'loop',
      ...call,
      detail: `${times} times`,
    })),
  ];
  const isUndone =
    differences.length === 0 || differences.some(({ kind }) => kind === 'missing-write');
  if (handOver && isUndone && !expected.some(({ tool }) => handsOver(tool)))
    differences.push({ kind: 'handed-over', ...handOver });
  return sort(differences, ({ step }) => step ?? Infinity);
}

/** Other commands can have the same effect, so two such runs cannot be compared write by write. */
function ranCode({ writes }: ExaminedTrace): boolean {
  return writes.some(({ tool, args }) => runsCode(tool) && identifiersIn(args).length === 0);
}

function diagnosisOf(
  trace: ExaminedTrace,
  key: AnswerKey | undefined,
  passes: ExaminedTrace[],
  writes: Writes,
): Diagnosis {
  if (key) {
    const differences = completed(trace, against(trace, key.calls, writes), key.calls);
    return { basis: 'expected', differences, unmet: key.unmet ?? [] };
  }
  const comparable = ranCode(trace)
    ? []
    : passes.slice(0, PASSES_TRIED).filter((pass) => !ranCode(pass));
  const compared = comparable.map((pass): Diagnosis => {
    const calls = callsOfPass(pass);
    const differences = completed(trace, against(trace, calls, writes), calls);
    return { basis: 'passing-run', against: pass.trace, differences, unmet: [] };
  });
  return (
    least(compared, ({ differences }) => differences.length) ?? {
      basis: 'gate',
      differences: completed(trace, byGateAlone(trace, writes), []),
      unmet: [],
    }
  );
}

/** A trace with no outcome, but with calls that the user expects, passes if its writes and its hand-over match them. */
export function withExpectations(traces: ExaminedTrace[], set: TraceSetContent): ExaminedTrace[] {
  const { expectations = [] } = set;
  const [byName, byTask] = [
    group(expectations, (row) => row.trace),
    group(expectations, (row) => row.task),
  ];
  const writes = writesIn(set);
  return traces.map((trace) => {
    const rows = [
      ...((trace.task !== null && byTask.get(trace.task)) || []),
      ...(byName.get(trace.name) ?? []),
    ];
    if (rows.length === 0) return trace;
    const calls = rows.findLast((row) => row.calls)?.calls;
    const stated = rows.findLast((row) => row.success !== undefined)?.success ?? trace.success;
    if (!calls) return { ...trace, success: stated };
    const isHandOverDue = !trace.signs.handOver && calls.some(({ tool }) => handsOver(tool));
    return {
      ...trace,
      success: stated ?? (!isHandOverDue && against(trace, calls, writes).length === 0),
      key: { calls, ...(isHandOverDue && { unmet: ['It never made the expected hand-over.'] }) },
    };
  });
}

export function diagnose(
  examined: ExaminedTrace[],
  set: TraceSetContent,
  { hideKey = false } = {},
): DiagnosedTrace[] {
  const traces = withExpectations(examined, set);
  const passes = group(
    traces.filter(({ success, task }) => success && task !== null),
    ({ task }) => task,
  );
  const writes = writesIn(set);
  return traces.map((trace) => {
    const { key, ...rest } = trace;
    const { label = '', dismissed = false } = own(set.marks ?? {}, String(trace.trace)) ?? {};
    const diagnosis =
      trace.success === false
        ? diagnosisOf(trace, hideKey ? undefined : key, passes.get(trace.task) ?? [], writes)
        : null;
    return { ...rest, diagnosis, label, dismissed, modelDiagnoses: [] };
  });
}
