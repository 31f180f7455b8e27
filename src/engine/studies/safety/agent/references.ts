/** `$2.records[0].email` and `$item`, which stand for parts of earlier results. */
import { isObject, own, type Json, type JsonObject } from '../../../core/schema/json';

const REFERENCE = /^\$(\d+(?=[.[])|item)((?:\.\w+|\[\d+\])*)$/;

export interface Scope {
  /** The result of the step with this number, counted from 1. */
  result(number: number): Json | undefined;
  item?: Json;
}

/** Any other value stands for itself. Undefined if the reference leads nowhere. */
export function lookUp(value: Json, { result, item }: Scope): Json | undefined {
  const [, root, path = ''] = (typeof value === 'string' && REFERENCE.exec(value)) || [];
  if (!root) return value;
  return (path.match(/\w+/g) ?? []).reduce<Json | undefined>(
    (part, key) =>
      Array.isArray(part) ? part[Number(key)] : isObject(part) ? own(part, key) : undefined,
    root === 'item' ? item : result(Number(root)),
  );
}

/** This happens before the gate, which so judges the very values that are used. */
export function substituted(args: JsonObject, scope: Scope): JsonObject | undefined {
  const entries: [string, Json][] = [];
  for (const [name, value] of Object.entries(args)) {
    const found = lookUp(value, scope);
    if (found === undefined) return undefined;
    entries.push([
      name,
      found !== value && typeof found === 'object' ? JSON.stringify(found) : found,
    ]);
  }
  return Object.fromEntries(entries);
}
