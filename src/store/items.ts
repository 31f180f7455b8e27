import { InputError } from '../engine/core/schema/errors';
import { counted } from '../engine/core/schema/words';
import { byTitle, factsOf, idOfItem } from '../engine/studies/items';
import { DOCUMENT_LIMITS } from '../engine/studies/safety/schema/scenario';
import type { ImportedItem, Item } from '../engine/studies/schema/files';
import type {
  ItemContents,
  ItemFacts,
  ItemInfo,
  ItemKind,
  WholeItem,
} from '../engine/studies/schema/items';
import { db } from './db';

function transact<T>(mode: 'r' | 'rw', work: () => Promise<T>): Promise<T> {
  return db.transaction(mode, [db.items, db.contents], work);
}

const byRank = (a: { rank?: number }, b: { rank?: number }): number =>
  (a.rank ?? 0) - (b.rank ?? 0);

async function nextRank(): Promise<number> {
  const rows = await db.items.where({ kind: 'rules' }).toArray();
  return Math.max(0, ...rows.map(({ rank = 0 }) => rank)) + 1;
}

export async function allItems(): Promise<Item[]> {
  return (await db.items.toArray()).map(({ id, kind }) => ({ id, kind }));
}

/** By title. */
export async function itemsOf<Kind extends ItemKind>(kind: Kind): Promise<ItemInfo<Kind>[]> {
  const rows = await db.items.where({ kind }).toArray();
  return byTitle(rows.map(({ id, facts }) => ({ id, ...(facts as ItemFacts[Kind]) })));
}

export function getItem(id: string): Promise<WholeItem | undefined> {
  return transact('r', async () => {
    const [row, stored] = [await db.items.get(String(id)), await db.contents.get(String(id))];
    return row && stored && { kind: row.kind, content: JSON.parse(stored.json) as never };
  });
}

export function itemsWithContent<Kind extends ItemKind>(
  kind: Kind,
): Promise<(ItemInfo<Kind> & { content: ItemContents[Kind] })[]> {
  return transact('r', async () => {
    const infos = await itemsOf(kind);
    const stored = await db.contents.bulkGet(infos.map(({ id }) => id));
    return infos.map((info, index) => ({
      ...info,
      content: JSON.parse(stored[index]?.json ?? '') as ItemContents[Kind],
    }));
  });
}

export async function rulesNewestFirst(): Promise<string[]> {
  const rows = await db.items.where({ kind: 'rules' }).toArray();
  return rows.sort((a, b) => byRank(b, a)).map(({ id }) => id);
}

/** Rules come in the order that they were stored in, so that a restore keeps it. */
export async function* wholeItems(): AsyncGenerator<WholeItem> {
  for (const { id } of (await db.items.toArray()).sort(byRank)) {
    const item = await getItem(id);
    if (item) yield item;
  }
}

export function fitsDocumentLimits(sizes: number[]): boolean {
  const { count, characters } = DOCUMENT_LIMITS;
  return sizes.length <= count && sizes.reduce((a, b) => a + b, 0) <= characters;
}

export async function documentSizes(): Promise<number[]> {
  return (await itemsOf('document')).map(({ size }) => size);
}

/** Adds all of them or none. One whose content is here already is not added again, though such rules become the newest. */
export function placeItems(items: WholeItem[]): Promise<ImportedItem[]> {
  return transact('rw', async () => {
    const placed: ImportedItem[] = [];
    for (const item of items) {
      const [id, facts, { kind }] = [idOfItem(item), factsOf(item), item];
      const isNew = !(await db.items.get(id));
      placed.push({ id, kind, title: facts.title, isNew });
      if (isNew) {
        await db.items.add({ id, kind, facts });
        await db.contents.add({ id, json: JSON.stringify(item.content) });
      }
      if (kind === 'rules') await db.items.update(id, { rank: await nextRank() });
    }
    if (fitsDocumentLimits(await documentSizes())) return placed;
    const { count, characters } = DOCUMENT_LIMITS;
    throw new InputError(
      `This would pass the limit of ${counted(count, 'document')} and ${counted(characters, 'character')} in all. Remove some documents first.`,
    );
  });
}

/** False if there was no such item. */
export function deleteItem(id: string): Promise<boolean> {
  return transact('rw', async () => {
    await db.contents.delete(String(id));
    return (await db.items.where({ id: String(id) }).delete()) > 0;
  });
}
