/** What code can check of a drafted rule. Whether it means what its sentence means is for the user. */
import { ANY_WRITE, rulesFile } from '../../../gate/schema/rules';
import { wordsOf } from '../../../gate/text';
import { faultsOf } from '../rules/faults';
import type { DraftedRule, DraftingBrief, RepliedRule } from '../schema/drafting';
import { unusedId } from '../schema/starters';

/** Fewer words could be found in any policy. */
const FEWEST_WORDS = 3;

/** Word for word, whatever the letter case, punctuation and Markdown. */
function isQuoteOf(policy: string, source: string): boolean {
  const words = wordsOf(source);
  return (
    words.length >= FEWEST_WORDS &&
    ` ${wordsOf(policy).join(' ')} `.includes(` ${words.join(' ')} `)
  );
}

export function checked(
  rule: RepliedRule,
  { policy, tools }: DraftingBrief,
  wasRepaired: boolean,
): DraftedRule {
  const faults = faultsOf({ ...rule, when: rule.when.trim() || undefined }, []);
  const unknown = rule.tool.find(
    (tool) => tool !== ANY_WRITE && !tools.some(({ name }) => name === tool),
  );
  if (unknown !== undefined) faults.tool = `There is no tool "${unknown}"`;
  const isCited = isQuoteOf(policy, rule.source);
  if (!isCited) faults.source = 'This is not a sentence of the policy, word for word';
  const texts = Object.entries(faults).map(([field, fault]) => `${field}: ${fault}`);
  return { ...rule, isCited, faults: texts, wasRepaired };
}

/** A repair finds its rule by the id. */
export function withOwnIds(rules: RepliedRule[]): RepliedRule[] {
  const taken: string[] = [];
  return rules.map((rule) => {
    const id = unusedId(rule.id.trim() || 'rule', taken);
    taken.push(id);
    return { ...rule, id };
  });
}

export function timeOf(now: string): string | null {
  return rulesFile.shape.now.safeParse(now).data ?? null;
}
