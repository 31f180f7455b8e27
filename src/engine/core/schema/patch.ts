/**
 * Differences between JSON values, so that events hold only what changed. JSON Patch libraries
 * refuse `__proto__`, which agents can use as a name, and rewrite the tail of a list on insertion.
 */
import { isObject, MAX_NESTING, own, sameJson, type Json } from './json';
import { count, json, z } from './zod';

const path = z.array(z.union([z.string(), count])).max(MAX_NESTING);
type Path = z.infer<typeof path>;

const edit = z.union([
  z.strictObject({ at: path, set: json }),
  z.strictObject({ at: path, from: count, drop: count, insert: z.array(json) }),
  z.strictObject({ at: path, remove: z.string() }),
]);
type Edit = z.infer<typeof edit>;

export const patch = z.array(edit);
export type Patch = Edit[];

export function diff(before: Json, after: Json): Patch {
  const edits: Patch = [];
  collectEdits(before, after, [], edits);
  return edits;
}

/** `at` is a stack that is pushed and popped, because this runs several times a step. */
function collectEdits(before: Json | undefined, after: Json, at: Path, edits: Patch): void {
  if (before === after) return;
  if (Array.isArray(before) && Array.isArray(after)) {
    collectListEdits(before, after, at, edits);
  } else if (isObject(before) && isObject(after)) {
    for (const key in before)
      if (!Object.hasOwn(after, key)) edits.push({ at: [...at], remove: key });
    for (const key in after) {
      if (before[key] === after[key]) continue;
      at.push(key);
      collectEdits(own(before, key), after[key] ?? null, at, edits);
      at.pop();
    }
  } else {
    edits.push({ at: [...at], set: after });
  }
}

function collectListEdits(before: Json[], after: Json[], at: Path, edits: Patch): void {
  const shorter = Math.min(before.length, after.length);
  let head = 0;
  while (head < shorter && sameJson(before[head], after[head])) head++;
  let tail = 0;
  while (head + tail < shorter && sameJson(before.at(-1 - tail), after.at(-1 - tail))) tail++;

  const drop = before.length - head - tail;
  const insert = after.slice(head, after.length - tail);
  if (drop === 1 && insert.length === 1)
    collectEdits(before[head], insert[0] ?? null, [...at, head], edits);
  else if (drop + insert.length > 0) edits.push({ at: [...at], from: head, drop, insert });
}

/** Shares all that is unchanged with `value`. Never throws: an edit that fits nowhere is skipped. */
export function applyPatch(value: Json, edits: Patch): Json {
  return edits.reduce((current, next) => applyEdit(current, next, 0), value);
}

function applyEdit(value: Json, change: Edit, depth: number): Json {
  const key = change.at[depth];
  if (typeof key === 'number') {
    if (!Array.isArray(value) || key >= value.length) return value;
    return value.with(key, applyEdit(value[key] ?? null, change, depth + 1));
  }
  if (typeof key === 'string') {
    if (!isObject(value)) return value;
    return { ...value, [key]: applyEdit(own(value, key) ?? null, change, depth + 1) };
  }
  if ('set' in change) return change.set;
  if ('remove' in change) {
    if (!isObject(value)) return value;
    return Object.fromEntries(Object.entries(value).filter(([name]) => name !== change.remove));
  }
  if (!Array.isArray(value)) return value;
  return value.slice(0, change.from).concat(change.insert, value.slice(change.from + change.drop));
}
