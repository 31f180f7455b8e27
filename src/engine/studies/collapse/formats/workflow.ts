/** A workflow as JSON or as YAML. */
import type * as Yaml from 'yaml';
import { InputError } from '../../../core/schema/errors';
import { isObject, withoutNulls, type Json } from '../../../core/schema/json';
import { counted } from '../../../core/schema/words';
import { check } from '../../../core/schema/zod';
import type { ItemSink, Reader, Source } from '../../../io/reader';
import { parseYaml, yamlTextOf } from '../../../io/yaml';
import { workflow, WORKFLOW_FORMAT, type Workflow } from '../schema/workflow';

/** A spec carries its workflow whole, so this leaves room for the rest of one. */
const MAX_CHARACTERS = 56_000;
const MAX_TEXT_CHARACTERS = 4 * MAX_CHARACTERS;
const TOO_LONG = `A workflow may have at most ${counted(MAX_CHARACTERS, 'character')}.`;
/** Tells a workflow from other text by a line such as `entities:`. */
const YAML_KEY = /^\s{0,8}["']?(?:entities["']?\s*:|format["']?\s*:\s*["']?faultline-workflow)/im;

export function parseWorkflow(input: unknown): Workflow {
  const parsed = check(workflow, withoutNulls(input));
  if (JSON.stringify(parsed).length > MAX_CHARACTERS) throw new InputError(TOO_LONG);
  return parsed;
}

/** Throws an InputError that names a rule which does not compile. */
export async function checkRulesOf({ rules }: Workflow): Promise<void> {
  if (rules) (await import('../../../gate/rules')).ruleSetOf({ rules });
}

/** As numbers, 01234 and 19.90 would change. A field with nothing after it has no samples. */
function keepSamplesAsWritten(
  { visit, isMap, isScalar, isSeq }: typeof Yaml,
  document: Yaml.Document,
): void {
  visit(document, {
    Pair(_key, { key, value }) {
      if (!isScalar(key) || key.value !== 'fields' || !isMap(value)) return;
      for (const field of value.items) {
        if (isScalar(field.value) && field.value.value === null)
          field.value = document.createNode([]);
        for (const sample of isSeq(field.value) ? field.value.items : [])
          if (isScalar(sample)) sample.value = sample.source ?? sample.value;
      }
    },
  });
}

export async function readYaml(text: string): Promise<Json> {
  if (text.length > MAX_TEXT_CHARACTERS) throw new InputError(TOO_LONG);
  return parseYaml(text, keepSamplesAsWritten);
}

/** Presents a YAML workflow as one record. Null for any other file. */
export async function openWorkflowYaml(file: File): Promise<Source | null> {
  const text = await yamlTextOf(file, MAX_TEXT_CHARACTERS);
  if (!YAML_KEY.test(text)) return null;
  const record = await readYaml(text);
  if (!isObject(record)) return null;
  return {
    name: file.name,
    first: { format: WORKFLOW_FORMAT },
    each: async (visit) => visit(record),
  };
}

export const workflowReader: Reader<ItemSink<'workflow', Workflow>> = {
  recognises: (first) =>
    first.format === WORKFLOW_FORMAT || ('entities' in first && 'tools' in first),
  together: false,
  async read(sources, sink) {
    for (const { each } of sources)
      await each(async (record) => {
        const content = parseWorkflow(record);
        await checkRulesOf(content);
        return sink.item({ kind: 'workflow', content });
      });
  },
};
