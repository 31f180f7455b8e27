/** Reading the loosely typed values of other people's files. What is of the wrong type counts as absent. */
import { isObject, type Json, type JsonObject } from '../core/schema/json';

export type Loose = Json | undefined;

export const objectOf = (value: Loose): JsonObject => (isObject(value) ? value : {});
export const listOf = (value: Loose): Json[] => (Array.isArray(value) ? value : []);
export const objectsIn = (value: Loose): JsonObject[] => listOf(value).filter(isObject);

/** The first that is a name or a number, as text. */
export function labelOf(...values: Loose[]): string | null {
  const found = values.find(
    (value) => typeof value === 'number' || (typeof value === 'string' && value),
  );
  return found === undefined ? null : String(found).slice(0, 200);
}
