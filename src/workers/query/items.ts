import { InputError } from '../../engine/core/schema/errors';
import { counted } from '../../engine/core/schema/words';
import { textOf } from '../../engine/io/text';
import { idOfItem, parseItem } from '../../engine/studies/items';
import { ownDocument, type OwnDocument } from '../../engine/studies/safety/schema/scenario';
import type { ItemInfo } from '../../engine/studies/schema/items';
import type { Preset } from '../../engine/studies/schema/spec';
import { deleteItem, itemsOf, itemsWithContent, placeItems } from '../../store/items';

export async function savedSpecs(): Promise<Preset[]> {
  return (await itemsWithContent('spec')).map(({ content, ...info }) => ({
    ...info,
    spec: content,
  }));
}

export function scenarioSets(): Promise<ItemInfo<'scenarios'>[]> {
  return itemsOf('scenarios');
}

export function documents(): Promise<ItemInfo<'document'>[]> {
  return itemsOf('document');
}

/** Gives its id. Adding the same document twice makes one. */
export async function addDocument(input: unknown): Promise<string> {
  const item = parseItem('document', input);
  if (!item.content.text.trim()) throw new InputError('The document is empty.');
  await placeItems([item]);
  return idOfItem(item);
}

export async function removeDocument(id: string): Promise<void> {
  if (!(await documents()).some((document) => document.id === id))
    throw new InputError(`There is no document "${id}" in this browser.`);
  await deleteItem(id);
}

function assertFitsOneDocument(text: string): void {
  const limit = ownDocument.shape.text.maxLength ?? Infinity;
  if (text.length > limit)
    throw new InputError(`A document may have at most ${counted(limit, 'character')}.`);
}

/** Adds a text or Markdown file under its own name. */
export async function addDocumentFile(file: File, kind: OwnDocument['kind']): Promise<string> {
  try {
    let text = '';
    for await (const piece of textOf(file, () => {})) {
      text += piece;
      assertFitsOneDocument(text);
    }
    if (text.includes('\0') || text.startsWith('%PDF-'))
      throw new InputError('This is not plain text. Save it as text or Markdown first.');
    return await addDocument({ title: file.name, kind, text: text.replace(/\r\n?/g, '\n') });
  } catch (error) {
    throw error instanceof InputError ? new InputError(`"${file.name}": ${error.message}`) : error;
  }
}
