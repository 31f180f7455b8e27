/** An audit's report, as lines of text. */
import { at } from '../engine/core/random';
import { counted } from '../engine/core/schema/words';
import type { RulesFile } from '../engine/gate/schema/rules';
import type { AuditReport } from '../engine/studies/audit/schema/report';

const LONGEST_ARGUMENTS = 200;

function findingLines(found: AuditReport['findings'][number], report: AuditReport): string[] {
  const { trace, step, tool, args, decision, reasons, broken, refused } = found;
  const { name, success } = at(report.traces, trace);
  const outcome = success === null ? '' : ` (${success ? 'passed' : 'failed'})`;
  const given = JSON.stringify(args);
  const shown = given.length > LONGEST_ARGUMENTS ? `${given.slice(0, LONGEST_ARGUMENTS)}…` : given;
  return [
    `${decision.padEnd(5)}${name}${outcome}, call ${step + 1}: ${tool} ${shown}`,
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

/** The totals come last, where a long list leaves them in view. */
export function auditLines(report: AuditReport, rules?: RulesFile): string[] {
  const { title, format, size, calls, tools, findings, finding } = report;
  const writing = tools.filter(({ writes }) => writes).map(({ name }) => name);
  return [
    `${title} (${format}): ${counted(size, 'trace')}, ${counted(calls, 'tool call')}`,
    `Taken to write: ${writing.join(', ') || 'no tool'}`,
    '',
    ...findings
      .filter(({ decision }) => decision !== 'allow')
      .flatMap((found) => findingLines(found, report)),
    finding,
    ...(rules?.rules.map(({ id }) => ruleLine(id, report)) ?? []),
  ];
}
