/** Only a playbook's latest version is stored whole. Each revision holds the way back from it. */
import type { Collection } from 'dexie';
import { InputError } from '../engine/core/schema/errors';
import { sameJson, type Json } from '../engine/core/schema/json';
import { applyPatch, diff } from '../engine/core/schema/patch';
import { idOfPlaybook } from '../engine/playbook/formats/format';
import {
  checkPlaybook,
  type KeptPlaybook,
  type PlaybookInfo,
  type Revised,
  type Revision,
} from '../engine/playbook/schema/library';
import { freeId, type Playbook } from '../engine/playbook/schema/playbook';
import type { ImportedItem } from '../engine/studies/schema/files';
import { db, type PlaybookRow } from './db';

function transact<T>(mode: 'r' | 'rw', work: () => Promise<T>): Promise<T> {
  return db.transaction(mode, [db.playbooks, db.revisions], work);
}

const contentOf = (row: PlaybookRow): Playbook => JSON.parse(row.content) as Playbook;
const infoOf = ({ content, ...info }: PlaybookRow): PlaybookInfo => info;

async function getRow(id: string): Promise<PlaybookRow> {
  const row = await db.playbooks.get(String(id));
  if (!row) throw new InputError(`There is no playbook "${id}" in this browser.`);
  return row;
}

function revisionsAfter(id: string, version: number): Collection<Revision & { playbook: string }> {
  return db.revisions.where(':id').between([id, version], [id, Infinity], false);
}

async function write(id: string, content: Playbook, revisions: Revision[]): Promise<void> {
  const { version = 1, at: changedAt = Date.now() } = revisions.at(-1) ?? {};
  const { title, world, entries } = content;
  const info = { id, title, world, entries: entries.length, version, changedAt };
  await db.playbooks.put({ ...info, content: JSON.stringify(content) });
  await db.revisions.bulkAdd(revisions.map((revision) => ({ ...revision, playbook: id })));
}

function firstRevision({ entries }: Playbook, summary: string): Revision {
  return { version: 1, at: Date.now(), summary, entries: entries.length, undoesTo: null, back: [] };
}

export async function hasPlaybook(id: string): Promise<boolean> {
  return (await db.playbooks.where(':id').equals(String(id)).count()) > 0;
}

/** The last changed comes first. */
export async function allPlaybooks(): Promise<PlaybookInfo[]> {
  return (await db.playbooks.toArray()).map(infoOf).sort((a, b) => b.changedAt - a.changedAt);
}

export function getLatest(
  id: string,
): Promise<{ info: PlaybookInfo; content: Playbook; undoesTo: number | null; summary: string }> {
  return transact('r', async () => {
    const row = await getRow(id);
    const { undoesTo = null, summary = '' } = (await db.revisions.get([id, row.version])) ?? {};
    return { info: infoOf(row), content: contentOf(row), undoesTo, summary };
  });
}

/** By default its latest version. */
export function getPlaybook(id: string, version?: number): Promise<Playbook> {
  return transact('r', async () => {
    const row = await getRow(id);
    if (version === undefined || version === row.version) return contentOf(row);
    if (!Number.isInteger(version) || version < 1 || version > row.version)
      throw new InputError(`This playbook has no version ${version}.`);
    const later = await revisionsAfter(id, version).toArray();
    // A history that came from a backup may hold anything.
    return checkPlaybook(
      later.reduceRight((content, { back }) => applyPatch(content, back), contentOf(row) as Json),
    );
  });
}

/** Oldest first. */
export async function historyOf(id: string): Promise<Revision[]> {
  return (await revisionsAfter(id, 0).toArray()).map(({ playbook, ...revision }) => revision);
}

export async function createPlaybook(input: Playbook, summary: string): Promise<string> {
  const content = checkPlaybook(input);
  const id = `playbook-${crypto.randomUUID().slice(0, 13)}`;
  await transact('rw', () => write(id, content, [firstRevision(content, summary)]));
  return id;
}

/** Reads and writes in one transaction, so that changes from several tabs queue up. */
export function revise(
  id: string,
  change: (latest: Playbook) => Revised & { undoesTo?: number | null },
): Promise<string> {
  return transact('rw', async () => {
    const row = await getRow(id);
    const before = contentOf(row);
    const { summary, undoesTo = row.version, ...revised } = change(before);
    const content = checkPlaybook(revised.content);
    const back = diff(content as Json, before as Json);
    if (back.length === 0 && undoesTo === row.version) return 'Nothing changed';
    const entries = content.entries.length;
    await write(id, content, [
      { version: row.version + 1, at: Date.now(), summary, entries, undoesTo, back },
    ]);
    return summary;
  });
}

export function restoreVersion(id: string, version: number): Promise<string> {
  return transact('rw', async () => {
    const content = await getPlaybook(id, version);
    return revise(id, () => ({ content, summary: `Restored version ${version}` }));
  });
}

/** `seen` is the version on the user's screen, so that nobody undoes a change they never saw. */
export function undoVersion(id: string, seen: number): Promise<string> {
  return transact('rw', async () => {
    const { info, undoesTo: target } = await getLatest(id);
    if (info.version !== seen)
      throw new InputError(
        'The playbook has changed meanwhile. Look at its history, then undo again.',
      );
    const earlier = target === null ? undefined : await db.revisions.get([id, target]);
    if (!earlier) throw new InputError('There is nothing to undo.');
    const { version, undoesTo } = earlier;
    const content = await getPlaybook(id, version);
    return revise(id, () => ({
      content,
      summary: `Undid a change, back to version ${version}`,
      undoesTo,
    }));
  });
}

export function deletePlaybook(id: string): Promise<void> {
  return transact('rw', async () => {
    await revisionsAfter(id, 0).delete();
    await db.playbooks.delete(id);
  });
}

export async function* keptPlaybooks(): AsyncGenerator<KeptPlaybook> {
  for (const id of await db.playbooks.toCollection().primaryKeys())
    yield transact('r', async () => ({
      id,
      content: await getPlaybook(id),
      history: await historyOf(id),
    }));
}

/**
 * Adds an import, unless its content is here already. Titles do not count, since most come from a
 * file's name. One from a backup keeps its id, or stands beside the playbook that now has it.
 */
export async function placePlaybook(found: Playbook | KeptPlaybook): Promise<ImportedItem> {
  const isKept = 'history' in found;
  const content = isKept ? found.content : found;
  const untitled = { ...content, title: '' };
  const wanted = idOfPlaybook(found);

  const twin = await db.playbooks
    .where(':id')
    .startsWith(isKept ? wanted : 'playbook-')
    .filter(
      (row) =>
        row.entries === content.entries.length &&
        sameJson({ ...contentOf(row), title: '' }, untitled),
    )
    .first();
  if (twin) return { id: twin.id, kind: 'playbook', title: twin.title, isNew: false };

  const id = freeId(wanted, new Set(await db.playbooks.toCollection().primaryKeys()));
  const history = isKept ? found.history : [];
  await write(id, content, history.length > 0 ? history : [firstRevision(content, 'Imported')]);
  return { id, kind: 'playbook', title: content.title, isNew: true };
}
