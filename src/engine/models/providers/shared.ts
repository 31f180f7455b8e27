/** Lenient parts of a reply, and a reply's schema, as the providers share them. */
import { isObject, type Json, type JsonObject } from '../../core/schema/json';
import type { Request } from '../../core/schema/messages';
import { count, z } from '../../core/schema/zod';

export const tokens = count.catch(0);
export const words = z.string().catch('');

/** Some servers give an object where the API has its JSON. */
export const argumentText = z
  .unknown()
  .optional()
  .transform((given) => (typeof given === 'string' ? given : JSON.stringify(given ?? {})));

/** Whether a schema anywhere takes an object without saying what is in it. */
export function hasOpenObject(schema: Json): boolean {
  if (isObject(schema) && schema.type === 'object' && !schema.properties) return true;
  return typeof schema === 'object' && schema !== null && Object.values(schema).some(hasOpenObject);
}

export function schemaOf({ replySchema }: Request): JsonObject | undefined {
  return isObject(replySchema) ? replySchema : undefined;
}
