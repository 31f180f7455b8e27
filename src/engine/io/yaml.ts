/** What YAML formats share. The parser loads on demand. */
import { textOf } from './text';

/** Blanks the fence around text that was copied from a page, which keeps the line numbers. */
export function bareYaml(text: string): string {
  return text
    .replace(/^\uFEFF/, '')
    .replace(/\r\n?/g, '\n')
    .replace(/^```.*$/gm, '');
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
