/** Stored playbooks: their versions, the edits that make them, and the views that screens ask for. */
import { entry, estimates, type Entry, type EntryOrigin, type Tier } from '../../core/schema/entry';
import { InputError } from '../../core/schema/errors';
import { nestsDeeperThan } from '../../core/schema/json';
import { patch } from '../../core/schema/patch';
import { check, count, json, z } from '../../core/schema/zod';
import { SCIENCE_IDS, type ScienceId } from './parameters';
import { MAX_ENTRIES, playbook, type Playbook } from './playbook';

/** Both leave room for what an export wraps around a playbook, so that every export imports. */
const MAX_CHARACTERS = 30_000_000;
const MAX_DEPTH = 48;

export function checkEntryCount(size: number): void {
  if (size > MAX_ENTRIES)
    throw new InputError(
      `A playbook may have at most ${MAX_ENTRIES.toLocaleString('en')} entries.`,
    );
}

/** A playbook that is fit to store, as plain JSON. */
export function checkPlaybook(input: unknown): Playbook {
  const checked = check(playbook, input);
  if (nestsDeeperThan(MAX_DEPTH, checked))
    throw new InputError(`A playbook may nest at most ${MAX_DEPTH} levels deep.`);
  const seen = new Set<string>();
  for (const [index, { id }] of checked.entries.entries()) {
    if (seen.has(id)) throw new InputError(`entries[${index}].id: "${id}" is used twice`);
    seen.add(id);
  }
  const text = JSON.stringify(checked);
  if (text.length > MAX_CHARACTERS)
    throw new InputError('A playbook may have at most 30 million characters.');
  return JSON.parse(text) as Playbook;
}

export const countedEntries = (size: number): string =>
  `${size.toLocaleString('en')} ${size === 1 ? 'entry' : 'entries'}`;

export interface PlaybookInfo {
  id: string;
  title: string;
  world: ScienceId | null;
  entries: number;
  /** The latest, from 1. */
  version: number;
  /** In milliseconds since 1970. */
  changedAt: number;
}

export const revision = z.object({
  version: z.int().min(1),
  /** In milliseconds since 1970. */
  at: count.max(8e15),
  summary: z.string(),
  entries: count,
  /** The version that an undo returns to from this one. */
  undoesTo: z.int().min(1).nullable(),
  /** Turns this version into the one before. */
  back: patch,
});
export type Revision = z.infer<typeof revision>;
export type RevisionInfo = Omit<Revision, 'back'>;

export const keptPlaybook = z.object({
  id: z
    .string()
    .regex(/^playbook-[\w-]{1,90}$/, 'Expected "playbook-", then letters, digits, - or _'),
  content: json,
});

/** A playbook as a backup holds it. */
export interface KeptPlaybook {
  id: string;
  content: Playbook;
  history: Revision[];
}

export const playbookHeading = z.object({
  title: z.string().trim().min(1, 'This is needed').max(500),
  world: z.enum(SCIENCE_IDS).nullable().default(null),
});

const entryDraft = z.object({
  section: entry.shape.section,
  text: z.string().trim().min(1, 'This is needed'),
  estimates: estimates.optional(),
});
export type EntryDraft = z.infer<typeof entryDraft>;

/** Each applies to the latest version, whichever the screen shows, so no tab overwrites another. */
export const playbookEdit = z.discriminatedUnion('op', [
  entryDraft.extend({ op: z.literal('add') }),
  /** `was` and `had` are the text and the estimates that the editor began with. */
  entryDraft.extend({
    op: z.literal('edit'),
    id: z.string(),
    was: z.string(),
    had: estimates.optional(),
  }),
  z.object({ op: z.literal('retire'), id: z.string(), retired: z.boolean() }),
  z.object({ op: z.literal('delete'), id: z.string() }),
  playbookHeading.extend({ op: z.literal('describe') }),
]);
export type PlaybookEdit = z.infer<typeof playbookEdit>;

/** A playbook after a change, and that change in a few words. */
export interface Revised {
  content: Playbook;
  summary: string;
}

export const sequenceChoice = z.object({
  arm: count.default(0),
  sequence: count.default(0),
  /** In a run of several worlds. By default the first. */
  world: z.enum(SCIENCE_IDS).optional(),
  /** The id of the first episode to leave out. */
  upTo: count.optional(),
});
export type SequenceChoice = z.input<typeof sequenceChoice>;

export interface PlaybookOutline extends PlaybookInfo {
  sections: { name: string; entries: number }[];
  origins: Partial<Record<EntryOrigin, number>>;
  retired: number;
  /** The entries in use that only a model can read. */
  advice: number;
  lastChange: string;
  undoesTo: number | null;
}

export interface EntryFilter {
  section?: string;
  /** Words that must all appear. */
  search?: string;
  tier?: Tier | 'none';
  origin?: EntryOrigin;
}

export const PAGE_SIZE = 25;

export interface Page<Row> {
  total: number;
  /** That of the first row, which is pulled back when the one asked for lies past the end. */
  offset: number;
  rows: Row[];
}

export function pageOf<Row>(all: Row[], wanted: number): Page<Row> {
  const lastPage = Math.max(0, Math.ceil(all.length / PAGE_SIZE) - 1);
  const offset = Math.min(wanted, lastPage * PAGE_SIZE);
  return { total: all.length, offset, rows: all.slice(offset, offset + PAGE_SIZE) };
}

export interface EntryRow extends Entry {
  /** Its episode, when this browser has it. */
  episode: { run: string; id: number } | null;
}

export interface EntryChange {
  id: string;
  before: Entry | null;
  after: Entry | null;
}

export interface Comparison extends Page<EntryChange> {
  added: number;
  removed: number;
  /** The title and world of the two versions. */
  headings: [Pick<Playbook, 'title' | 'world'>, Pick<Playbook, 'title' | 'world'>];
}

/** A run of words. One that `differs` is in only one text of a pair. */
export type Phrase = { text: string; differs: boolean };

export interface SimilarPage extends Page<{ entry: Entry; phrases: Phrase[] }[]> {
  /** False if there were too many to compare or to list. */
  isWhole: boolean;
}

export interface Prompt {
  text: string;
  shown: number;
  retired: number;
  leftOut: Page<Entry>;
}
