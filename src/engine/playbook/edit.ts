import { isUnobserved, type Entry } from '../core/schema/entry';
import { InputError } from '../core/schema/errors';
import { own, sameJson } from '../core/schema/json';
import { observationText } from './estimates';
import { serialOf } from './numbering';
import type { EntryDraft, PlaybookEdit, Revised } from './schema/library';
import { PARAMETER_SETS, parameterOf } from './schema/parameters';
import { freeId, type Playbook } from './schema/playbook';

function nextId(entries: Entry[]): string {
  const last = entries.reduce((most, { id }) => Math.max(most, serialOf(id)), 0);
  return freeId(`note-${String(last + 1).padStart(5, '0')}`, new Set(entries.map(({ id }) => id)));
}

function fieldsOf({ world }: Playbook, { section, text, estimates = {} }: EntryDraft): EntryDraft {
  const names = Object.keys(estimates);
  const stray = world && names.find((name) => !own(PARAMETER_SETS[world].parameters, name));
  if (stray) throw new InputError(`estimates: This playbook's world has no "${stray}"`);
  for (const [name, { mean }] of Object.entries(estimates)) {
    const { title, range } = world ? parameterOf(world, name) : {};
    if (range && (mean < range[0] || mean > range[1]))
      throw new InputError(`estimates: The ${title} lies between ${range.join(' and ')}`);
  }
  return { section: section.trim(), text, estimates: names.length > 0 ? estimates : undefined };
}

/** No edit clears the mark of an entry that was never observed. A typed number has no reliability, and a measurement's text follows it. */
function rewritten({ world }: Playbook, entry: Entry, fields: EntryDraft): Entry {
  const keepsNumbers = sameJson(entry.estimates, fields.estimates);
  const keepsText = entry.text.trim() === fields.text;
  const keepsOrigin = isUnobserved(entry.origin) || (keepsNumbers && keepsText);
  const isStale = world && keepsText && !keepsNumbers && entry.origin === 'measured';
  return {
    ...entry,
    ...fields,
    ...(isStale && { text: observationText(fields.estimates ?? {}, world) }),
    origin: keepsOrigin ? entry.origin : 'written',
    ...(!keepsNumbers && { reliability: undefined, evidence: undefined }),
  };
}

export function edited(playbook: Playbook, edit: PlaybookEdit): Revised {
  const { entries } = playbook;
  const withEntries = (changed: Entry[], summary: string): Revised => ({
    content: { ...playbook, entries: changed },
    summary,
  });

  if (edit.op === 'describe') {
    const { title, world } = edit;
    if (playbook.world && world !== playbook.world && entries.some(({ estimates }) => estimates))
      throw new InputError(
        `world: Its estimates are about ${PARAMETER_SETS[playbook.world].title}`,
      );
    const summary = world === playbook.world ? `Renamed it "${title}"` : 'Changed its world';
    return { content: { ...playbook, title, world }, summary };
  }
  if (edit.op === 'add') {
    const id = nextId(entries);
    const entry: Entry = {
      id,
      ...fieldsOf(playbook, edit),
      origin: 'written',
      helpful: 0,
      harmful: 0,
    };
    return withEntries([...entries, entry], `Added ${id}`);
  }

  const index = entries.findIndex(({ id }) => id === edit.id);
  const entry = entries[index];
  if (!entry) throw new InputError(`The entry ${edit.id} is no longer in this playbook.`);
  switch (edit.op) {
    case 'delete':
      return withEntries(entries.toSpliced(index, 1), `Deleted ${entry.id}`);
    case 'retire':
      return withEntries(
        entries.with(index, { ...entry, retired: edit.retired || undefined }),
        `${edit.retired ? 'Retired' : 'Reinstated'} ${entry.id}`,
      );
    case 'edit':
      if (entry.text !== edit.was || (edit.had && !sameJson(entry.estimates ?? {}, edit.had)))
        throw new InputError(
          'This entry was changed in another tab. Copy your text, cancel, and edit it again.',
        );
      return withEntries(
        entries.with(index, rewritten(playbook, entry, fieldsOf(playbook, edit))),
        `Edited ${entry.id}`,
      );
  }
}
