/** The text that a memory puts into a prompt. */
import { descending, groups, sum } from 'd3';
import { isUnobserved, tierOf, type Entry, type Estimates } from '../core/schema/entry';
import type { Recollection } from '../core/schema/lesson';
import { CHARACTERS_PER_TOKEN } from '../models/tokens';
import { Combination, estimateLines } from './estimates';
import type { ScienceId } from './schema/parameters';

/** These always come first, so that old favourites cannot shut out everything new. */
const NEWEST = 3;

function entryLine(entry: Entry): string {
  const { id, text, reliability, helpful, harmful, origin } = entry;
  const marks = [
    reliability && `reliability=${tierOf(reliability.value)}`,
    (!reliability || helpful + harmful > 0) && `helpful=${helpful} harmful=${harmful}`,
    isUnobserved(origin) && `${origin}, never observed`,
  ];
  const reason = reliability?.reason ? ` (${reliability.reason})` : '';
  return `[${id}] ${marks.filter(Boolean).join(' ')} :: ${text}${reason}`;
}

function meritOf(entry: Entry): number {
  const { reliability, helpful, harmful } = entry;
  return helpful - harmful + (isUnobserved(entry.origin) ? -1 : (reliability?.value ?? 0));
}

export interface RenderOptions {
  world: ScienceId | null;
  /** In tokens. */
  cap: number;
  /** By default the entries' own, combined by reliability. */
  estimates?: Estimates;
  /** Further lines for the summary, which comes before the entries. */
  notes?: string[];
}

/** The summary, then the newest entries, then the others by merit, for as long as they fit. */
export function renderPlaybook(
  all: Iterable<Entry>,
  { world, cap, estimates, notes = [] }: RenderOptions,
): Omit<Recollection, 'estimates'> {
  const entries = [...all].filter(({ retired }) => !retired);
  let room = cap * CHARACTERS_PER_TOKEN;
  const sections = new Set<string>();
  const fits = (section: string, line: string): boolean => {
    const needed = sum(
      sections.has(section) ? [line] : [line, `## ${section}`],
      ({ length }) => length + 1,
    );
    if (needed > room) return false;
    room -= needed;
    sections.add(section);
    return true;
  };

  const summary = [
    ...(world
      ? estimateLines(estimates ?? new Combination('mean', entries).estimates(), world)
      : []),
    ...notes,
  ]
    .map((line) => ({ section: 'summary of all episodes', line: `- ${line}` }))
    .filter(({ section, line }) => fits(section, line));
  const newestFirst = entries.toReversed();
  const older = newestFirst.slice(NEWEST).sort((a, b) => descending(meritOf(a), meritOf(b)));
  const shown = [...newestFirst.slice(0, NEWEST), ...older].filter(
    (entry) => entry.text.length < room && fits(entry.section, entryLine(entry)),
  );

  const lines = [
    ...summary,
    ...shown.map((entry) => ({ section: entry.section, line: entryLine(entry) })),
  ];
  const text = groups(lines, ({ section }) => section)
    .flatMap(([section, members]) => [`## ${section}`, ...members.map(({ line }) => line)])
    .join('\n');
  return { text, shown: shown.map(({ id }) => id), leftOut: entries.length - shown.length };
}
