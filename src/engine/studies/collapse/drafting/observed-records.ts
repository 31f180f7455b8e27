import { greatest, sort } from 'd3';
import { entryOf } from '../../../core/maps';
import { isObject, type Json, type JsonObject } from '../../../core/schema/json';
import { entitiesIn, entityEnding, subjectOfId, usableName } from './names';

const MOST_VALUES = 8;
const LONGEST_VALUE = 40;
/** An address, or a long number such as "07700900123", may be personal and describes nothing. */
const UNFIT = /@|\d{6}|[;\n]/;

/** What tools' results have shown of each entity's records. */
export class ObservedRecords {
  /** By tool. */
  readonly returned = new Map<string, Set<string>>();
  private readonly values = new Map<string, Map<string, Set<string>>>();
  private readonly parents = new Map<string, Map<string, number>>();

  constructor(private readonly entities: Set<string>) {}

  note(tool: string, result: Json): void {
    const returned = entryOf(this.returned, tool, new Set<string>());
    const visit = (value: Json, expected: string | undefined, holder: string | undefined): void => {
      if (Array.isArray(value)) return value.forEach((item) => visit(item, expected, holder));
      if (!isObject(value)) {
        // A bare list of ids under a name such as `orders`.
        if (expected && holder && typeof value === 'string')
          this.noteEntity(expected, holder, returned);
        return;
      }
      const entity = this.entityOf(value, expected);
      if (entity) this.noteRecord(entity, value, holder, returned);
      for (const [key, inner] of Object.entries(value)) {
        const named = entityEnding(key, this.entities) ?? (entity ? undefined : expected);
        if (typeof inner === 'object') visit(inner, named, entity ?? holder);
      }
    };
    visit(result, entitiesIn(tool, this.entities)[0], undefined);
  }

  /** What its records most often pointed to or sat inside, unless they also sat inside that one's parent. */
  parentOf(entity: string): string | undefined {
    const commonest = (child = ''): string | undefined =>
      greatest(this.parents.get(child) ?? [], ([, times]) => times)?.[0];
    const [parent, grandparent = ''] = [commonest(entity), commonest(commonest(entity))];
    return this.parents.get(entity)?.has(grandparent) ? grandparent : parent;
  }

  /** Those that took more than one value, words before numbers, and then the most varied first. */
  fieldsOf(entity: string, most: number): Record<string, string[]> {
    const varied = [...(this.values.get(entity) ?? [])].filter(([, values]) => values.size > 1);
    const chosen = sort(
      varied,
      ([, values]) => ![...values].some((value) => /\p{L}/u.test(value)),
      ([, values]) => -values.size,
    ).slice(0, most);
    return Object.fromEntries(chosen.map(([field, values]) => [field, [...values]]));
  }

  private subjectOf(field: string): string | undefined {
    return subjectOfId(field, (subject) => this.entities.has(subject));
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

  private noteRecord(
    entity: string,
    record: JsonObject,
    holder: string | undefined,
    returned: Set<string>,
  ): void {
    const link = this.linksIn(record).find((other) => other !== entity && this.entities.has(other));
    this.noteEntity(entity, holder ?? link, returned);
    const fields = entryOf(this.values, entity, new Map<string, Set<string>>());
    for (const [field, value] of Object.entries(record)) {
      const text =
        typeof value === 'object' || this.subjectOf(field) !== undefined
          ? ''
          : String(value).trim();
      if (!text || text.length > LONGEST_VALUE || UNFIT.test(text)) continue;
      const seen = entryOf(fields, usableName(field), new Set<string>());
      if (seen.size < MOST_VALUES) seen.add(text);
    }
  }
}
