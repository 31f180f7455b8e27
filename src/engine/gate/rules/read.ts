import { InputError, messageOf } from '../../core/schema/errors';
import type { RulesFile } from '../schema/rules';
import { checkRules } from '.';

const LONGEST_FILE = 2_000_000;

/** From YAML or JSON, which needs no YAML parser. Rejects with an InputError that names the fault. */
export async function readRules(text: string): Promise<RulesFile> {
  if (text.length > LONGEST_FILE)
    throw new InputError('A rules file may have at most 2,000,000 characters.');
  const trimmed = text.trim();
  let content: unknown;
  try {
    content = /^\{\s*"/.test(trimmed) ? JSON.parse(trimmed) : (await import('yaml')).parse(text);
  } catch (error) {
    throw new InputError(`It is not valid YAML or JSON. ${messageOf(error)}`);
  }
  return checkRules(content);
}
