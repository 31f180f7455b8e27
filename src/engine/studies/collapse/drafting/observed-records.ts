import { greatest, groups } from 'd3';
import { entryOf } from '../../../core/maps';
import { isObject, type Json, type JsonObject } from '../../../core/schema/json';
import { entitiesIn, entityEnding, subjectOfId } from './names';

/** One record in one result. */
export interface Sighting {
  entity: string;
  record: JsonObject;
  idField: string | undefined;
  /** The entity of the record around it, and the field of that which it was under. */
  holder: string | undefined;
  place: string;
  isKeyed: boolean;
}

type Spot = Pick<Sighting, 'holder' | 'place'> & { expected: string | undefined; key?: string };

/** What tools' results have shown of each entity's records. */
export class ObservedRecords {
  /** By tool. */
  readonly returned = new Map<string, Set<string>>();
  private readonly sightings = new Map<string, Sighting[]>();
  private readonly parents = new Map<string, Map<string, number>>();

  /** `homes` gives the entity of the records under a field whose name does not. */
  constructor(
    private readonly entities: Set<string>,
    private readonly homes: Map<string, string>,
  ) {}

  /** Gives the records in it. */
  note(tool: string, result: Json): Sighting[] {
    const returned = entryOf(this.returned, tool, new Set<string>());
    const found: Sighting[] = [];
    const visit = (value: Json, spot: Spot): void => {
      const { expected, holder, place } = spot;
      if (Array.isArray(value)) return value.forEach((item) => visit(item, spot));
      if (!isObject(value)) {
        // A bare list of ids under a name such as `orders`.
        if (expected && holder && typeof value === 'string')
          this.noteEntity(expected, holder, returned);
        return;
      }
      const keyField = Object.keys(value).find((field) => value[field] === spot.key);
      const entity = keyField && expected ? expected : this.entityOf(value, expected);
      if (entity) {
        const link = this.linksIn(value).find((one) => one !== entity && this.entities.has(one));
        this.noteEntity(entity, holder ?? link, returned);
        const idField = keyField ?? this.idFieldIn(value, entity);
        found.push({ entity, record: value, idField, holder, place, isKeyed: !!keyField });
      }
      for (const [key, inner] of Object.entries(value)) {
        if (typeof inner !== 'object') continue;
        const named = this.entityUnder(key);
        visit(inner, {
          expected: named ?? (entity ? undefined : expected),
          holder: entity ?? holder,
          place: entity ? key : place,
          key,
        });
      }
    };
    visit(result, { expected: entitiesIn(tool, this.entities)[0], holder: undefined, place: '' });
    for (const sighting of found) entryOf(this.sightings, sighting.entity, []).push(sighting);
    return found;
  }

  /** What its records most often pointed to or sat inside, unless they also sat inside that one's parent. */
  parentOf(entity: string): string | undefined {
    const commonest = (child = ''): string | undefined =>
      greatest(this.parents.get(child) ?? [], ([, times]) => times)?.[0];
    const [parent, grandparent = ''] = [commonest(entity), commonest(commonest(entity))];
    return this.parents.get(entity)?.has(grandparent) ? grandparent : parent;
  }

  /** Its records where they most often stood inside their parent, or else all. A mention elsewhere has other fields. */
  recordsOf(entity: string, parent: string | undefined): Sighting[] {
    const all = this.sightings.get(entity) ?? [];
    const inside = all.filter(({ holder }) => parent && holder === parent);
    const places = groups(inside, ({ place }) => place).map(([, there]) => there);
    return greatest(places, ({ length }) => length) ?? all;
  }

  /** Whether a field holds an id, or the records of some entity. */
  isStructure(field: string): boolean {
    return this.subjectOf(field) !== undefined || this.entityUnder(field) !== undefined;
  }

  private entityUnder(field: string): string | undefined {
    return this.homes.get(field) ?? entityEnding(field, this.entities);
  }

  private subjectOf(field: string): string | undefined {
    return subjectOfId(field, (subject) => this.entities.has(subject));
  }

  private idFieldIn(record: JsonObject, entity: string): string | undefined {
    const fields = Object.keys(record).filter((field) => typeof record[field] !== 'object');
    return (
      fields.find((field) => entityEnding(this.subjectOf(field) ?? '', this.entities) === entity) ??
      fields.find((field) => this.subjectOf(field) === '')
    );
  }

  private linksIn(record: JsonObject): string[] {
    return Object.entries(record).flatMap(([key, value]) => {
      const subject = typeof value === 'object' ? undefined : this.subjectOf(key);
      return subject === undefined ? [] : subject && (entityEnding(subject, this.entities) ?? '?');
    });
  }

  /**
   * A record has an id. The place where it stands says whose, as for `{id}` under `orders`, or else
   * its first id does.
   */
  private entityOf(record: JsonObject, expected: string | undefined): string | undefined {
    const links = this.linksIn(record);
    const hasFields = Object.values(record).some((value) => typeof value !== 'object');
    if (
      expected &&
      (links.includes(expected) || links.includes('') || (links.length === 0 && hasFields))
    )
      return expected;
    return links.find((link) => this.entities.has(link));
  }

  private noteEntity(entity: string, parent: string | undefined, returned: Set<string>): void {
    returned.add(entity);
    const counts = entryOf(this.parents, entity, new Map<string, number>());
    if (parent && parent !== entity) counts.set(parent, (counts.get(parent) ?? 0) + 1);
  }
}
