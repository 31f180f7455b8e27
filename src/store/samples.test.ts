/** What a released version exported or stored must open, whole, in every later one. Never edit a sample. */
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { Dexie } from 'dexie';
import { beforeEach, expect, test } from 'vitest';
import { importContent, wipe } from '../../test/lab';
import { playbookHistory } from '../workers/desk/playbooks';
import { episode, list, report, reportOfAny, runs, verify } from '../workers/desk/queries';
import { db } from './db';
import { getPlaybook } from './playbooks';

const read = (name) => readFileSync(`samples/${name}`);
beforeEach(wipe);

async function expectVersion1Content() {
  const found = {};
  for (const { id, title, status } of await runs()) {
    const { scored, notScored } = await report(id);
    const { episodes, mismatches } = await verify(id);
    found[title] = [status, scored, notScored, episodes, mismatches];
  }
  expect(found).toEqual(JSON.parse(read('v1.expected.json')));
  expect((await list()).filter(({ kind }) => kind === 'spec')).toHaveLength(1);

  const paused = (await runs()).find(({ status }) => status === 'paused');
  const { events } = await episode(paused.id, 0);
  expect(events.filter(({ reply }) => reply)).toHaveLength(await db.journal.count());
  expect(await db.journal.count()).toBeGreaterThan(0);
}

test('a version 1 backup opens', async () => {
  expect((await importContent(read('v1.faultline.jsonl.gz'))).problems).toEqual([]);
  await expectVersion1Content();
});

test('a version 1 database opens', async () => {
  const revive = (name, value) =>
    name === 'bytes' ? new Uint8Array(Buffer.from(value, 'base64')) : value;
  const { stores, rows } = JSON.parse(gunzipSync(read('v1.store.json.gz')), revive);
  await db.delete({ disableAutoOpen: false });
  const old = new Dexie(db.name);
  old.version(1).stores(stores);
  for (const [table, content] of Object.entries(rows)) await old.table(table).bulkAdd(content);
  old.close();
  await expectVersion1Content();
});

test.each([
  ['v1.faultline.json', 4],
  ['v1.playbook.json', 3],
  ['v1.ace.txt', 3],
  ['v1.skillbook.json', 4],
])('the playbook %s opens, with its marks', async (name, size) => {
  const [{ id }] = (await importContent(read(name))).imported;
  const { entries } = await getPlaybook(id);
  expect(entries).toHaveLength(size);
  expect(entries.find((entry) => entry.id === '7').helpful).toBe(2);
  expect(entries.filter(({ origin }) => origin === 'synthetic')).toHaveLength(1);
});

test('a version 1 export of traces opens, with its correction and its review', async () => {
  const [{ id }] = (await importContent(read('v1.traces.faultline.jsonl'))).imported;
  const { writes, review } = await reportOfAny(id);
  expect(writes.map(({ tool }) => tool)).toEqual(['get_loan', 'renew_loan']);
  expect(review.wrong).toMatchObject({ k: 1, n: 1 });
});

test('a version 1 backup of a playbook opens, with its history', async () => {
  const [{ id }] = (await importContent(read('v1.playbooks.faultline.jsonl.gz'))).imported;
  expect(await playbookHistory(id)).toMatchObject([
    { summary: 'Deleted old' },
    { summary: 'Imported' },
  ]);
  expect((await getPlaybook(id, 1)).entries.at(-1)).toMatchObject({ id: 'old', harmful: 3 });
});
