/** Which stored rules a set of traces is audited with. */
import { InputError } from '../engine/core/schema/errors';
import { canonicalJson } from '../engine/core/schema/json';
import type { RulesFile } from '../engine/gate/schema/rules';
import { isAboutAny, type RulesInUse } from '../engine/studies/audit/schema/rules';
import type { TraceSet } from '../engine/traces/schema/trace';
import { getItem, rulesNewestFirst } from './items';

async function findRules(id: string): Promise<RulesInUse['stored']> {
  const item = await getItem(id);
  return item?.kind === 'rules' ? { id, content: item.content } : undefined;
}

export async function getRules(id: string): Promise<RulesFile> {
  const stored = await findRules(id);
  if (!stored) throw new InputError(`There are no rules ${canonicalJson(id)} in this browser.`);
  return stored.content;
}

export async function rulesInUse({ rules: chosen, tools }: TraceSet): Promise<RulesInUse> {
  if (chosen === null) return { by: 'choice' };
  if (chosen !== undefined) {
    const stored = await findRules(chosen);
    return { by: stored ? 'choice' : 'removed', stored };
  }
  const names = tools.map(({ name }) => name);
  for (const id of await rulesNewestFirst()) {
    const stored = await findRules(id);
    if (stored && isAboutAny(stored.content, names)) return { by: 'newest', stored };
  }
  return { by: 'newest' };
}
