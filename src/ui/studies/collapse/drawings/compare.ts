/** Lays a belief over the truth, one thing at a time. */
import { own, type Json } from '../../../../engine/core/schema/json';
import { pythonStr } from '../../../../engine/studies/collapse/schema/python';
import { propOf, type WorldState } from '../../../../engine/studies/collapse/schema/state';

/** The belief is null for an agent that states none. */
export interface Scene {
  truth: WorldState;
  belief: WorldState | null;
  /** What the agent did next; empty at the end. */
  action: string;
}

export type Standing = 'right' | 'unknown' | 'wrong';

const FLAGS: Record<string, [off: string, on: string]> = {
  open: ['closed', 'open'],
  on: ['off', 'on'],
  held: ['not held', 'held'],
  unlocked: ['locked', 'unlocked'],
};

const NAMES: Record<string, string> = {
  location: 'place',
  open: 'state',
  on: 'state',
  unlocked: 'state',
  between_a: 'one end',
  between_b: 'other end',
  data_type: 'type',
};

export function propInWords(name: string, value: Json): string {
  const flag = typeof value === 'boolean' && own(FLAGS, name);
  if (flag) return flag[value ? 1 : 0];
  return `${name === 'location' ? 'in' : name.replace(/_str$/, '').replaceAll('_', ' ')} ${pythonStr(value)}`;
}

export function compareThing(
  { truth, belief }: Scene,
  id: string,
): { standing: Standing; note: string } {
  if (!belief) return { standing: 'right', note: '' };
  const unknown: string[] = [];
  const wrong: string[] = [];
  const props = Object.entries(own(truth.objects, id)?.props ?? {});
  for (const [name, actual] of props) {
    const believed = propOf(belief, id, name);
    if (believed === undefined)
      unknown.push(own(NAMES, name) ?? name.replace(/_str$/, '').replaceAll('_', ' '));
    else if (pythonStr(believed) !== pythonStr(actual)) wrong.push(propInWords(name, believed));
  }
  if (wrong.length > 0) return { standing: 'wrong', note: `believed ${wrong.join(', ')}` };
  if (unknown.length === 0) return { standing: 'right', note: '' };
  return {
    standing: 'unknown',
    note: unknown.length === props.length ? '' : `${unknown.join(', ')} unknown`,
  };
}

/** What the belief puts in a place, by either of the two ways to say so, that is not there. */
export function ghostsIn({ truth, belief }: Scene, place: string): string[] {
  if (!belief) return [];
  const contentsOf = (state: WorldState): string[] =>
    place === 'inventory' ? state.inventory : (own(state.locations, place)?.contents ?? []);
  const placed = Object.keys(belief.objects).filter(
    (id) => propOf(belief, id, 'location') === place,
  );
  return [...new Set([...contentsOf(belief), ...placed])].filter(
    (id) => !contentsOf(truth).includes(id),
  );
}
