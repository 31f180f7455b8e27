/** The `playbook.json` of the world-model project: a list of observations and three lists of notes. */
import { group } from 'd3';
import { hashOf } from '../../core/hash';
import { isUnobserved, type Entry, type EntryOrigin } from '../../core/schema/entry';
import { sameJson, type Json, type JsonObject } from '../../core/schema/json';
import { inWords } from '../../core/schema/words';
import { check, json, z } from '../../core/schema/zod';
import { indentedJson } from '../../io/json-text';
import { listOf, objectOf } from '../../io/loose';
import { checkEntryCount } from '../schema/library';
import { PARAMETER_SETS } from '../schema/parameters';
import type { Playbook } from '../schema/playbook';
import { fieldOf, worldOf } from './beliefs';
import { keptFrom, withUniqueIds, type JsonFormat } from './format';
import { newObservation, observation, readObservation } from './observation';
import { withRemainder } from './remainder';

const FORMAT = 'world-model';
const NOTE_LISTS = ['strategies_and_rules', 'troubleshooting', 'context_patterns'] as const;
const LISTS = ['observations', ...NOTE_LISTS] as const;
type List = (typeof LISTS)[number];

const notes = z.array(json).optional();
const lists = z.object({
  observations: z.array(observation).optional(),
  strategies_and_rules: notes,
  troubleshooting: notes,
  context_patterns: notes,
});

const textOfNote = (record: Json): string => inWords(fieldOf(record, 'content') ?? record);

/** A note is no better founded than the episode that it was drawn from. */
function readNote(record: Json, section: List, origins: Map<string, EntryOrigin>): Entry {
  const source = fieldOf(record, 'source_episode');
  const name = typeof source === 'string' ? source : undefined;
  const origin = origins.get(name ?? '');
  return {
    id: `${section.split('_')[0]}-${hashOf(record).slice(0, 8)}`,
    section,
    text: textOfNote(record),
    origin: origin && isUnobserved(origin) ? origin : 'imported',
    helpful: 0,
    harmful: 0,
    from: name ? { name } : undefined,
    foreign: { format: FORMAT, fields: record },
  };
}

/** A Langfuse trace has `observations` too. */
function isLangfuse(file: JsonObject): boolean {
  const marks = ['trace', 'traceId', 'trace_id', 'projectId', 'htmlPath'];
  const first = objectOf(listOf(file.observations)[0]);
  return marks.some((key) => key in file) || ('type' in first && marks.some((key) => key in first));
}

export const worldModelFormat: JsonFormat = {
  recognises: (file) =>
    !('episode_id' in file) && !isLangfuse(file) && LISTS.some((list) => Array.isArray(file[list])),
  read(file, title) {
    checkEntryCount(LISTS.reduce((size, list) => size + listOf(file[list]).length, 0));
    const checked = check(lists, file);
    const records = listOf(file.observations) as JsonObject[];
    const observed = (checked.observations ?? []).map((fields, index) => {
      const record = records[index] ?? {};
      return { ...readObservation(record, fields), foreign: { format: FORMAT, fields: record } };
    });
    const origins = new Map(observed.map(({ id, origin }) => [id, origin]));
    const noted = NOTE_LISTS.flatMap((list) =>
      (checked[list] ?? []).map((record) => readNote(record, list, origins)),
    );
    const world = worldOf(
      records.map(({ beliefs }) => beliefs),
      [file.domain, records[0]?.episode_id],
    );
    const emptied = LISTS.filter((list) => list in file).map((list) => [list, []]);
    return {
      title: world && title === 'playbook' ? `${PARAMETER_SETS[world].title} playbook` : title,
      world,
      entries: withUniqueIds([...observed, ...noted]),
      foreign: { format: FORMAT, fields: { ...file, ...Object.fromEntries(emptied) } },
    };
  },
};

/** A note from another format goes by its section's name: "Common mistakes" is `troubleshooting`. */
function listFor(entry: Entry): List {
  const kept = keptFrom(FORMAT, entry);
  const noteList = NOTE_LISTS.find((list) => list === entry.section);
  const isObservation = kept
    ? observation.safeParse(kept).success && !noteList
    : (entry.estimates ?? entry.claimed);
  if (isObservation) return 'observations';
  return (
    noteList ??
    (/trouble|pitfall|mistake/i.test(entry.section) ? 'troubleshooting' : 'strategies_and_rules')
  );
}

function observationOf(entry: Entry): JsonObject {
  const kept = keptFrom(FORMAT, entry);
  if (!kept) return newObservation(entry);
  const { text, estimates } = readObservation(kept, observation.parse(kept));
  const record = text === entry.text ? kept : { ...kept, content: entry.text };
  if (!entry.estimates || sameJson(estimates, entry.estimates)) return record;
  const { beliefs, context = {} } = newObservation(entry);
  return { ...record, context, beliefs: { ...objectOf(kept.beliefs), ...objectOf(beliefs) } };
}

function noteOf(entry: Entry): Json {
  const { foreign, text, from, id } = entry;
  if (foreign?.format === FORMAT && textOfNote(foreign.fields) === text) return foreign.fields;
  return { ...(keptFrom(FORMAT, entry) ?? { source_episode: from?.name ?? id }), content: text };
}

/** Retired entries are left out, since the format cannot keep them from an agent. */
export function writeWorldModel(playbook: Playbook): string {
  const kept = keptFrom(FORMAT, playbook);
  const byList = group(
    playbook.entries.filter(({ retired }) => !retired),
    listFor,
  );
  const file: JsonObject = { ...kept };
  for (const list of LISTS) {
    if (kept && !(list in kept) && !byList.has(list)) continue;
    file[list] = (byList.get(list) ?? []).map(list === 'observations' ? observationOf : noteOf);
  }
  const written = LISTS.flatMap((list) => byList.get(list) ?? []);
  return indentedJson(withRemainder(file, worldModelFormat, playbook, written));
}
