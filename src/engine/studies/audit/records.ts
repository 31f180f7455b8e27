/** Questions about the objects that provenance has seen in results. */
import { perObject } from '../../core/memo';
import { isObject, type Json, type JsonObject } from '../../core/schema/json';
import type { Entity } from '../../gate/provenance';
import { plain } from '../../gate/text';
import { isIdentifier } from '../../traces/bindings';
import { nounOf } from '../../traces/names';

export interface Field {
  name: string;
  value: string;
}

const isSingle = (value: Json): value is string | number =>
  typeof value === 'string' || typeof value === 'number';

export function singlesOf(fields: JsonObject): Field[] {
  return Object.entries(fields).flatMap(([name, value]) =>
    isSingle(value) ? { name, value: String(value) } : [],
  );
}

export const identifiersOf = perObject((fields: JsonObject): Field[] => {
  const found: Field[] = [];
  for (const name in fields) {
    const value = fields[name] ?? null;
    if (isSingle(value) && isIdentifier(name, value)) found.push({ name, value: String(value) });
  }
  return found;
});

/** Whether two values are one, apart from letter case and the marks in a number. */
export function same(a: string, b: string): boolean {
  if (a === b) return true;
  const mayBeSame = a.length === b.length || /[.,]/.test(a.length > b.length ? a : b);
  return mayBeSame && plain(a) === plain(b);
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
  (fields: JsonObject) => new Set(leavesOf(fields).map(({ value }) => plain(value))),
);

/** Whether an object has a value, at any depth. */
export function contains(fields: JsonObject, value: string): boolean {
  return plainValuesOf(fields).has(plain(value));
}

/** An object and those around it, nearest first. */
export function lineageOf(entity: Entity): Entity[] {
  return entity.parent ? [entity, ...lineageOf(entity.parent)] : [entity];
}

/**
 * What an object is known by: its `id`, its key, what it was looked up by, or its first identifier.
 * The result of `get_order(order_id: "O-17")` is O-17, even if it shows only a `user_id`.
 */
export function identityOf({ fields, key, parent, result }: Entity): string | undefined {
  const identifiers = identifiersOf(fields);
  const asked = parent ? [] : identifiersOf(result.args);
  const own =
    identifiers.find(({ name }) => nounOf(name) === '') ??
    identifiers.find(({ value }) => value === key) ??
    identifiers.find(({ name }) => nounOf(name) === nounOf(key)) ??
    (result.content === fields && asked.length === 1 ? asked[0] : identifiers[0]);
  return own?.value ?? (parent && isIdentifier('', key) ? key : undefined);
}

/**
 * Whether an object is the thing that a value stands for. `{id: "O-17", user_id: "U-1"}` only
 * refers to U-1.
 */
export function standsFor(entity: Entity, value: string, noun: string): boolean {
  return (
    entity.key === value ||
    same(identityOf(entity) ?? '', value) ||
    (entity.parent !== undefined &&
      nounOf(entity.key) === noun &&
      singlesOf(entity.fields).some((field) => same(field.value, value)))
  );
}

/** Objects of one kind: from one tool, at one place in its results. */
export function kindOf({ result, parent, key }: Entity): string {
  return parent ? `${kindOf(parent)}/${isIdentifier('', key) ? '*' : key}` : result.kind;
}
