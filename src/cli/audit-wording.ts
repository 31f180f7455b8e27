/** An audit's report, as lines of text. */
import { at } from '../engine/core/random';
import { counted } from '../engine/core/schema/words';
import type { RulesFile } from '../engine/gate/schema/rules';
import {
  BASES,
  CAUSES,
  differenceText,
  type Basis,
} from '../engine/studies/audit/schema/diagnosis';
import type { AuditReport, TraceRow } from '../engine/studies/audit/schema/report';

const LONGEST_ARGUMENTS = 200;
const LISTED = 5;

function findingLines(found: AuditReport['findings'][number], report: AuditReport): string[] {
  const { trace, step, tool, args, decision, reasons, broken, refused } = found;
  const { name, success } = at(report.traces, trace);
  const outcome = success === null ? '' : ` (${success ? 'passed' : 'failed'})`;
  return [
    `${decision.padEnd(5)}${name}${outcome}, call ${step + 1}: ${tool} ${cut(JSON.stringify(args))}`,
    ...[
      ...reasons,
      ...(broken.length > 0 ? [`It breaks ${broken.join(', ')}.`] : []),
      ...(refused ? ['The tool refused it.'] : []),
    ].map((line) => `     ${line}`),
    '',
  ];
}

function ruleLine(id: string, { writes }: AuditReport): string {
  const breaking = writes.filter(({ broken }) => broken.includes(id));
  const traces = new Set(breaking.map(({ trace }) => trace)).size;
  const unchecked = writes.filter((write) => write.unchecked.includes(id)).length;
  const finding =
    traces > 0
      ? `broken by ${counted(breaking.length, 'call')} in ${counted(traces, 'trace')}`
      : 'never broken';
  return `Rule ${id}: ${finding}${unchecked > 0 ? `, unchecked for ${counted(unchecked, 'call')}` : ''}.`;
}

const cut = (text: string): string =>
  text.length > LONGEST_ARGUMENTS ? `${text.slice(0, LONGEST_ARGUMENTS)}…` : text;

function diagnosisLines({ name, diagnosis, dismissed }: TraceRow): string[] {
  if (!diagnosis || dismissed) return [];
  const found = diagnosis.differences.map(
    (one) => `${one.step === null ? '' : `call ${one.step + 1}: `}${differenceText(one)}`,
  );
  const lines = [
    ...(found.length > 0 ? found : [`${CAUSES.unexplained.title}.`]),
    ...diagnosis.unmet,
  ];
  return [`fail ${name}`, ...lines.map((line) => `     ${cut(line)}`), ''];
}

function causeLines({ headlines, causes, bases, errors }: AuditReport): string[] {
  const row = (count: number, text: string): string => `${String(count).padStart(6)}  ${text}`;
  return [
    headlines.failures,
    ...causes.map(({ kind, traces, tools }) => {
      const named = tools.slice(0, LISTED).map((one) => `${one.tool} ${one.traces}`);
      return row(
        traces,
        `${CAUSES[kind].title} [${kind}]${named.length > 0 ? `: ${named.join(', ')}` : ''}`,
      );
    }),
    ...Object.entries(bases).map(
      ([basis, traces]) =>
        traces > 0 && `${counted(traces, 'failure')} compared with ${BASES[basis as Basis]}.`,
    ),
    errors.length > 0 && 'Commonest tool errors, by traces:',
    ...errors
      .slice(0, LISTED)
      .map(({ traces, tool, pattern }) => row(traces, `${tool}: ${pattern}`)),
  ].filter((line): line is string => Boolean(line));
}

/** The totals come last, where a long list leaves them in view. */
export function auditLines(report: AuditReport, rules?: RulesFile): string[] {
  const { title, format, size, calls, tools, findings, headlines } = report;
  const writing = tools.filter(({ writes }) => writes).map(({ name }) => name);
  return [
    `${title} (${format}): ${counted(size, 'trace')}, ${counted(calls, 'tool call')}`,
    `Taken to write: ${writing.join(', ') || 'no tool'}`,
    '',
    ...findings
      .filter(({ decision }) => decision !== 'allow')
      .flatMap((found) => findingLines(found, report)),
    ...report.traces.flatMap(diagnosisLines),
    ...causeLines(report),
    headlines.gate,
    ...(rules?.rules.map(({ id }) => ruleLine(id, report)) ?? []),
  ];
}
