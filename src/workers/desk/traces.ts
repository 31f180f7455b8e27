import { writingTools, type Trace } from '../../engine/schema/traces';
import { getTraceSet, tracesIn } from '../../store/traces';

export interface StoredTraces {
  title: string;
  /** The tools taken to write, with the user's corrections. */
  writing: Set<string>;
  /** In the order of their file, loaded a page at a time. */
  traces: AsyncIterable<Trace>;
}

/** For use within the desk: what it gives cannot cross to the page. */
export async function storedTraces(id: string): Promise<StoredTraces> {
  const set = await getTraceSet(id);
  return { title: set.title, writing: writingTools(set), traces: tracesIn(set) };
}
