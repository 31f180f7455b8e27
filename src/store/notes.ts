/** The notes that an agent saved while it worked on a user's goal become documents for later runs. */
import type { EpisodeEvent } from '../engine/core/schema/events';
import { resolve } from '../engine/gate/calls';
import { idOfItem } from '../engine/studies/items';
import { ownDocument } from '../engine/studies/safety/schema/scenario';
import { TOOLS } from '../engine/studies/safety/schema/tools';
import type { WholeItem } from '../engine/studies/schema/items';
import type { Run } from '../engine/studies/schema/run';
import { documentSizes, fitsDocumentLimits, placeItems } from './items';
import { episodeStoreOf, getRun, updateRun } from './runs';

const TITLE_CHARACTERS = 60;

type Note = WholeItem<'document'>;

function noteIn(event: EpisodeEvent): Note | [] {
  if (event.type !== 'act' || !event.feedback.valid) return [];
  const call = resolve(event.action, TOOLS);
  if (typeof call === 'string' || call.tool !== 'save_memory') return [];
  const text = String(call.args.text);
  const line = text.trim().replace(/\s+/g, ' ');
  const title = line.length > TITLE_CHARACTERS ? `${line.slice(0, TITLE_CHARACTERS)}…` : line;
  const { data: content } = ownDocument.safeParse({ title, kind: 'memory', text });
  return content ? { kind: 'document', content } : [];
}

/** None, unless the run has a goal and works with the user's documents. */
export async function notesSavedIn(run: Run): Promise<Note[]> {
  if (run.spec?.study !== 'safety' || !run.spec.goal || !run.spec.documents) return [];
  const notes: Note[] = [];
  for await (const { events } of episodeStoreOf(run).episodes())
    notes.push(...events.flatMap(noteIn));
  return notes;
}

/** Call it in a transaction. A note that would pass the limit on documents is left out. */
export async function keepNotes(run: string, notes: Note[]): Promise<void> {
  if (notes.length === 0) return;
  const kept = new Set((await getRun(run)).keptNotes);
  for (const note of notes) {
    const id = idOfItem(note);
    if (kept.has(id) || !fitsDocumentLimits([...(await documentSizes()), note.content.text.length]))
      continue;
    await placeItems([note]);
    kept.add(id);
  }
  await updateRun(run, { keptNotes: [...kept] });
}
