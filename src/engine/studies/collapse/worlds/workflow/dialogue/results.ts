/** What a read gives back, shaped as an API would shape it. */
import { groups } from 'd3';
import pluralize from 'pluralize';
import type { JsonObject } from '../../../../../core/schema/json';
import type { Records } from './records';

/** These records, and all that are listed inside them. */
export function withNested(records: Records, ids: string[]): Set<string> {
  const shown = new Set(ids);
  for (const id of shown)
    for (const entity of records.nestedIn(id))
      for (const child of records.under(entity, [id])) shown.add(child);
  return shown;
}

/** Each record once, listed by entity, beside the fields of the `subject` that was looked up. */
export function resultOf(records: Records, ids: string[], subject?: string): string {
  const shown = withNested(records, ids);
  const isInside = (id: string): boolean =>
    records.entityOf(id).within !== undefined &&
    records.parentsOf(id).some((one) => shown.has(one));
  const head: JsonObject = subject && !isInside(subject) ? records.viewOf(subject) : {};
  const rest = ids.filter((id) => !isInside(id) && id !== subject);
  const lists = groups(rest, (id) => records.entityOf(id).name).map(([entity, all]) => {
    const key = pluralize(entity);
    return [key in head ? `${entity} records` : key, all.map((id) => records.viewOf(id))];
  });
  return JSON.stringify({ ...head, ...Object.fromEntries(lists) });
}
