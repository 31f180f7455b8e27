import type { DraftedRule } from '../../../../engine/studies/audit/schema/drafting';
import { draftOfRule, type RuleDraft } from '../rules/draft';

/** A sentence that is not in the prompt is never shown, or kept, as if it were. */
export function proposalOf(rule: DraftedRule): RuleDraft {
  return draftOfRule({ ...rule, source: rule.isCited ? rule.source : '' }, rule.id);
}
