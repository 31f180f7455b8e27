/** The arguments of `faultline audit`. */
import { InputError } from '../engine/core/schema/errors';
import type { AuditReport } from '../engine/studies/audit/schema/report';
import { readArguments } from './terminal';

export const AUDIT_HELP = `Usage: faultline audit FILES… [options]

Prints why logged traces failed, and the calls that the gate would have stopped.
It reads every trace format that the page does, and calls no model.

      --rules FILE       Your own rules, as YAML or JSON.
      --expected FILE    Outcomes and expected calls, by task or trace, as JSON or a table.
      --json             Print the page's report. If the files make several sets, a list of them.
      --fail-on flagged  Fail if provenance flags any write.
      --fail-on broken   Fail if any call breaks a rule. Both conditions may be given.
  -h, --help             Show this text.

Exit codes: 0 done, 1 a --fail-on condition is met, 2 bad input, 4 any other error.`;

const OPTIONS = {
  rules: { type: 'string', multiple: true },
  expected: { type: 'string' },
  json: { type: 'boolean' },
  'fail-on': { type: 'string', multiple: true },
  help: { type: 'boolean', short: 'h' },
} as const;

type Write = AuditReport['writes'][number];

export const CONDITIONS = {
  flagged: ({ flagged }: Write) => flagged,
  broken: ({ broken }: Write) => broken.length > 0,
};
type Condition = keyof typeof CONDITIONS;

export interface AuditOptions {
  files: string[];
  rules?: string;
  expected?: string;
  json?: boolean;
  failOn: Condition[];
}

function conditionOf(name: string): Condition {
  if (Object.hasOwn(CONDITIONS, name)) return name as Condition;
  throw new InputError(`--fail-on takes flagged or broken, not "${name}".`);
}

export function auditOptionsOf(args: string[]): AuditOptions | 'help' {
  const { values, positionals: files } = readArguments(
    { args, options: OPTIONS, allowPositionals: true },
    AUDIT_HELP,
  );
  if (values.help) return 'help';
  if (files.length === 0) throw new InputError(`Name at least one file.\n\n${AUDIT_HELP}`);
  const [rules, ...moreRules] = values.rules ?? [];
  if (moreRules.length > 0) throw new InputError('--rules takes one file.');
  const failOn = [...new Set(values['fail-on']?.map(conditionOf))];
  if (failOn.includes('broken') && rules === undefined)
    throw new InputError('--fail-on broken needs --rules.');
  return { files, rules, expected: values.expected, json: values.json, failOn };
}
