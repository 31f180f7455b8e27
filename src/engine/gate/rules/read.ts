/** From a rules file's text to its fields. Its expressions are not yet checked. */
import { InputError, messageOf } from '../../core/schema/errors';
import { withoutNulls } from '../../core/schema/json';
import { rulesFile, type RulesFile } from '../schema/rules';

const LONGEST_FILE = 2_000_000;

async function parseYaml(text: string): Promise<unknown> {
  const { isNode, parseDocument, visit } = await import('yaml');
  const document = parseDocument(text);
  visit(document, {
    // YAML takes the `!` of `require: !args.force` for a tag, and would turn the rule around.
    Pair(_, { key, value }) {
      if (!/^(?:when|require)$/.test(String(key)) || !isNode(value) || !value.tag) return;
      const line = text.slice(0, value.range?.[0]).split('\n').length;
      throw new Error(
        `Put quotes around the expression at line ${line}, since it begins with "!".`,
      );
    },
  });
  if (document.errors[0]) throw document.errors[0];
  return document.toJS();
}

/** YAML or JSON, which needs no YAML parser. */
export async function parseText(text: string): Promise<unknown> {
  if (text.length > LONGEST_FILE)
    throw new InputError('A rules file may have at most 2,000,000 characters.');
  const trimmed = text.trim();
  try {
    return /^\{\s*"/.test(trimmed) ? JSON.parse(trimmed) : await parseYaml(text);
  } catch (error) {
    throw new InputError(`It is not valid YAML or JSON. ${messageOf(error)}`);
  }
}

export function rulesFileOf(content: unknown): RulesFile {
  const { data, error } = rulesFile.safeParse(withoutNulls(content));
  if (data) return data;
  const faults = error.issues.slice(0, 5).map(({ path, message }) => {
    const keys = path.map((key) => (typeof key === 'number' ? `[${key}]` : `.${String(key)}`));
    return path.length > 0 ? `${keys.join('').slice(1)}: ${message}` : message;
  });
  throw new InputError(faults.join('; '));
}
