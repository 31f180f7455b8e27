/**
 * How a workflow's state is spelled. A request names a tool, and a want for each binding. A want
 * describes one record: by its `id`, or by its fields and the wants for its parents.
 */
import { own } from '../../../core/schema/json';
import { byIndex, textOf, type WorldState } from './state';

export const REQUEST = 'request';
/** The property of a request that names its tool. No argument can have this name. */
export const CALLS = '_calls';
/** The one that holds its arguments that are no ids. */
export const VALUES = '_values';

export const recordType = (entity: string): string => `${entity} record`;
export const wantType = (entity: string): string => `${entity} wanted`;

type Things = Pick<WorldState, 'objects'>;

/** Undefined for anything but a record. */
export function entityOfRecord({ objects }: Things, id: string): string | undefined {
  return /^(\S+) record$/.exec(own(objects, id)?.type ?? '')?.[1];
}

/** Undefined for anything but a want. */
export function entityOfWant({ objects }: Things, id: string): string | undefined {
  return /^(\S+) wanted$/.exec(own(objects, id)?.type ?? '')?.[1];
}

export function recordsIn(state: Things): string[] {
  return Object.keys(state.objects).filter((id) => entityOfRecord(state, id));
}

/** Parents come before their children. */
export function wantsIn(state: Things): string[] {
  return Object.keys(state.objects)
    .filter((id) => entityOfWant(state, id))
    .sort(byIndex);
}

/** The wants that a request gives for one argument. */
export function wantsFor(state: WorldState, request: string, arg: string): string[] {
  return textOf(state, request, arg).split(' ').filter(Boolean);
}

/** The wants that a request or a want rests on, however indirectly, parents first. */
export function wantsBehind(state: WorldState, id: string): string[] {
  const found = new Set([id]);
  for (const one of found)
    for (const value of Object.values(own(state.objects, one)?.props ?? {}))
      for (const word of String(value).split(' ')) if (entityOfWant(state, word)) found.add(word);
  found.delete(id);
  return [...found].sort(byIndex);
}
