/** What the Playbooks screen asks for. Entries go out a page at a time. */
import { rollups } from 'd3';
import { diffWordsWithSpace } from 'diff';
import type { Entry } from '../../engine/core/schema/entry';
import { InputError } from '../../engine/core/schema/errors';
import { check, z } from '../../engine/core/schema/zod';
import { changesBetween, matching } from '../../engine/playbook/browse';
import { edited } from '../../engine/playbook/edit';
import { merged } from '../../engine/playbook/merge';
import { renderPlaybook } from '../../engine/playbook/render';
import {
  pageOf,
  playbookEdit,
  playbookHeading,
  type Comparison,
  type EntryFilter,
  type EntryRow,
  type Page,
  type PlaybookOutline,
  type Prompt,
  type RevisionInfo,
  type SimilarPage,
} from '../../engine/playbook/schema/library';
import { similarPairs } from '../../engine/playbook/similarity';
import { tally } from '../../engine/stats/describe';
import type { MemorySummary } from '../../engine/studies/memory/schema/episode';
import { createPlaybook, getLatest, getPlaybook, historyOf, revise } from '../../store/playbooks';
import { allRuns, episodeStoreOf } from '../../store/runs';

export { allPlaybooks as playbooks, restoreVersion, undoVersion } from '../../store/playbooks';

export async function newPlaybook(heading: unknown): Promise<string> {
  return createPlaybook({ ...check(playbookHeading, heading), entries: [] }, 'Created');
}

export async function playbookOutline(id: string): Promise<PlaybookOutline> {
  const { info, content, undoesTo, summary } = await getLatest(id);
  const sizes = rollups(
    content.entries,
    ({ length }) => length,
    ({ section }) => section,
  );
  return {
    ...info,
    undoesTo,
    lastChange: summary,
    sections: sizes.map(([name, entries]) => ({ name, entries })),
    origins: tally(content.entries.map(({ origin }) => origin)),
    retired: content.entries.filter(({ retired }) => retired).length,
    advice: content.entries.filter(
      (entry) => !entry.retired && !entry.estimates && !entry.exploring,
    ).length,
  };
}

async function withEpisodes(entries: Entry[]): Promise<EntryRow[]> {
  const runs = await allRuns();
  const named = new Map<string | undefined, EntryRow['episode']>();
  const logs = entries.some(({ from }) => from?.name)
    ? runs.filter(({ study, spec }) => study === 'memory' && !spec)
    : [];
  for (const run of logs.reverse()) {
    for (const { id, task } of (await episodeStoreOf(run).summaries()) as MemorySummary[])
      if (task.seed === null) named.set(task.name, { run: run.id, id });
  }
  return entries.map(({ foreign, ...entry }) => {
    const { run, episode: id, name } = entry.from ?? {};
    const isHere = run !== undefined && id !== undefined && runs.some((other) => other.id === run);
    return { ...entry, episode: isHere ? { run, id } : (named.get(name) ?? null) };
  });
}

export async function entryPage(
  id: string,
  filter: EntryFilter,
  offset: number,
): Promise<Page<EntryRow>> {
  const page = pageOf(matching((await getPlaybook(id)).entries, filter), offset);
  return { ...page, rows: await withEpisodes(page.rows) };
}

const promptOptions = z.object({ cap: z.int().min(50).max(200_000) });

/** `offset` pages through the entries that the cap leaves out. */
export async function playbookPrompt(id: string, cap: number, offset: number): Promise<Prompt> {
  const { entries, world } = await getPlaybook(id);
  check(promptOptions, { cap });
  const { text, shown } = renderPlaybook(entries, { world, cap });
  const given = new Set(shown);
  const active = entries.filter(({ retired }) => !retired);
  return {
    text,
    shown: given.size,
    retired: entries.length - active.length,
    leftOut: pageOf(
      active.filter((entry) => !given.has(entry.id)),
      offset,
    ),
  };
}

/** Newest first. */
export async function playbookHistory(id: string): Promise<RevisionInfo[]> {
  return (await historyOf(id)).map(({ back, ...info }) => info).reverse();
}

export async function compareVersions(
  id: string,
  from: number,
  to: number,
  offset: number,
): Promise<Comparison> {
  const [before, after] = [await getPlaybook(id, from), await getPlaybook(id, to)];
  const changes = changesBetween(before.entries, after.entries);
  return {
    ...pageOf(changes, offset),
    added: changes.filter((change) => !change.before).length,
    removed: changes.filter((change) => !change.after).length,
    headings: [
      { title: before.title, world: before.world },
      { title: after.title, world: after.world },
    ],
  };
}

/** Past this many changed words, the whole of each text is marked. */
const MOST_EDITS = 500;

export async function similarEntries(id: string, offset: number): Promise<SimilarPage> {
  const { pairs, isWhole } = similarPairs((await getPlaybook(id)).entries);
  const page = pageOf(pairs, offset);
  const rows = page.rows.map((pair) => {
    const changes = diffWordsWithSpace(pair[0].text, pair[1].text, { maxEditLength: MOST_EDITS });
    return pair.map((entry, side) => ({
      entry,
      phrases: changes
        ?.filter(({ added, removed }) => !(side === 0 ? added : removed))
        .map(({ value, added, removed }) => ({ text: value, differs: added || removed })) ?? [
        { text: entry.text, differs: true },
      ],
    }));
  });
  return { ...page, rows, isWhole };
}

export async function editPlaybook(id: string, input: unknown): Promise<string> {
  const edit = check(playbookEdit, input);
  return revise(id, (latest) => edited(latest, edit));
}

export async function mergePlaybook(id: string, otherId: string): Promise<string> {
  if (id === otherId) throw new InputError('A playbook cannot be merged into itself.');
  const other = await getPlaybook(otherId);
  return revise(id, (latest) => merged(latest, other));
}
