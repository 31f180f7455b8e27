import MiniSearch from 'minisearch';
import { termOf, wordsIn } from '../../core/terms';

/** Full-text ranking (BM25). Gives a function from a query to the places of the best texts, best first. */
export function searchIn(texts: string[]): (query: string, most: number) => number[] {
  const index = new MiniSearch({ fields: ['text'], tokenize: wordsIn, processTerm: termOf });
  index.addAll(texts.map((text, id) => ({ id, text })));
  return (query, most) =>
    index
      .search(query)
      .slice(0, most)
      .map(({ id }) => id as number);
}
