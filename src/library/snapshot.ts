/** Copies of the host's objects, which it may go on to change. */
import { isObject, sameJson, type Json, type JsonObject } from '../engine/core/schema/json';

const hasOwnForm = (value: object): value is { toJSON(): unknown } =>
  typeof (value as { toJSON?: unknown }).toJSON === 'function';

/** As it would be sent: a date becomes text, and a field that is undefined goes. So do an attachment's bytes. */
export function snapshotOf(value: unknown): Json {
  if (typeof value === 'bigint') return String(value);
  if (typeof value !== 'object' || value === null) return (value ?? null) as Json;
  if (Array.isArray(value)) return value.map(snapshotOf);
  if (ArrayBuffer.isView(value)) return null;
  if (hasOwnForm(value)) return snapshotOf(value.toJSON());
  const fields = Object.entries(value).filter(([, inner]) => inner !== undefined);
  return Object.fromEntries(fields.map(([key, inner]) => [key, snapshotOf(inner)]));
}

/** Whether a new snapshot would be the same. It runs on every message at every check, and so allocates nothing. */
export function isUnchanged(held: Json | undefined, value: unknown): boolean {
  if (held === value) return true;
  if (Array.isArray(value)) return Array.isArray(held) && hasSameItems(held, value);
  if (!isObject(value) || ArrayBuffer.isView(value) || hasOwnForm(value))
    return sameJson(held, snapshotOf(value));
  return isObject(held) && hasSameFields(held, value);
}

function hasSameItems(held: Json[], value: unknown[]): boolean {
  let place = 0;
  while (place < held.length && isUnchanged(held[place], value[place])) place++;
  return place === held.length && place === value.length;
}

function hasSameFields(held: JsonObject, value: JsonObject): boolean {
  let count = 0;
  for (const key in value) {
    const inner = value[key];
    if (inner === undefined) continue;
    if (held[key] !== inner && !isUnchanged(held[key], inner)) return false;
    count++;
  }
  for (const key in held) if (Object.hasOwn(held, key)) count--;
  return count === 0;
}
