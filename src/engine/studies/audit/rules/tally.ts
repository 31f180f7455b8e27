import { toolsOfRule, type RulesFile } from '../../../gate/schema/rules';
import type { Share } from '../../../stats/schema';
import { kOfN } from '../../../stats/shares';
import type { AuditedTrace } from '../schema/findings';
import type { RulesSummary, RuleTally } from '../schema/rules';

type TraceOutcome = Pick<AuditedTrace, 'trace' | 'task' | 'success'>;

/** The lists have one member for each write. Repeats of a task are not independent, so intervals count tasks. */
export function tallyOf(
  traces: TraceOutcome[],
  broken: { trace: number }[],
  unchecked: unknown[],
): RuleTally {
  const stopped = new Set(broken.map(({ trace }) => trace));
  const shareOf = (among: TraceOutcome[]): Share =>
    kOfN(
      among.filter(({ trace }) => stopped.has(trace)).length,
      among.length,
      new Set(among.map(({ task, trace }) => task ?? trace)).size,
    );
  return {
    broken: broken.length,
    unchecked: unchecked.length,
    traces: shareOf(traces),
    failed: shareOf(traces.filter(({ success }) => success === false)),
    passing: shareOf(traces.filter(({ success }) => success === true)),
  };
}

export function summaryOf({ title, rules }: RulesFile, traces: AuditedTrace[]): RulesSummary {
  const writes = traces.flatMap((trace) => trace.writes);
  const tally = (counts: (ids: string[]) => boolean): RuleTally =>
    tallyOf(
      traces,
      writes.filter(({ broken }) => counts(broken)),
      writes.filter(({ unchecked }) => counts(unchecked)),
    );
  return {
    title: title ?? null,
    ...tally((ids) => ids.length > 0),
    byRule: rules.map((rule) => ({
      id: rule.id,
      tools: toolsOfRule(rule),
      message: rule.message,
      ...tally((ids) => ids.includes(rule.id)),
    })),
  };
}
