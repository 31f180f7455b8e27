import { group, groups, sort } from 'd3';
import { callText } from '../engine/core/schema/conversation';
import { InputError } from '../engine/core/schema/errors';
import { wasScored } from '../engine/run/totals';
import type { DraftingSpec } from '../engine/studies/audit/schema/drafting';
import type { ReviewSpec } from '../engine/studies/audit/schema/review';
import type { Run } from '../engine/studies/schema/run';
import type { TraceSource } from '../engine/traces/files';
import { traceOf, type TraceEpisode } from '../engine/traces/schema/episode';
import { contentIdOf } from '../engine/traces/schema/ids';
import {
  traceSetHeading,
  type Trace,
  type TraceSet,
  type TraceSetHeading,
} from '../engine/traces/schema/trace';
import { db } from './db';
import { EpisodeStore } from './episodes';
import { allRuns, atomically, episodeStoreOf } from './runs';

export function episodeStoreOfSet({ shelf }: TraceSet): EpisodeStore {
  return new EpisodeStore(shelf);
}

export async function hasTraceSet(id: string): Promise<boolean> {
  return typeof id === 'string' && (await db.traces.where({ id }).count()) > 0;
}

export async function getTraceSet(id: string): Promise<TraceSet> {
  const set = typeof id === 'string' ? await db.traces.get(id) : undefined;
  if (!set) throw new InputError(`There are no traces "${id}" in this browser.`);
  return set;
}

/** Newest first. */
export function allTraceSets(): Promise<TraceSet[]> {
  return db.traces.orderBy('addedAt').reverse().toArray();
}

/** In the order of their file. The next page loads while this one is used. */
async function* jsonIn({ id, shelf, size }: TraceSet): AsyncGenerator<string> {
  let loading = db.tracePages.get([shelf, 0]);
  for (let next = 0; next < size;) {
    const page = await loading;
    if (!page) throw new InputError(`The traces "${id}" have been deleted.`);
    loading = db.tracePages.get([shelf, (next += page.episodes.length)]);
    yield* page.episodes;
  }
}

export async function* episodesIn(set: TraceSet): AsyncGenerator<TraceEpisode> {
  for await (const json of jsonIn(set)) yield JSON.parse(json) as TraceEpisode;
}

/** The numbers of the traces whose name or messages hold some lower-case text. The system prompt, which most share, is passed over. */
export async function tracesMentioning(set: TraceSet, text: string): Promise<Set<number>> {
  const [words, found] = [text.split(/[^\p{L}\p{N}]+/u), new Set<number>()];
  for await (const json of jsonIn(set)) {
    const stored = json.toLowerCase();
    if (!words.every((word) => stored.includes(word))) continue;
    const episode = JSON.parse(json) as TraceEpisode;
    const { name, messages } = traceOf(episode);
    const texts = messages.flatMap((one) =>
      one.role === 'call' ? [callText(one), one.result] : one.text,
    );
    if ([name, ...texts].some((one) => one?.toLowerCase().includes(text)))
      found.add(episode.summary.id);
  }
  return found;
}

export async function episodeIn(
  { shelf }: TraceSet,
  number: number,
): Promise<TraceEpisode | undefined> {
  if (!Number.isInteger(number) || number < 0) return undefined;
  const page = await db.tracePages
    .where(':id')
    .between([shelf, 0], [shelf, number + 1])
    .last();
  const json = page?.episodes[number - page.first];
  return json === undefined ? undefined : (JSON.parse(json) as TraceEpisode);
}

export async function traceIn(set: TraceSet, number: number): Promise<Trace> {
  const episode = await episodeIn(set, number);
  if (!episode) throw new InputError(`The traces "${set.id}" have no trace ${number}.`);
  return traceOf(episode);
}

/** The stored sets that hold the same traces as the one with this id. */
export function copiesOf(id: string): Promise<TraceSet[]> {
  return db.traces.where(':id').startsWith(contentIdOf(id)).toArray();
}

/** From any copy of the set. */
export async function loadTrace(id: string, number: number): Promise<Trace> {
  return traceIn((await copiesOf(id))[0] ?? (await getTraceSet(id)), number);
}

async function furthestFirst(copies: Run[]): Promise<Run[]> {
  if (copies.length === 1) return copies;
  const answered = new Map<Run, number>();
  for (const run of copies)
    answered.set(run, (await episodeStoreOf(run).summaries()).filter(wasScored).length);
  return sort(
    copies,
    (run) => -(answered.get(run) ?? 0),
    ({ ledger }) => -ledger.spent.tokens,
  );
}

/**
 * The model that was asked last comes first. Imports may leave several copies of one model's review, of
 * which the furthest leads.
 */
export async function reviewRunsOf({ id }: TraceSet): Promise<Run<ReviewSpec>[]> {
  const runs = (await allRuns()).filter(({ review }) => review?.traces === contentIdOf(id));
  const askedAt = ({ review, createdAt }: Run): number =>
    review?.askedAt ?? Date.parse(createdAt ?? '');
  runs.sort((a, b) => askedAt(b) - askedAt(a));
  const byReviewer = groups(runs, ({ review }) => review?.reviewer);
  const ordered = await Promise.all(byReviewer.map(([, copies]) => furthestFirst(copies)));
  return ordered.flat() as Run<ReviewSpec>[];
}

/** Newest first. */
export async function draftingRunsOf({ id }: TraceSet): Promise<Run<DraftingSpec>[]> {
  const runs = (await allRuns()).filter(({ drafting }) => drafting?.traces === contentIdOf(id));
  return runs as Run<DraftingSpec>[];
}

export async function* tracesIn(set: TraceSet): AsyncGenerator<Trace> {
  for await (const episode of episodesIn(set)) yield traceOf(episode);
}

export function updateTraceSet(
  id: string,
  change: (set: TraceSet) => Partial<TraceSetHeading>,
): Promise<void> {
  return db.transaction('rw', db.traces, async () => {
    const set = await getTraceSet(id);
    await db.traces.put({ ...set, ...change(set) });
  });
}

export function sourceOfSet(set: TraceSet): TraceSource {
  const store = episodeStoreOfSet(set);
  return {
    heading: traceSetHeading.parse(set),
    async *episodes() {
      // There are replies only if a full disk has kept an old review from becoming a run.
      const replies = group(await store.replies(), ({ episode }) => episode);
      for await (const episode of episodesIn(set))
        yield { ...episode, journal: replies.get(episode.summary.id) ?? [] };
    },
  };
}

export function deleteTraceSet(id: string): Promise<void> {
  return atomically(async () => {
    await episodeStoreOfSet(await getTraceSet(id)).clear();
    await db.traces.delete(id);
  });
}
