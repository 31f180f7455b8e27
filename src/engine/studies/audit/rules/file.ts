/** A rules file among the files of an import. */
import { isObject, type JsonObject } from '../../../core/schema/json';
import { counted } from '../../../core/schema/words';
import { RULES_FORMAT, type RulesFile } from '../../../gate/schema/rules';
import type { ItemSink, Reader, Source } from '../../../io/reader';
import { bareYaml, yamlTextOf } from '../../../io/yaml';

const MOST_CHARACTERS = 2_000_000;
const FORMAT_LINE = /^[ \t]*["']?format["']?\s*:\s*["']?faultline-rules/im;
/** Tells a file that lacks its `format`, so that the refusal can say so. */
const OTHER_LINES = [/^rules\s*:/m, /^[ \t-]*require\s*:/m];
/** After a title or a comment. */
const JSON_START = /^[[{]/m;

/** From an object, or from YAML or JSON text. The expression language loads on demand. */
export async function rulesFrom(input: unknown): Promise<RulesFile> {
  return typeof input === 'string'
    ? (await import('../../../gate/rules')).readRules(bareYaml(input))
    : (await import('../../../gate/rules')).checkRules(input);
}

/** Presents YAML rules as one record. Null for any other file. */
export async function openRulesYaml(file: File): Promise<Source | null> {
  const text = await yamlTextOf(file, MOST_CHARACTERS);
  const isRules = FORMAT_LINE.test(text) || OTHER_LINES.every((line) => line.test(text));
  if (!isRules || JSON_START.test(text)) return null;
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
      for (const content of await Promise.all(records.map(rulesFrom))) {
        sink.item({ kind: 'rules', content });
        sink.note(name, `Read ${counted(content.rules.length, 'rule')}.`);
      }
    }
  },
};
