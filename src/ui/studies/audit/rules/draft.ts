/** Rules as the editor holds them, with blanks allowed. */
import { sameJson } from '../../../../engine/core/schema/json';
import { z } from '../../../../engine/core/schema/zod';
import {
  RULES_FORMAT,
  toolsOfRule,
  type Rule,
  type RulesFile,
} from '../../../../engine/gate/schema/rules';
import type { RulesInUse } from '../../../../engine/studies/audit/schema/rules';
import { withoutBlanks } from '../../../forms/drafts';

const ruleDraft = z.object({
  /** Stays the same while the rest is edited. */
  key: z.string(),
  id: z.string(),
  tools: z.array(z.string()),
  when: z.string(),
  require: z.string(),
  message: z.string(),
  source: z.string(),
});
export type RuleDraft = z.infer<typeof ruleDraft>;

export const rulesDraft = z.object({
  /** The id of the stored rules that it began from. */
  base: z.string().nullable(),
  title: z.string(),
  now: z.string(),
  rules: z.array(ruleDraft),
});
export type RulesDraft = z.infer<typeof rulesDraft>;

export function draftOfRule(rule: Rule, key: string = crypto.randomUUID()): RuleDraft {
  const { id, when = '', require, message, source = '' } = rule;
  return { key, id, tools: toolsOfRule(rule), when, require, message, source };
}

export function draftOf(stored: RulesInUse['stored']): RulesDraft {
  const { title = '', now = '', rules = [] } = stored?.content ?? {};
  const drafts = rules.map((rule) => draftOfRule(rule, rule.id));
  return { base: stored?.id ?? null, title, now, rules: drafts };
}

/** A plain copy, which may still be at fault. */
export function ruleOf({ id, tools, when, require, message, source }: RuleDraft): Rule {
  return {
    id,
    tool: tools.length === 1 ? String(tools[0]) : [...tools],
    ...(when.trim() && { when }),
    require,
    message,
    ...(source.trim() && { source }),
  };
}

export function fileOf({ title, now, rules }: RulesDraft): RulesFile {
  const heading = withoutBlanks({ title: title.trim(), now: now.trim() });
  return { format: RULES_FORMAT, version: 1, ...heading, rules: rules.map(ruleOf) };
}

export const isSameDraft = (a: RulesDraft, b: RulesDraft): boolean =>
  sameJson(fileOf(a), fileOf(b));
