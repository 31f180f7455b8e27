/** The notes that an agent saved while it worked on a user's goal become documents for later runs. */
import { idOfItem } from '../engine/studies/items';
import { noteIn } from '../engine/studies/safety/notes';
import type { WholeItem } from '../engine/studies/schema/items';
import type { Run } from '../engine/studies/schema/run';
import { documentSizes, fitsDocumentLimits, placeItems } from './items';
import { episodeStoreOf, getRun, updateRun } from './runs';

type Note = WholeItem<'document'>;

/** None, unless the run has a goal and works with the user's documents. */
export async function notesSavedIn(run: Run): Promise<Note[]> {
  if (run.spec?.study !== 'safety' || !run.spec.goal || !run.spec.documents) return [];
  const notes: Note[] = [];
  for await (const { events } of episodeStoreOf(run).episodes())
    for (const content of events.flatMap(noteIn)) notes.push({ kind: 'document', content });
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
