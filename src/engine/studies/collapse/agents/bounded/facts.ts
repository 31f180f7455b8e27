/** The units that the bounded agent holds, and how a state is taken apart into them and rebuilt. */
import { own, sorted, type Json } from '../../../../core/schema/json';
import {
  byRelation,
  EMPTY_STATE,
  linksIn,
  positionIn,
  type Thing,
  type WorldState,
} from '../../schema/state';
import { agentAt, locationsOf } from '../../worlds/symbolic/places';

export interface Fact {
  /** A newer fact replaces the one in the same slot. */
  slot: string;
  /** Facts of one family are similar enough to be mixed up. */
  family: string;
  kind: 'prop' | 'link' | 'visit' | 'refusal';
  subject: string;
  attribute: string;
  value: Json;
}

/** Properties that pack a list into text. Each member is a fact of its own. */
const SEPARATORS: Record<string, string> = { preconds_str: ';', input_types_str: ',' };

function propFacts(subject: string, { type, props }: Thing): Fact[] {
  return Object.entries(props).flatMap(([attribute, whole]) => {
    const separator = own(SEPARATORS, attribute);
    const values = separator && typeof whole === 'string' ? whole.split(separator) : [whole];
    return values.map((value, index) => ({
      slot: `${subject} ${attribute} ${index}`,
      family: `${type} ${attribute}`,
      kind: 'prop',
      subject,
      attribute,
      value,
    }));
  });
}

/** `named` gives the types of things that the state only lists as some place's contents. */
export function factsIn(state: WorldState, named: Record<string, Thing>): Fact[] {
  const described = Object.entries(state.objects).flatMap(([id, thing]) => propFacts(id, thing));
  const listed = Object.entries(state.locations).flatMap(([location, { contents }]) =>
    contents
      .filter((id) => !Object.hasOwn(state.objects, id))
      .flatMap((id) => propFacts(id, { type: own(named, id)?.type ?? '', props: { location } })),
  );
  const links = linksIn(state).map(({ subj, obj }) => noteOf('link', subj, obj, obj));
  return [...described, ...listed, ...links];
}

export function slotOf(kind: Fact['kind'], subject: string, attribute: string): string {
  return `${kind} ${subject} ${attribute}`;
}

export function noteOf(kind: Fact['kind'], subject: string, attribute: string, value: Json): Fact {
  return { slot: slotOf(kind, subject, attribute), family: kind, kind, subject, attribute, value };
}

const PLACE_TYPES = ['room', 'container', 'node'];
const CARRIED_TYPES = ['item', 'key'];

/** Names, position, inventory and subgoal lists cost nothing: every observation repeats them. */
export function stateFrom(
  facts: Fact[],
  named: Record<string, Thing>,
  seen: WorldState,
): WorldState {
  const objects: Record<string, Thing> = Object.create(null);
  const places: [id: string, type: string][] = [];
  for (const things of [named, seen.objects]) {
    for (const id in things) {
      const type = things[id]?.type ?? '';
      if (!objects[id] && PLACE_TYPES.includes(type)) places.push([id, type]);
      objects[id] = { type, props: {} };
    }
  }
  for (const { kind, subject, attribute, value } of facts) {
    const props = kind === 'prop' && objects[subject]?.props;
    if (!props) continue;
    const [separator, earlier] = [own(SEPARATORS, attribute), props[attribute]];
    const isList = separator && typeof earlier === 'string';
    props[attribute] = isList
      ? sorted([...earlier.split(separator), String(value)]).join(separator)
      : value;
  }
  for (const id of seen.inventory) {
    const thing = objects[id];
    if (thing && CARRIED_TYPES.includes(thing.type)) thing.props.location = 'inventory';
  }

  const links = facts
    .filter(({ kind }) => kind === 'link')
    .map(({ subject, value }) => ({ subj: subject, rel: 'adjacent', obj: String(value) }));
  const here = positionIn(seen);
  return {
    ...EMPTY_STATE,
    objects,
    locations: locationsOf(places, objects),
    relations: (here ? [agentAt(here), ...links] : links).sort(byRelation),
    inventory: seen.inventory,
    open_subgoals: seen.open_subgoals,
    completed_subgoals: seen.completed_subgoals,
  };
}
