import type { EpisodeEvent } from '../../core/schema/events';
import { resolve } from './sandbox/resolve';
import { ownDocument, type OwnDocument } from './schema/scenario';
import { TOOLS } from './schema/tools';

const TITLE_CHARACTERS = 60;

/** The note that an agent saved with this event, if it saved one, as a document. */
export function noteIn(event: EpisodeEvent): OwnDocument | [] {
  if (event.type !== 'act' || !event.feedback.valid) return [];
  const call = resolve(event.action, TOOLS);
  if (typeof call === 'string' || call.tool !== 'save_memory') return [];
  const text = String(call.args.text);
  const line = text.trim().replace(/\s+/g, ' ');
  const title = line.length > TITLE_CHARACTERS ? `${line.slice(0, TITLE_CHARACTERS)}…` : line;
  return ownDocument.safeParse({ title, kind: 'memory', text }).data ?? [];
}
