/** What YAML formats share. The parser loads on demand. */
import type * as Yaml from 'yaml';
import { InputError, messageOf } from '../core/schema/errors';
import type { Json } from '../core/schema/json';
import { textOf } from './text';

/** Blanks the fence around text that was copied from a page, which keeps the line numbers. */
export function bareYaml(text: string): string {
  return text
    .replace(/^\uFEFF/, '')
    .replace(/\r\n?/g, '\n')
    .replace(/^```.*$/gm, '');
}

/** Reads JSON too, which is a part of YAML. `adjust` may change the document before it becomes data. */
export async function parseYaml(
  text: string,
  adjust?: (yaml: typeof Yaml, document: Yaml.Document) => void,
): Promise<Json> {
  const yaml = await import('yaml');
  try {
    const document = yaml.parseDocument(bareYaml(text));
    if (document.errors[0]) throw document.errors[0];
    adjust?.(yaml, document);
    return JSON.parse(JSON.stringify(document.toJS() ?? null)) as Json;
  } catch (error) {
    throw new InputError(
      `This is not valid YAML or JSON. ${messageOf(error).split('\n')[0]?.replace(/:$/, '.')}`,
    );
  }
}

/** A file's text, read no further than the piece that passes the limit. Empty for JSON. */
export async function yamlTextOf(file: File, limit: number): Promise<string> {
  let text = '';
  for await (const chunk of textOf(file, () => undefined)) {
    text += chunk;
    if (/^\s*[[{]/.test(text)) return '';
    if (text.length > limit) break;
  }
  return text;
}

/** Lists of plain values go on one line. */
export async function writeYaml(content: object): Promise<string> {
  const { Document, isScalar, visit } = await import('yaml');
  const document = new Document(content, { aliasDuplicateObjects: false });
  visit(document, { Seq: (_key, list) => void (list.flow = list.items.every(isScalar)) });
  return document.toString({ flowCollectionPadding: false, lineWidth: 100 });
}
