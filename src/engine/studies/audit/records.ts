/** Questions about the objects that provenance has seen in results. */
import type { Entity } from '../../gate/provenance';
import { plain } from '../../gate/request';
import { isObject, type Json, type JsonObject } from '../../schema/json';
import { isIdentifier } from './bindings';
import { nounOf } from './names';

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

export function identifiersOf(fields: JsonObject): Field[] {
  return Object.entries(fields).flatMap(([name, value]) =>
    isSingle(value) && isIdentifier(name, value) ? { name, value: String(value) } : [],
  );
}

export const same = (a: string, b: string): boolean => a === b || plain(a) === plain(b);

/** Every value under something, at any depth, with the name of its field. */
export function leavesOf(value: Json, name = ''): Field[] {
  if (Array.isArray(value)) return value.flatMap((item) => leavesOf(item, name));
  if (isObject(value)) return Object.entries(value).flatMap(([key, inner]) => leavesOf(inner, key));
  return value === null ? [] : [{ name, value: String(value) }];
}

/** An object and those around it, nearest first. */
export function lineageOf(entity: Entity): Entity[] {
  return entity.parent ? [entity, ...lineageOf(entity.parent)] : [entity];
}

/** What an object is known by: its `id`, its key, what it was looked up by, or its first identifier. */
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

/** Whether an object is the thing that a value stands for, and does not merely refer to it. */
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
export function kindOf(entity: Entity): string {
  const keys = lineageOf(entity).map(({ key }) => (isIdentifier('', key) ? '*' : key));
  return [entity.result.kind, ...keys].join('/');
}
