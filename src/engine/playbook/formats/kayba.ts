/** Kayba's skillbook: records by id under `skills`, or `bullets` in older files. */
import { entryOf } from '../../core/maps';
import type { Entry } from '../../core/schema/entry';
import { InputError } from '../../core/schema/errors';
import { isObject, own, type Json, type JsonObject } from '../../core/schema/json';
import { check, count, z } from '../../core/schema/zod';
import { indentedJson } from '../../io/json-text';
import { listOf, objectOf } from '../../io/loose';
import { serialOf } from '../numbering';
import { checkEntryCount } from '../schema/library';
import type { Playbook } from '../schema/playbook';
import { keptFrom, type JsonFormat } from './format';
import { withRemainder } from './remainder';

const FORMAT = 'kayba';

const skill = z.object({
  section: z.string().max(300),
  content: z.string(),
  helpful: count.nullish(),
  harmful: count.nullish(),
  status: z.string().nullish(),
});

const listKeyOf = (file: JsonObject): string =>
  !file.skills && file.bullets ? 'bullets' : 'skills';
const textsIn = (list: Json | undefined): string[] =>
  listOf(list).filter((item) => typeof item === 'string');

function readSkill(id: string, record: Json): Entry {
  const { section, content, helpful, harmful, status } = check(skill, record);
  return {
    id,
    section,
    text: content,
    origin: 'imported',
    helpful: helpful ?? 0,
    harmful: harmful ?? 0,
    ...(status === 'invalid' && { retired: true }),
    foreign: { format: FORMAT, fields: record },
  };
}

export const kaybaFormat: JsonFormat = {
  recognises: (file) => isObject(file[listKeyOf(file)]),
  read(file, title) {
    const key = listKeyOf(file);
    const records = file[key];
    if (!isObject(records)) throw new InputError(`${key}: Expected an object`);
    const ids = Object.keys(records);
    checkEntryCount(ids.length);
    const entries = Object.entries(records).map(([id, record]) => {
      try {
        return readSkill(id, record);
      } catch (error) {
        throw error instanceof InputError
          ? new InputError(`${key}.${id}: ${error.message}`)
          : error;
      }
    });
    return {
      title,
      world: null,
      entries,
      foreign: { format: FORMAT, fields: { ...file, [key]: ids } },
    };
  },
};

function skillOf(entry: Entry): JsonObject {
  const { id, section, text: content, retired = false } = entry;
  const record: JsonObject = {
    ...(keptFrom(FORMAT, entry) ?? { id, helpful: 0, harmful: 0 }),
    id,
    section,
    content,
  };
  for (const counter of ['helpful', 'harmful'] as const)
    if (entry[counter] !== (record[counter] ?? 0)) record[counter] = entry[counter];
  if (retired !== (record.status === 'invalid')) record.status = retired ? 'invalid' : 'active';
  return record;
}

/** The file's own index, changed only for entries that have come, gone or moved. */
function sectionsOf(index: Json | undefined, known: Set<string>, entries: Entry[]): JsonObject {
  const hasStayed = (entry: Entry): boolean =>
    known.has(entry.id) && keptFrom(FORMAT, entry)?.section === entry.section;
  const stayed = new Set(entries.filter(hasStayed).map(({ id }) => id));
  const sections = new Map<string, string[]>();
  for (const [name, listed] of Object.entries(objectOf(index))) {
    const ids = textsIn(listed).filter((id) => stayed.has(id) || !known.has(id));
    if (ids.length > 0 || textsIn(listed).length === 0) sections.set(name, ids);
  }
  for (const { id, section } of entries.filter((entry) => !stayed.has(entry.id)))
    entryOf(sections, section, []).push(id);
  return Object.fromEntries(sections);
}

export function writeKayba(playbook: Playbook): string {
  const { entries } = playbook;
  const kept: JsonObject = keptFrom(FORMAT, playbook) ?? {
    skills: [],
    sections: {},
    next_id: 0,
    similarity_decisions: {},
  };
  const key = listKeyOf(kept);
  const known = new Set(textsIn(kept[key]));
  const byId = Object.fromEntries(entries.map((entry) => [entry.id, entry]));
  const lastSerial = entries.reduce(
    (most, { id }) => Math.max(most, known.has(id) ? 0 : serialOf(id)),
    0,
  );
  const sections = sectionsOf(own(kept, 'sections'), known, entries);
  const file = {
    ...kept,
    [key]: Object.fromEntries(entries.map((entry) => [entry.id, skillOf(entry)])),
    ...(('sections' in kept || Object.keys(sections).length > 0) && { sections }),
    ...(lastSerial > Number(kept.next_id ?? 0) && { next_id: lastSerial }),
  };
  // An object lists keys that are numbers first, so this is the order in which they are read.
  return indentedJson(withRemainder(file, kaybaFormat, playbook, Object.values(byId)));
}
