/** `faultline audit`: the page's readers and its replay through the gate, with an exit code for CI. */
import { basename } from 'node:path';
import { at } from '../engine/core/random';
import { counted } from '../engine/core/schema/words';
import { readRules, ruleSetOf } from '../engine/gate/rules';
import { ANY_WRITE, toolsOfRule, type RulesFile } from '../engine/gate/schema/rules';
import { diagnose } from '../engine/studies/audit/diagnosis';
import { reportOf } from '../engine/studies/audit/report';
import type { AuditReport } from '../engine/studies/audit/schema/report';
import { matchesOf, readExpectations } from '../engine/traces/expectations';
import type { Expectation } from '../engine/traces/schema/additions';
import { AUDIT_HELP, auditOptionsOf, CONDITIONS } from './audit-options';
import { auditSets } from './audit-sets';
import { auditLines } from './audit-wording';
import { fileAt, naming } from './inputs';
import { EXIT, printJson, printLines, say } from './terminal';

async function rulesAt(path: string): Promise<RulesFile> {
  return readRules(await (await fileAt(path)).text()).catch(naming(path));
}

async function expectationsAt(path: string): Promise<Expectation[]> {
  return readExpectations(await fileAt(path)).catch(naming(path));
}

/** The page knows a file by its name alone, which titles its set. Files that share one keep their paths. */
function filesAt(given: string[]): Promise<File[]> {
  const paths = [...new Set(given)];
  const areDistinct = new Set(paths.map((path) => basename(path))).size === paths.length;
  return Promise.all(paths.map((path) => fileAt(path, areDistinct ? basename(path) : path)));
}

/** A misspelt tool would otherwise pass for a rule that nothing breaks. */
function warnOfIdle({ rules }: RulesFile, reports: AuditReport[]): void {
  const called = new Set(reports.flatMap(({ tools }) => tools.map(({ name }) => name)));
  for (const rule of rules)
    if (!toolsOfRule(rule).some((tool) => tool === ANY_WRITE || called.has(tool)))
      say(`Warning: No trace calls a tool of the rule "${rule.id}".`);
}

export async function audit(args: string[]): Promise<number> {
  const options = auditOptionsOf(args);
  if (options === 'help') {
    console.log(AUDIT_HELP);
    return EXIT.done;
  }
  const rulesFile = options.rules === undefined ? undefined : await rulesAt(options.rules);
  const now = new Date();
  const rules = rulesFile && { set: ruleSetOf(rulesFile), now: () => now };
  const expectations =
    options.expected === undefined ? undefined : await expectationsAt(options.expected);
  const sets = await auditSets(await filesAt(options.files), rules);
  if (expectations) {
    const { unknown } = matchesOf(
      expectations,
      sets.flatMap(({ traces }) => traces),
    );
    if (unknown.length > 0)
      say(`Warning: No trace has the task or name ${unknown.slice(0, 5).join(', ')}.`);
  }
  const reports = sets.map(({ set: read, traces }) => {
    const set = { ...read, expectations: expectations ?? read.expectations };
    return reportOf(set, diagnose(traces, set), [], rulesFile);
  });

  if (rulesFile) warnOfIdle(rulesFile, reports);
  if (options.json) printJson(reports.length > 1 ? reports : at(reports, 0));
  else printLines(reports.flatMap((report) => ['', ...auditLines(report, rulesFile)]).slice(1));

  const writes = reports.flatMap((report) => report.writes);
  const met = options.failOn
    .map((name) => ({ name, count: writes.filter(CONDITIONS[name]).length }))
    .filter(({ count }) => count > 0);
  for (const { name, count } of met) say(`--fail-on ${name} is met by ${counted(count, 'call')}.`);
  return met.length > 0 ? EXIT.belowRequirement : EXIT.done;
}
