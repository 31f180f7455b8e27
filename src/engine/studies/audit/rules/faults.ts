import { messageOf } from '../../../core/schema/errors';
import { compile } from '../../../gate/rules/expression';
import { patternOf } from '../../../gate/rules/patterns';
import { rule as ruleSchema, type Rule } from '../../../gate/schema/rules';
import type { RuleFaults } from '../schema/rules';

/** What is wrong with each field of a rule that is still being written. */
export function faultsOf(rule: Rule, earlier: Rule[]): RuleFaults {
  const faults: RuleFaults = {};
  for (const { path, message } of ruleSchema.safeParse(rule).error?.issues ?? [])
    faults[path[0] as keyof Rule] ??= message;
  if (earlier.some(({ id }) => id.trim() === rule.id.trim()))
    faults.id ??= 'Another rule has this name';
  for (const field of ['when', 'require'] as const) {
    const source = rule[field];
    try {
      if (source !== undefined && !faults[field]) compile(source, patternOf);
    } catch (error) {
      faults[field] = messageOf(error);
    }
  }
  return faults;
}

export const canRun = ({ tool, when, require }: RuleFaults): boolean => !(tool ?? when ?? require);
