/** The whole database as gzipped JSON, with the schema that it had. */
import { gunzipSync, gzipSync } from 'node:zlib';
import { Dexie } from 'dexie';
import { db } from '../src/store/db';

function encode(_name, value) {
  if (value instanceof ArrayBuffer) return { $buffer: Buffer.from(value).toString('base64') };
  return value instanceof Uint8Array ? { $bytes: Buffer.from(value).toString('base64') } : value;
}

function decode(name, value) {
  const bytesOf = (text) => new Uint8Array(Buffer.from(text, 'base64'));
  if (value?.$buffer !== undefined) return bytesOf(value.$buffer).buffer;
  if (value?.$bytes !== undefined) return bytesOf(value.$bytes);
  // The dump of version 1 marks bytes by their field alone.
  return name === 'bytes' && typeof value === 'string' ? bytesOf(value) : value;
}

export async function dumpStore() {
  const [stores, rows] = [{}, {}];
  for (const table of db.tables) {
    const { primKey, indexes } = table.schema;
    stores[table.name] = [primKey, ...indexes].map(({ src }) => src).join(', ');
    rows[table.name] = await table.toArray();
  }
  return gzipSync(JSON.stringify({ stores, rows }, encode));
}

export const readDump = (dump) => JSON.parse(gunzipSync(dump), decode);

/** Leaves the database as that version left it, so that the next query upgrades it. */
export async function restoreStore(dump, version) {
  const { stores, rows } = readDump(dump);
  await db.delete({ disableAutoOpen: false });
  const old = new Dexie(db.name);
  old.version(version).stores(stores);
  for (const [table, content] of Object.entries(rows)) await old.table(table).bulkAdd(content);
  old.close();
}
