/** From the records that traces show to an entity's sample values. */
import { sort } from 'd3';
import { entryOf } from '../../../core/maps';
import {
  canonicalJson,
  isObject,
  own,
  type Json,
  type JsonObject,
} from '../../../core/schema/json';
import type { WorkflowEntity } from '../schema/workflow';
import { usableName } from './names';
import { fitsAsSample } from './signatures';

const [MOST_FIELDS, MOST_VALUES, MOST_DETAILS] = [3, 20, 12];
const LONGEST_VALUE = 40;
/** An address, or a long number such as "07700900123", may be personal and describes nothing. */
const UNFIT = /@|\d{6}|[;\n]/;
/** A field that fewer records have would be odd on the rest. */
const USUAL = 0.8;
/** With fewer descriptions than this, records also get a made-up reference. */
const ENOUGH = 50;

export interface Wanted {
  /** Fields that must be there, with their types. */
  isRead(field: string): boolean;
  /** Ids, and lists of other entities' records. */
  isStructure(field: string): boolean;
  isDescribed: boolean;
}

export const isUsual = (records: JsonObject[], field: string): boolean =>
  records.filter((record) => Object.hasOwn(record, field)).length > USUAL * records.length;

/** Its own values, and where their names are free those of the objects in it, such as an address's city. */
function singlesOf(record: JsonObject, { isRead, isStructure }: Wanted): [string, string][] {
  const inner = Object.entries(record)
    .filter(([field]) => !isStructure(field) && !isRead(field))
    .flatMap(([, value]) => (isObject(value) ? Object.entries(value) : []))
    .filter(([field]) => !Object.hasOwn(record, field) && !isRead(field));
  return [...Object.entries(record), ...inner].flatMap(([field, value]): [string, string][] => {
    const isText = typeof value === 'string' || (typeof value === 'number' && !isRead(field));
    const text = isText && !isStructure(field) ? String(value).trim() : '';
    return text && text.length <= LONGEST_VALUE && !UNFIT.test(text) ? [[field, text]] : [];
  });
}

/** Those that took more than one value, words before numbers, and then the most varied first. */
function fieldsIn(records: JsonObject[], wanted: Wanted): WorkflowEntity['fields'] {
  const values = new Map<string, string[]>();
  for (const [field, text] of records.flatMap((record) => singlesOf(record, wanted)))
    entryOf(values, usableName(field), []).push(text);
  const varied = [...values]
    .filter(([, all]) => all.length > USUAL * records.length)
    .map(([field, all]) => [field, [...new Set(all)].slice(0, MOST_VALUES)] as const)
    .filter(([, all]) => all.length > 1);
  const chosen = sort(
    varied,
    ([, all]) => !all.some((value) => /\p{L}{2}/u.test(value)),
    ([, all]) => -all.length,
  ).slice(0, MOST_FIELDS);
  const descriptions = chosen.reduce((product, [, all]) => product * all.length, 1);
  const isScarce = wanted.isDescribed && descriptions < ENOUGH;
  return { ...(isScarce && { reference: [] }), ...Object.fromEntries(chosen) };
}

export function samplesIn(
  records: JsonObject[],
  wanted: Wanted,
): Pick<WorkflowEntity, 'fields' | 'details'> {
  const fields = fieldsIn(records, wanted);
  const details = [...new Set(records.flatMap(Object.keys))]
    .filter((field) => wanted.isRead(field) && !wanted.isStructure(field))
    .filter((field) => !Object.hasOwn(fields, field) && usableName(field) === field)
    .flatMap((field): [string, Json[]][] => {
      const all = records.map((record) => own(record, field)).filter(fitsAsSample);
      const distinct = [...new Map(all.map((value) => [canonicalJson(value), value])).values()];
      return distinct.length > 0 ? [[field, distinct.slice(0, MOST_DETAILS)]] : [];
    });
  return { fields, ...(details.length > 0 && { details: Object.fromEntries(details) }) };
}
