import { Dexie } from 'dexie';
import { expect, test } from 'vitest';
import { db, inPlainWords } from './db';
import { EpisodeStore } from './episodes';

test('once a newer build has upgraded the database, this one stops and says why', async () => {
  await db.keys.put({ origin: 'https://models.example', key: 'kept' });
  const newer = new Dexie('faultline');
  const tables = db.tables.map(({ name, schema }) => [
    name,
    [schema.primKey, ...schema.indexes].map(({ src }) => src).join(),
  ]);
  newer.version(db.verno + 1).stores({ ...Object.fromEntries(tables), later: 'id' });
  await newer.open();

  for (const write of [() => db.keys.clear(), () => new EpisodeStore('one').account([], {})]) {
    const { message } = inPlainWords(await write().catch((error) => error));
    expect(message).toMatch(/^A newer Faultline/);
  }
  expect([await newer.table('keys').count(), await newer.table('meters').count()]).toEqual([1, 0]);
});
