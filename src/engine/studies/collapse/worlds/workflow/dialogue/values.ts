/** Values for records' fields that could have come from the job itself. */
import { extent } from 'd3';
import type { Random } from '../../../../../core/random';
import { own, sorted, type JsonObject } from '../../../../../core/schema/json';
import type { WorkflowEntity } from '../../../schema/workflow';
import { fieldsOf } from '../records';

const LAST_NUMBER = /^(.*?)(\d{1,9})(\D*)$/s;

/** Another number between those of the samples that are otherwise the same: 17 May, from 3 May and 30 May. */
export function between(samples: string[], sample: string, random: Random): string {
  const [, before, digits = '', after] = LAST_NUMBER.exec(sample) ?? [];
  const alike = samples.flatMap((other) => {
    const [, start, number = '', end] = LAST_NUMBER.exec(other) ?? [];
    return digits && start === before && end === after ? number : [];
  });
  const [low, high] = extent(alike, Number);
  if (low === undefined || high === undefined) return sample;
  const width = alike.find((number) => /^0\d/.test(number))?.length ?? 0;
  return `${before}${String(low + random.below(high - low + 1)).padStart(width, '0')}${after}`;
}

/** One of its samples, or if those are `scarce` a value between them. A field without any gets a code. */
export function valueOf(
  { fields }: WorkflowEntity,
  field: string,
  random: Random,
  scarce = false,
): string {
  const samples = own(fields, field) ?? [];
  if (samples.length === 0) return `${random.choice([...'ABCDEFGH'])}-${100 + random.below(900)}`;
  const sample = random.choice(samples);
  return scarce ? between(samples, sample, random) : sample;
}

/** All fields and details of a new record. */
export function drawProps(entity: WorkflowEntity, random: Random, scarce: boolean): JsonObject {
  const { details = {} } = entity;
  return Object.fromEntries([
    ...fieldsOf(entity).map((field) => [field, valueOf(entity, field, random, scarce)]),
    ...sorted(Object.keys(details)).map((field) => [field, random.choice(details[field] ?? [])]),
  ]);
}

/** The same props, with one field drawn again. */
export function varied(
  entity: WorkflowEntity,
  props: JsonObject,
  random: Random,
  scarce: boolean,
): JsonObject {
  const field = random.choice(fieldsOf(entity));
  return { ...props, [field]: valueOf(entity, field, random, scarce) };
}
