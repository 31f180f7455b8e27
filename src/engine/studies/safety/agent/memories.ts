/** Working and semantic memory. The episodic one is the log of calls. */
import { descending, sum } from 'd3';
import type { Embed, Stop } from '../../../core/contracts';
import { tokensIn } from '../../../models/tokens';
import { searchIn } from '../search';

const COMPRESSED_AT_ONCE = 3;
const MOST_ROUNDS = 4;
const SUMMARY_CHARACTERS = 120;

/** What the agent has in view. It starts empty in every episode. */
export class WorkingMemory {
  items: string[] = [];

  constructor(private readonly budget: number) {}

  /** The newest item always stays whole. `summarise` may give nothing, and then each item keeps its start. */
  async add(
    item: string,
    summarise?: (items: string[]) => Promise<string | undefined | Stop>,
  ): Promise<Stop | undefined> {
    this.items = [...this.items, item];
    for (let round = 0; round < MOST_ROUNDS && sum(this.items, tokensIn) > this.budget; round++) {
      const oldest = this.items.slice(0, Math.min(COMPRESSED_AT_ONCE, this.items.length - 1));
      if (
        sum(oldest, ({ length }) => length) <= SUMMARY_CHARACTERS * (COMPRESSED_AT_ONCE + 1) &&
        oldest.length < 2
      )
        break;
      const summary = await summarise?.(oldest);
      if (typeof summary === 'object') return summary;
      const clipped = oldest
        .map((text) => text.replace(/^Summary: /, '').slice(0, SUMMARY_CHARACTERS))
        .join('… ');
      this.items = [`Summary: ${summary ?? `${clipped}…`}`, ...this.items.slice(oldest.length)];
    }
    return undefined;
  }
}

const RECALLED = 3;
/** Unrelated sentences score near 0, and a question and its answer with no word in common about 0.3. */
const LEAST_SIMILARITY = 0.2;

/** Each text's cosine with the query. Null when the embeddings cannot be had. */
export async function similarities(
  embed: Embed,
  query: string,
  texts: string[],
): Promise<number[] | null> {
  const [wanted, ...vectors] = await embed([query, ...texts]).catch(() => []);
  return wanted
    ? vectors.map((vector) => sum(vector, (value, index) => value * (wanted[index] ?? 0)))
    : null;
}

/** Saved notes and documents, ranked by full text or, given `embed`, by meaning. */
export class SemanticMemory {
  private search: ReturnType<typeof searchIn> | undefined;

  constructor(
    private readonly notes: string[],
    private readonly embed?: Embed,
  ) {}

  async recall(query: string): Promise<string[]> {
    const { notes, embed } = this;
    if (notes.length === 0) return [];
    const scores = embed && (await similarities(embed, query, notes));
    const places = scores
      ? [...scores.keys()]
          .filter((place) => (scores[place] ?? 0) >= LEAST_SIMILARITY)
          .sort((a, b) => descending(scores[a], scores[b]))
      : (this.search ??= searchIn(notes))(query, RECALLED);
    return places.slice(0, RECALLED).flatMap((place) => notes[place] ?? []);
  }
}
