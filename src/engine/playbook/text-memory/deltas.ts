/** From the changes that a curator asks for to those that are made. No model takes part. */
import { sort } from 'd3';
import type { Delta, Entry } from '../../core/schema/entry';
import { Numbering } from '../numbering';
import { isSameText } from '../similarity';
import type { Change } from './replies';

export interface Curated {
  entries: Entry[];
  /** The ids of the entries that the curator saw. No other can change. */
  shown: string[];
  episode: number;
  keepsRepeats: boolean;
}

/** A model may copy an id with the brackets that a prompt puts around it. */
export const bareId = (id: string): string => id.replace(/[[\]]/g, '');

export function deltasOf(
  changes: Change[],
  { entries, shown, episode, keepsRepeats }: Curated,
): Delta[] {
  const numbering = new Numbering(entries.map(({ id }) => id));
  const texts = new Map(
    entries.filter(({ retired }) => !retired).map(({ id, text }) => [id, text]),
  );
  const repeats = (text: string, except?: string): boolean =>
    !keepsRepeats && [...texts].some(([id, other]) => id !== except && isSameText(text, other));
  const added = (section: string, text: string): Delta[] => {
    if (repeats(text)) return [];
    const id = numbering.next('ace');
    texts.set(id, text);
    const counts = { helpful: 0, harmful: 0 };
    return [
      {
        op: 'add',
        entry: { id, section, text, origin: 'reflected', ...counts, from: { episode } },
      },
    ];
  };

  // Retiring goes first, so that a lesson can move to another section without counting as a repeat.
  return sort(changes, ({ op }) => op !== 'retire').flatMap((wanted): Delta[] => {
    if (wanted.op === 'add') return added(wanted.section, wanted.text);
    const id = bareId(wanted.id);
    if (!shown.includes(id)) return wanted.op === 'update' ? added('insights', wanted.text) : [];
    if (wanted.op === 'tag') {
      const [helpful, harmful] = [wanted.tag === 'helpful', wanted.tag === 'harmful'];
      return helpful || harmful ? [{ op: 'credit', id, helpful: +helpful, harmful: +harmful }] : [];
    }
    if (wanted.op === 'retire' || repeats(wanted.text, id)) {
      texts.delete(id);
      return [{ op: 'retire', id }];
    }
    texts.set(id, wanted.text);
    return [{ ...wanted, id }];
  });
}
