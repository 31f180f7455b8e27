/** Which arguments take ids, and of what. Names say so first, and then the places where their values were shown. */
import { greatest, rollup } from 'd3';
import { entryOf } from '../../../core/maps';
import { isObject, own, type Json } from '../../../core/schema/json';
import { beforeBy, splitName } from '../../../gate/names';
import {
  entitiesIn,
  entityEnding,
  singularOf,
  subjectOfId,
  subjectOfTool,
  usableName,
} from './names';
import type { Signature } from './signatures';

export interface IdArgument {
  tool: string;
  arg: string;
  entity: string;
  isList: boolean;
  /** Where it takes objects, the field of each that holds the id. */
  member?: string;
}

export interface Bindings {
  all: IdArgument[];
  /** By the name of a field, the entity whose records it holds by id, where that name does not say. */
  homes: Map<string, string>;
}

/** A bare `id` is of whatever its tool's name ends in. A thing with a number is one that some tool is named after. */
function subjectOf(
  owner: string,
  arg: string,
  tools: string[],
  isMember = false,
): string | undefined {
  const subject = subjectOfId(arg, (thing) =>
    tools.some((one) => entitiesIn(beforeBy(splitName(one)).join('_'), [thing]).length > 0),
  );
  const named = subject === '' ? (isMember ? singularOf(owner) : subjectOfTool(owner)) : subject;
  return named ? usableName(named) : undefined;
}

/** `new_item` is an item, if there are items. */
function byNames(signatures: Map<string, Signature>): IdArgument[] {
  const tools = [...signatures.keys()];
  const all = [...signatures].flatMap(([tool, { args }]) =>
    [...args].flatMap(([arg, { members, isList }]): IdArgument | [] => {
      const entity = subjectOf(tool, arg, tools);
      if (entity) return { tool, arg, entity, isList };
      const member = [...members].find((one) => subjectOf(arg, one, tools, true));
      const inner = member && subjectOf(arg, member, tools, true);
      return inner ? { tool, arg, entity: inner, isList, member } : [];
    }),
  );
  const subjects = all.map(({ entity }) => entity);
  const distinct = subjects.filter((one) => !subjects.some((other) => one.endsWith(`_${other}`)));
  return all.map((one) => ({ ...one, entity: entityEnding(one.entity, distinct) ?? one.entity }));
}

export function idsGiven(args: Record<string, Json>, { arg, member }: IdArgument): string[] {
  return [own(args, arg) ?? []]
    .flat()
    .map((one) => (member && isObject(one) ? own(one, member) : one))
    .flatMap((id) => (typeof id === 'string' || typeof id === 'number' ? String(id) : []));
}

/** By value, the fields under which some object holds it, and those that hold an object by it. */
function placesIn(results: Json[]): Record<'held' | 'keyed', Map<string, Set<string>>> {
  const [held, keyed] = [new Map<string, Set<string>>(), new Map<string, Set<string>>()];
  const visit = (value: Json, place: string): void => {
    if (Array.isArray(value)) return value.forEach((item) => visit(item, place));
    if (!isObject(value)) return;
    for (const [key, inner] of Object.entries(value)) {
      if (typeof inner !== 'object') entryOf(held, String(inner), new Set()).add(place);
      else if (isObject(inner) && Object.values(inner).includes(key))
        entryOf(keyed, key, new Set()).add(place);
      else visit(inner, key);
    }
  };
  for (const result of results) visit(result, '');
  return { held, keyed };
}

/** If the ids that `new_item_ids` takes are those of `variants`, and not of an order's `items`, it takes variants. */
export function bindingsIn(signatures: Map<string, Signature>, results: Json[]): Bindings {
  const named = byNames(signatures);
  const { held, keyed } = placesIn(results);
  const placed = named.map((one) => {
    const ids = signatures.get(one.tool)?.calls.flatMap(({ args }) => idsGiven(args, one)) ?? [];
    const isAtHome = (id: string): boolean =>
      [...(held.get(id) ?? []), ...(keyed.get(id) ?? [])].some(
        (place) => place === '' || entityEnding(place, [one.entity]),
      );
    const places = rollup(
      ids.flatMap((id) => [...(keyed.get(id) ?? [])]),
      ({ length }) => length,
      (place) => place,
    );
    const [place, times = 0] = greatest(places, ([, count]) => count) ?? [];
    const isNamed = ids.filter(isAtHome).length > ids.length / 2;
    return { one, isNamed, home: !isNamed && times > ids.length / 2 ? place : undefined };
  });
  const homes = new Map<string, string>();
  const all = placed.map(({ one, home }) => {
    if (!home) return one;
    const isTaken = placed.some((other) => other.isNamed && other.one.entity === one.entity);
    return { ...one, entity: entryOf(homes, home, isTaken ? singularOf(home) : one.entity) };
  });
  return { all, homes };
}
