/** The objects that results have shown, and questions about them. */
import { perObject } from '../core/memo';
import type { CallMessage } from '../core/schema/conversation';
import { isObject, type Json, type JsonObject } from '../core/schema/json';
import { isIdentifier, type Binding } from './bindings';
import { nounOf, subjectWords } from './names';
import type { ToolTraits } from './schema/tools';
import { keyOf } from './text';

/** A call whose result the agent has seen. */
export interface Seen extends CallMessage, ToolTraits {
  message: number;
  bindings: Binding[];
  /** Its result as data if `isData`, and otherwise its prose. */
  content: Json;
  isData: boolean;
  /** Whether its tool brings in what other people wrote. */
  isOutside: boolean;
}

/** An object in a result. */
export interface Entity {
  seen: Seen;
  fields: JsonObject;
  /** What its own trusted fields hold. */
  values: string[];
  /** Those of its own fields that pick something out. */
  identifiers: Field[];
  /** The object around it, and the field of that object which it is under. */
  parent?: Entity;
  key: string;
}

export interface Field {
  name: string;
  value: string;
}

export const isSingle = (value: Json): value is string | number =>
  typeof value === 'string' || typeof value === 'number';

export function singlesOf(fields: JsonObject): Field[] {
  const found: Field[] = [];
  for (const name in fields) {
    const value = fields[name] ?? null;
    if (isSingle(value)) found.push({ name, value: String(value) });
  }
  return found;
}

export function identifiersOf(fields: JsonObject): Field[] {
  const found: Field[] = [];
  for (const name in fields) {
    const value = fields[name] ?? null;
    if (isSingle(value) && isIdentifier(name, value)) found.push({ name, value: String(value) });
  }
  return found;
}

/** Whether two values are one, apart from letter case and the marks in a number. */
export function same(a: string, b: string): boolean {
  if (a === b) return true;
  const mayBeSame = a.length === b.length || /[.,#]/.test(a.length > b.length ? a : b);
  return mayBeSame && keyOf(a) === keyOf(b);
}

/** Every value in an object, at any depth, with the name of its field. */
export const leavesOf = perObject((fields: JsonObject): Field[] => {
  const found: Field[] = [];
  const visit = (value: Json, name: string): void => {
    if (Array.isArray(value)) for (const item of value) visit(item, name);
    else if (isObject(value)) for (const key in value) visit(value[key] ?? null, key);
    else if (value !== null) found.push({ name, value: String(value) });
  };
  visit(fields, '');
  return found;
});

const plainValuesOf = perObject(
  (fields: JsonObject) => new Set(leavesOf(fields).map(({ value }) => keyOf(value))),
);

/** Whether an object has a value, at any depth. */
export function contains(fields: JsonObject, value: string): boolean {
  return plainValuesOf(fields).has(keyOf(value));
}

/** An object and those around it, nearest first. */
export function lineageOf(entity: Entity): Entity[] {
  return entity.parent ? [entity, ...lineageOf(entity.parent)] : [entity];
}

export function ownFieldOf({ fields, identifiers, key, parent, seen }: Entity): Field | undefined {
  const about = (noun: string): Field | undefined =>
    identifiers.find(({ name }) => nounOf(name) === noun);
  const byPlace =
    about('') ??
    (parent && isIdentifier('', key) ? { name: 'id', value: key } : about(nounOf(key)));
  const asked = seen.content === fields ? identifiersOf(seen.args) : [];
  if (byPlace || identifiers.length + asked.length === 0) return byPlace;

  const words = subjectWords(seen.tool);
  const isSubject = ({ name }: Field): boolean =>
    ` ${words.join(' ')} `.includes(` ${nounOf(name)} `);
  const [only] = asked.length === 1 ? asked : [];
  return (
    // `get_order_payment` gives a payment.
    (seen.writes || parent ? undefined : about(words.at(-1) ?? '')) ??
    asked.find(isSubject) ??
    identifiers.find(isSubject) ??
    (only && (!seen.writes || contains(fields, only.value)) ? only : identifiers[0])
  );
}

/**
 * What an object is known by: its `id`, its key, the id that its key or its tool is named after, what it was looked
 * up by, or its first identifier. The result of `get_order(order_id: "O-17")` is O-17, even if it shows only a `user_id`.
 */
export function identityOf(entity: Entity): string | undefined {
  return ownFieldOf(entity)?.value;
}

/** Objects of one kind: from one tool or table, at one place in its results. */
export function kindOf({ seen, parent, key }: Entity): string {
  if (parent) return `${kindOf(parent)}/${isIdentifier('', key) ? '*' : key}`;
  return seen.bindings.find(({ role }) => role === 'table')?.value ?? seen.tool;
}
