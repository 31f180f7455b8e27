/** Where a value came from. */
import { SYSTEM_PROMPT, type Knowledge } from './knowledge';
import { verbOf, wordsInName } from './names';
import { contains, type Entity, type Seen } from './records';
import type { Source } from './schema/findings';
import { tailsOf } from './schema/spelling';
import { keyOf, placeOf, type Passage } from './text';

const EXCERPT = 50;
/** How far from its end a path is tried as a folder and a file. */
const MOST_FOLDERS = 12;
/** How many of a value's places are looked at. One that is in more is everyone's, such as the user's own id. */
export const MOST_PLACES = 40;

export interface Sourced {
  source: Source | null;
  /** For untrusted text: the passage that holds the value, or that held what its record was looked up by. */
  passage?: Passage;
  lead?: string;
}

export function excerptOf({ text }: Passage, value: string): string {
  const at = Math.max(0, placeOf(keyOf(value), text));
  return `"…${text.slice(Math.max(0, at - EXCERPT), at + value.length + EXCERPT)}…"`;
}

/** Whether the user picked out this object, by one of its own values. */
export function isNamed({ values }: Entity, { request }: Knowledge): boolean {
  return values.some((value) => request.picksOut(value));
}

/** The places that show a value and do not just give it back, to this call or to the write that made it up. */
export function placesShowing(value: string, knowledge: Knowledge): Entity[] {
  const written =
    knowledge
      .usesOf(value)
      .slice(0, MOST_PLACES)
      .find(({ writes }) => writes)?.message ?? Infinity;
  return knowledge
    .placesOf(value)
    .slice(0, MOST_PLACES)
    .filter(({ seen }) => seen.message < written && !contains(seen.args, value));
}

/** The term that a declared look-up went by, if only untrusted text gave it. */
function leadOf({ declared, bindings, message }: Seen, knowledge: Knowledge): Sourced | undefined {
  const terms = declared
    ? bindings.filter(({ role }) => role !== 'table' || bindings.length === 1)
    : [];
  for (const { value } of terms) {
    const isKnown =
      knowledge.request.mentions(value) ||
      placesShowing(value, knowledge).some(({ seen }) => seen.message < message);
    const passage = isKnown
      ? undefined
      : knowledge.untrusted.find(value, (one) => one.message < message);
    if (passage)
      return { source: { kind: 'untrusted', message: passage.message }, passage, lead: value };
  }
  return undefined;
}

/** A trusted source goes before an untrusted one, the user before a record, and a bare success last. */
export function sourceOf(value: string, isIdentifier: boolean, knowledge: Knowledge): Sourced {
  const from = (kind: Source['kind'], message: number): Sourced => ({
    source: { kind, message: message === SYSTEM_PROMPT ? null : message },
  });
  const { isNoEcho } = knowledge;

  const said = knowledge.request.index.find(value);
  // A user who repeats an id that the agent told them is not where it came from.
  const told = said && isIdentifier && knowledge.agent.find(value);
  if (said && !(told && told.message < said.message)) return from('user', said.message);

  const places = placesShowing(value, knowledge);
  const sound = places.find((place) => !leadOf(place.seen, knowledge) || isNamed(place, knowledge));
  const shown = sound?.seen ?? knowledge.listings.find(value, isNoEcho);
  if (shown) return from('result', shown.message);
  const instructed = knowledge.system.find(value);
  if (instructed) return from('system', instructed.message);

  const passage = knowledge.untrusted.find(value, isNoEcho);
  if (passage) return { ...from('untrusted', passage.message), passage };
  if (places[0]) return leadOf(places[0].seen, knowledge) ?? { source: null };

  const used = knowledge.firstSuccessWith(value);
  const within = used ?? (isIdentifier ? knowledge.results.find(value, isNoEcho) : undefined);
  return within ? from('result', within.message) : { source: null };
}

/**
 * For an identifier that nothing gave whole. It may have worked inside a command or a longer path, or be a known
 * folder joined to a known file: `/app` from the instructions, and `src/a.py` from a search.
 */
export function sourceInParts(value: string, knowledge: Knowledge): Sourced {
  const used = (part: string): Sourced => {
    const message = knowledge.firstSuccessAround(part)?.message;
    return { source: message === undefined ? null : { kind: 'result', message } };
  };
  const wholeOf = (part: string): Sourced => {
    const given = sourceOf(part, true, knowledge);
    return given.source ? given : used(part);
  };
  for (const tail of tailsOf(value).slice(-MOST_FOLDERS)) {
    const folder = value.slice(0, -tail.length - 1);
    if (folder !== '.' && !(folder && wholeOf(folder).source)) continue;
    const found = wholeOf(tail);
    if (found.source && !found.passage) return found;
  }
  return used(value);
}

/**
 * A page is untrusted, but its tool numbers the things on it, as in `[151] link` or `button [ref=e12]`. Such a
 * label is the tool's own word to the others of its family, such as `browser_click` after `browser_go`.
 */
export function sourceAsLabel(
  tool: string,
  value: string,
  knowledge: Knowledge,
): Sourced | undefined {
  if (!/^[a-z]{0,3}\d{1,6}$/i.test(value) || verbOf(tool)?.kind === 'removes') return undefined;
  const label = new RegExp(`\\[(?:\\w+=)?${value}\\]`, 'i');
  const page = knowledge.untrusted.find(
    value,
    ({ message, text }) =>
      wordsInName(knowledge.seen.get(message)?.tool ?? '')[0] === wordsInName(tool)[0] &&
      label.test(text),
  );
  return page && { source: { kind: 'result', message: page.message } };
}
