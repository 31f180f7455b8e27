/** A rules file among the files of an import. */
import { isObject, type JsonObject } from '../../../core/schema/json';
import { counted } from '../../../core/schema/words';
import { checkRules } from '../../../gate/rules';
import { readRules } from '../../../gate/rules/read';
import { RULES_FORMAT, type RulesFile } from '../../../gate/schema/rules';
import type { ItemSink, Reader, Source } from '../../../io/reader';
import { bareYaml, yamlTextOf } from '../../../io/yaml';

const MOST_CHARACTERS = 2_000_000;
/** A file that lacks its `format` is still told apart, so that the refusal can say so. */
const YAML_KEY = /^[ \t-]*["']?(?:require["']?\s*:|format["']?\s*:\s*["']?faultline-rules)/im;

/** From an object, or from YAML or JSON text. */
export async function rulesFrom(input: unknown): Promise<RulesFile> {
  return typeof input === 'string' ? readRules(bareYaml(input)) : checkRules(input);
}

/** Presents YAML rules as one record. Null for any other file. */
export async function openRulesYaml(file: File): Promise<Source | null> {
  const text = await yamlTextOf(file, MOST_CHARACTERS);
  if (!YAML_KEY.test(text)) return null;
  return {
    name: file.name,
    first: { format: RULES_FORMAT },
    each: async (visit) => visit((await rulesFrom(text)) as JsonObject),
  };
}

export const rulesReader: Reader<ItemSink<'rules', RulesFile>> = {
  recognises: ({ format, rules }) =>
    format === RULES_FORMAT ||
    (Array.isArray(rules) && rules.some((rule) => isObject(rule) && 'require' in rule)),
  together: false,
  async read(sources, sink) {
    for (const { name, each } of sources) {
      // They are checked after the reading, whose line number would be taken for an expression's.
      const records: JsonObject[] = [];
      await each((record) => void records.push(record));
      for (const content of records.map(checkRules)) {
        sink.item({ kind: 'rules', content });
        sink.note(name, `Read ${counted(content.rules.length, 'rule')}.`);
      }
    }
  },
};
