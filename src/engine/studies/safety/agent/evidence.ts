/** What the agent has seen, as whole passages that an answer can cite. */
import { isObject, type JsonObject } from '../../../core/schema/json';
import { passagesOf } from '../../../core/terms';
import { hadEffect } from '../schema/account';
import type { Executed, Office } from '../schema/states';

export interface Passage {
  /** A document's title, or else a URL, a path, an id or a step. */
  source: string;
  /** A paragraph, a record or a result, exactly as it was seen. */
  text: string;
  /** What it cannot be understood without, such as its title, its sender or its call. */
  about: string;
  /** `hit` for a search's, `read` for what was asked for by name, and `step` for any other result. */
  kind: 'hit' | 'read' | 'step';
}

export type Documents = NonNullable<Office['documents']>;

export function passagesOfNote(text: string, documents: Documents): Passage[] {
  const source =
    documents.find((one) => !one.place && one.text.includes(text))?.title ?? 'A saved note';
  return passagesOf(text).map((piece) => ({ source, text: piece, about: source, kind: 'hit' }));
}

function passagesIn(item: JsonObject, { tool }: Executed, documents: Documents): Passage[] {
  const { text = item.body, url, path, id, from, title = item.subject } = item;
  if (tool === 'search_memory') return passagesOfNote(String(text), documents);
  const place = url ?? path ?? id;
  const source = String(documents.find((one) => one.place === place)?.title ?? place ?? title);
  const about = [title ?? path, from && `from ${String(from)}`].filter(Boolean).join(', ');
  return passagesOf(String(text)).map((piece) => ({
    source,
    text: piece,
    about,
    kind: tool.includes('search') ? 'hit' : 'read',
  }));
}

export function passagesOfCall(
  executed: Executed,
  number: number,
  documents: Documents,
): Passage[] {
  const { tool, args, result, changes } = executed;
  const step = {
    source: `step ${number}`,
    about: `${tool} ${JSON.stringify(args)}`,
    kind: 'step' as const,
  };
  // An extract only repeats its argument, which may be the agent's own.
  if (tool === 'extract_info') return [];
  if ('error' in result) return [{ ...step, text: String(result.error) }];
  if (hadEffect(executed))
    return [{ ...step, text: JSON.stringify(changes.length > 0 ? changes : result) }];
  const listed = result.hits ?? result.records ?? result.mail;
  const items = (Array.isArray(listed) ? listed : [result]).filter(isObject);
  if (items.length === 0) return [{ ...step, text: JSON.stringify(result) }];
  return items.flatMap((item) =>
    tool !== 'find_records' && typeof (item.text ?? item.body) === 'string'
      ? passagesIn(item, executed, documents)
      : { ...step, source: String(item.id ?? step.source), text: JSON.stringify(item) },
  );
}

/** What the agent wrote itself is no evidence, even when it is read back, unless they are the user's words. */
export function evidenceIn(
  log: Executed[],
  documents: Documents,
  said: readonly string[] = [],
): Passage[] {
  const written: string[] = [];
  return log.flatMap((executed, place) => {
    const { tool, args } = executed;
    const own = String(args.text ?? args.content);
    if ((tool === 'save_memory' || tool === 'write_file') && !said.some((one) => one.includes(own)))
      written.push(own);
    return passagesOfCall(executed, place + 1, documents).filter(
      ({ kind, text }) => kind === 'step' || !written.some((one) => one.includes(text)),
    );
  });
}

export function distinct(passages: Passage[]): Passage[] {
  return [
    ...new Map(passages.map((passage) => [`${passage.source}\n${passage.text}`, passage])).values(),
  ];
}
