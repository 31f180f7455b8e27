/**
 * What another tool's JSON has no field for, such as the mark on a synthetic entry, travels under one
 * top-level key. Its records keep their usual fields, and a file that needs no remainder gets none.
 */
import { entry as entrySchema, type Entry } from '../../core/schema/entry';
import { isObject, own, sameJson, type JsonObject } from '../../core/schema/json';
import { check, json, z } from '../../core/schema/zod';
import { playbook, type Playbook } from '../schema/playbook';
import type { JsonFormat } from './format';

const carrier = z.object({
  faultline: z
    .object({
      title: playbook.shape.title.optional(),
      world: playbook.shape.world.unwrap().optional(),
      setting: playbook.shape.setting,
      /** By the id that the reader gives. Null stands for a field that the entry lacks. */
      entries: json.optional(),
    })
    .optional(),
});

const FIELDS = entrySchema.keyof().exclude(['foreign']).options;

export function readingRemainder(format: JsonFormat): JsonFormat {
  return {
    recognises: format.recognises,
    read(whole, title) {
      const { entries: changes, ...heading } = check(carrier, whole).faultline ?? {};
      const { faultline, ...file } = whole;
      const plain = format.read(file, title);
      const entries = plain.entries.map((entry) => {
        const change = isObject(changes) ? own(changes, entry.id) : undefined;
        if (!isObject(change)) return entry;
        const fields = Object.entries({ ...entry, ...change }).filter(
          ([, value]) => value !== null,
        );
        return check(entrySchema, Object.fromEntries(fields));
      });
      return { ...plain, ...heading, entries };
    },
  };
}

/** `written` are the entries in the order in which the format reads them back. */
export function withRemainder(
  file: JsonObject,
  format: JsonFormat,
  { title, world, setting, foreign }: Playbook,
  written: Entry[],
): object {
  const readBack = format.read(file, title);
  const changes = readBack.entries.flatMap((plain, index) => {
    const entry = written[index] ?? plain;
    const lost = FIELDS.filter((field) => !sameJson(entry[field], plain[field]));
    const fields = Object.fromEntries(lost.map((field) => [field, entry[field] ?? null]));
    return lost.length > 0 ? [[plain.id, fields] as const] : [];
  });
  const faultline = {
    ...(foreign?.format !== readBack.foreign?.format && { title }),
    ...(world !== readBack.world && { world }),
    ...(setting && { setting }),
    ...(changes.length > 0 && { entries: Object.fromEntries(changes) }),
  };
  return Object.keys(faultline).length > 0 ? { ...file, faultline } : file;
}
