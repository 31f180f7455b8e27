/** The user's own rules. Each function throws an InputError that names the fault. */
import type { RulesFile } from '../schema/rules';
import { patternOf } from './patterns';
import { parseText, rulesFileOf } from './read';
import { RuleSet } from './set';

export function ruleSetOf(file: Pick<RulesFile, 'rules' | 'now'>): RuleSet {
  return new RuleSet(file, patternOf);
}

/** Checks the content of a rules file, expressions included. */
export function checkRules(content: unknown): RulesFile {
  const file = rulesFileOf(content);
  ruleSetOf(file);
  return file;
}

export async function readRules(text: string): Promise<RulesFile> {
  return checkRules(await parseText(text));
}
