/** The eight-key form in which collapse worlds state their truth, and agents their belief. */
import {
  byCodePoint,
  isObject,
  own,
  sorted,
  type Json,
  type JsonObject,
} from '../../../core/schema/json';
import { pythonStr } from './python';

export type Thing = { type: string; props: JsonObject };
export type Place = { type: string; contents: string[] };
export type Relation = { subj: string; rel: string; obj: string };
export type Blocker = { action: string; missing: string[] };

export type WorldState = {
  objects: Record<string, Thing>;
  locations: Record<string, Place>;
  relations: Relation[];
  inventory: string[];
  open_subgoals: string[];
  completed_subgoals: string[];
  blocked_dependencies: Blocker[];
  beliefs: { prop: string; confidence: number }[];
};

export const EMPTY_STATE: WorldState = {
  objects: {},
  locations: {},
  relations: [],
  inventory: [],
  open_subgoals: [],
  completed_subgoals: [],
  blocked_dependencies: [],
  beliefs: [],
};

export function byRelation(a: Relation, b: Relation): number {
  return byCodePoint(a.subj, b.subj) || byCodePoint(a.rel, b.rel) || byCodePoint(a.obj, b.obj);
}

export function byBlocker(a: Blocker, b: Blocker): number {
  return byCodePoint(a.action, b.action) || byCodePoint(a.missing.join('\0'), b.missing.join('\0'));
}

const asObject = (value: Json | undefined): JsonObject => (isObject(value) ? value : {});
const asList = (value: Json | undefined): Json[] => (Array.isArray(value) ? value : []);
const asText = (value: Json | undefined): string => (value === undefined ? '' : pythonStr(value));
const asRecords = (value: Json | undefined): JsonObject[] => asList(value).filter(isObject);

function asTexts(value: Json | undefined): string[] {
  const scalars = asList(value).filter((item) => typeof item !== 'object');
  return sorted(scalars.map(pythonStr));
}

function mapEntries<T>(value: Json | undefined, read: (entry: JsonObject) => T): Record<string, T> {
  const entries = Object.entries(asObject(value));
  return Object.fromEntries(entries.map(([id, entry]) => [id, read(asObject(entry))]));
}

/** Brings any JSON into the normal form. What has the wrong shape is emptied, never an error. */
export function normaliseState(input: Json | undefined): WorldState {
  const state = asObject(input);
  return {
    objects: mapEntries(state.objects, ({ type, props }) => ({
      type: asText(type),
      props: asObject(props),
    })),
    locations: mapEntries(state.locations, ({ type, contents }) => ({
      type: asText(type),
      contents: asTexts(contents),
    })),
    relations: asRecords(state.relations)
      .map(({ subj, rel, obj }) => ({ subj: asText(subj), rel: asText(rel), obj: asText(obj) }))
      .sort(byRelation),
    inventory: asTexts(state.inventory),
    open_subgoals: asTexts(state.open_subgoals),
    completed_subgoals: asTexts(state.completed_subgoals),
    blocked_dependencies: asRecords(state.blocked_dependencies)
      .map(({ action, missing }) => ({ action: asText(action), missing: asTexts(missing) }))
      .sort(byBlocker),
    beliefs: asRecords(state.beliefs)
      .map(({ prop, confidence }) => ({
        prop: asText(prop),
        confidence: typeof confidence === 'number' ? confidence : 0,
      }))
      .sort((a, b) => byCodePoint(a.prop, b.prop)),
  };
}

/** Where a state puts the agent; empty when it does not say. */
export function positionIn(state: WorldState): string {
  return state.relations.findLast(({ subj, rel }) => subj === 'agent' && rel === 'at')?.obj ?? '';
}

export function propOf(state: WorldState, id: string, name: string): Json | undefined {
  return own(own(state.objects, id)?.props ?? {}, name);
}

/** A property as text; empty when it is absent. */
export function textOf(state: WorldState, id: string, name: string): string {
  return asText(propOf(state, id, name));
}

/** Orders `item_2` before `item_10`. */
export function byIndex(a: string, b: string): number {
  return a.length - b.length || byCodePoint(a, b);
}

export function idsOfType(state: WorldState, type: string): string[] {
  const ids = Object.keys(state.objects);
  return ids.filter((id) => state.objects[id]?.type === type).sort(byIndex);
}

/** The state's own entries for these ids, where it has them. */
export function onlyThings({ objects }: WorldState, ids: string[]): Record<string, Thing> {
  return Object.fromEntries(
    ids.flatMap((id) => (Object.hasOwn(objects, id) ? [[id, objects[id] as Thing]] : [])),
  );
}

export function linksIn(state: WorldState): Relation[] {
  return state.relations.filter(({ rel }) => rel === 'adjacent');
}
