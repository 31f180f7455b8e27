/** Shared by the worlds in which the agent walks from place to place. */
import type { Random } from '../../../../core/random';
import { sorted } from '../../../../core/schema/json';
import { pythonRepr } from '../../schema/python';
import {
  byRelation,
  positionIn,
  type Place,
  type Relation,
  type Thing,
  type WorldState,
} from '../../schema/state';
import type { Graph } from './graph';

export const POSITION_FACT = 'rel:agent:at:';

export function linkFact(a: string, b: string): string {
  return `rel:${sorted([a, b]).join(':adjacent:')}`;
}

export function agentAt(place: string): Relation {
  return { subj: 'agent', rel: 'at', obj: place };
}

export function relationsOf(map: Graph, place: string): Relation[] {
  return [agentAt(place), ...map.relations].sort(byRelation);
}

export function headlineOf(preposition: string, truth: WorldState): string {
  const [inventory, open] = [truth.inventory, truth.open_subgoals].map(pythonRepr);
  return `${preposition} ${positionIn(truth)}. Inventory: ${inventory}. Open subgoals: ${open}.`;
}

/** Gives each place, by id and type, the objects whose `location` names it. */
export function locationsOf(
  places: Iterable<readonly [id: string, type: string]>,
  objects: Record<string, Thing>,
): Record<string, Place> {
  const locations = new Map<unknown, Place>();
  for (const [id, type] of places) locations.set(id, { type, contents: [] });
  for (const [id, { props }] of Object.entries(objects)) {
    locations.get(props.location)?.contents.push(id);
  }
  for (const place of locations.values()) place.contents = sorted(place.contents);
  return Object.fromEntries(locations);
}

export function pick<T>(record: Record<string, T>, ids: readonly string[]): Record<string, T> {
  return Object.fromEntries(Object.entries(record).filter(([id]) => ids.includes(id)));
}

/** The view with the entries of some other place added. */
export function withOtherPlace(
  view: WorldState,
  truth: WorldState,
  places: string[],
  random: Random,
): WorldState {
  const other = [random.choice(places.filter((place) => place !== positionIn(truth)))];
  return {
    ...view,
    objects: { ...view.objects, ...pick(truth.objects, other) },
    locations: { ...view.locations, ...pick(truth.locations, other) },
  };
}

/** The view with a thing listed in the present place, unless it is really there or held. */
export function withPlanted(view: WorldState, id: string): WorldState {
  const here = positionIn(view);
  const place = view.locations[here];
  if (!place || place.contents.includes(id) || view.inventory.includes(id)) return view;
  const contents = sorted([...place.contents, id]);
  return { ...view, locations: { ...view.locations, [here]: { ...place, contents } } };
}
