import { hashOf } from '../../core/hash';
import { isUnobserved, origin, type Entry } from '../../core/schema/entry';
import { isObject, type JsonObject } from '../../core/schema/json';
import type { NoteSink } from '../../io/reader';
import type { KeptPlaybook } from '../schema/library';
import { freeId, type Playbook } from '../schema/playbook';

export interface PlaybookSink extends NoteSink {
  playbook(found: Playbook | KeptPlaybook): void;
}

/** A playbook format whose file is one JSON object. */
export interface JsonFormat {
  recognises(file: JsonObject): boolean;
  /** `title` is for formats that hold none. */
  read(file: JsonObject, title: string): Playbook;
}

/** What a playbook or an entry kept of its record, if it was read from this format. */
export function keptFrom(format: string, { foreign }: Playbook | Entry): JsonObject | undefined {
  return foreign?.format === format && isObject(foreign.fields) ? foreign.fields : undefined;
}

/** Other tools repeat ids. A repeat is renamed, never dropped. */
export function withUniqueIds(entries: Entry[]): Entry[] {
  const taken = new Set<string>();
  const repeats = new Map<string, number>();
  return entries.map((entry) => {
    const copy = (repeats.get(entry.id) ?? 0) + 1;
    repeats.set(entry.id, copy);
    const id = freeId(copy === 1 ? entry.id : `${entry.id.slice(0, 290)}-${copy}`, taken);
    taken.add(id);
    return { ...entry, id };
  });
}

const MARK = /^\((constructed|back-filled|synthetic)\) /;

/** In a format with no field for it, the mark of what was never observed opens the text. */
export function markedText(entry: Entry): string {
  return `${isUnobserved(entry.origin) ? `(${entry.origin}) ` : ''}${entry.text.trim()}`;
}

export function unmarked(text: string): Pick<Entry, 'text' | 'origin'> {
  return { text: text.replace(MARK, ''), origin: origin.parse(MARK.exec(text)?.[1] ?? 'imported') };
}

export function titleOfFile(name: string): string {
  return (
    name
      .replace(/(\.(gz|json|txt|md|markdown|ace|skillbook|playbook))+$/i, '')
      .replaceAll('_', ' ')
      .slice(0, 200) || 'Playbook'
  );
}

/** One from a backup has its own. That of any other comes from its content, titles apart. */
export function idOfPlaybook(found: Playbook | KeptPlaybook): string {
  return 'history' in found ? found.id : `playbook-${hashOf({ ...found, title: '' }).slice(0, 12)}`;
}
