/** How events are packed into the rows of `parts`, and read back. */
import { inflateSync, strFromU8 } from 'fflate';
import type { EpisodeEvent } from '../engine/core/schema/events';
import { isScored } from '../engine/core/schema/outcome';
import type { EpisodeUpdate } from '../engine/run/store';
import type { EpisodeSummary } from '../engine/studies/schema/episode';
import type { Part } from './db';

/** Reading one episode inflates all that share its part. */
const MOST_IN_A_PART = 50;

type Update = EpisodeUpdate<EpisodeSummary>;

/** An episode ready to be written. Packing comes first, since a transaction must not wait on it. */
export interface Packed {
  summary: EpisodeSummary;
  part?: Part;
}

/**
 * Deflating and writing cost more for each part than for each byte. So consecutive episodes share one if
 * they are scored and none is `stored` yet, which means that no write will ever replace their events.
 */
export async function pack(
  updates: Update[],
  stored: ReadonlySet<number> = new Set(),
): Promise<Packed[]> {
  const canShare = ({ summary, part }: Update): boolean =>
    part?.from === 0 && isScored(summary.outcome) && !stored.has(summary.id);
  const groups: [Update, ...Update[]][] = [];
  for (const update of updates) {
    const group = groups.at(-1);
    const isNext = group && update.summary.id === group[0].summary.id + group.length;
    if (isNext && group.length < MOST_IN_A_PART && canShare(group[0]) && canShare(update))
      group.push(update);
    else groups.push([update]);
  }
  return (await Promise.all(groups.map(packTogether))).flat();
}

async function packTogether(group: [Update, ...Update[]]): Promise<Packed[]> {
  const [{ summary, part }, ...rest] = group;
  if (!part) return [{ summary }];
  const bytes = await deflate(
    group.map((update) => JSON.stringify(update.part?.events)).join('\n'),
  );
  const shared = rest.length > 0 && { last: summary.id + rest.length };
  return [
    { summary, part: { episode: summary.id, ...shared, from: part.from, bytes } },
    ...rest.map((update) => ({ summary: update.summary })),
  ];
}

async function deflate(text: string): Promise<Uint8Array> {
  const { readable, writable } = new CompressionStream('deflate-raw');
  const writer = writable.getWriter();
  const [bytes] = await Promise.all([
    new Response(readable).arrayBuffer(),
    writer.write(new TextEncoder().encode(text)),
    writer.close(),
  ]);
  return new Uint8Array(bytes);
}

/** Gives the events of any episode in these parts. It keeps only the part that it inflated last. */
export function unpacker(parts: Part[]): (id: number) => EpisodeEvent[] {
  let open: { part: Part; lines: string[] } | undefined;
  return (id) =>
    parts
      .filter(({ episode, last = episode }) => episode <= id && id <= last)
      .flatMap((part) => {
        if (open?.part !== part)
          open = { part, lines: strFromU8(inflateSync(part.bytes)).split('\n') };
        return JSON.parse(open.lines[id - part.episode] ?? '') as EpisodeEvent[];
      });
}
