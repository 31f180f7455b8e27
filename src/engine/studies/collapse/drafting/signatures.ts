/** The arguments that tools take, by their schemas and by their calls. */
import { entryOf } from '../../../core/maps';
import type { CallMessage, ToolSchema } from '../../../core/schema/conversation';
import { canonicalJson, isObject, own, type Json } from '../../../core/schema/json';

const [MOST_ROWS, LONGEST_SAMPLE] = [8, 400];
/** An argument that fewer calls give is optional. */
const USUAL = 0.8;

export interface Argument {
  isList: boolean;
  /** Where it takes objects, their fields. */
  members: Set<string>;
  /** What its schema offers, if it must be given. */
  offered?: Json[];
}

export interface Signature {
  description: string;
  args: Map<string, Argument>;
  calls: CallMessage[];
}

/** An optional value is declared as `["array", "null"]`, or as one of several schemas. */
function choicesIn(schema: Json | undefined): Record<string, Json>[] {
  if (!isObject(schema)) return [];
  return [schema, ...[schema.anyOf ?? schema.oneOf ?? []].flat().flatMap(choicesIn)];
}

const declares = (schema: Json, type: string): boolean =>
  choicesIn(schema).some((one) => [one.type].flat().includes(type));

function membersIn(schema: Json): string[] {
  const all = choicesIn(schema).flatMap((one) => [one, ...choicesIn(one.items)]);
  return all.flatMap(({ properties }) => (isObject(properties) ? Object.keys(properties) : []));
}

function offeredBy(schema: Json): Json[] {
  const listed = choicesIn(schema)
    .flatMap((one) => [one.enum ?? one.examples ?? [one.example ?? one.default ?? null]].flat())
    .filter((value) => value !== null);
  if (listed.length > 0) return listed.slice(0, MOST_ROWS);
  if (declares(schema, 'boolean')) return [true, false];
  return declares(schema, 'integer') || declares(schema, 'number') ? [1, 2, 3, 5] : [];
}

export function signaturesOf(schemas: ToolSchema[], calls: CallMessage[]): Map<string, Signature> {
  const found = new Map<string, Signature>();
  for (const { name, description, parameters } of schemas) {
    const { properties, required } = parameters;
    const args = Object.entries(isObject(properties) ? properties : {}).map(
      ([arg, schema]): [string, Argument] => [
        arg,
        {
          isList: declares(schema, 'array'),
          members: new Set(membersIn(schema)),
          ...([required].flat().includes(arg) && { offered: offeredBy(schema) }),
        },
      ],
    );
    found.set(name, { description, args: new Map(args), calls: [] });
  }
  for (const call of calls) {
    const signature = entryOf(found, call.tool, { description: '', args: new Map(), calls: [] });
    signature.calls.push(call);
    for (const [name, value] of Object.entries(call.args)) {
      const arg = entryOf(signature.args, name, { isList: false, members: new Set<string>() });
      arg.isList ||= Array.isArray(value);
      for (const member of [value].flat().filter(isObject).flatMap(Object.keys))
        arg.members.add(member);
    }
  }
  return found;
}

export const fitsAsSample = (value: Json | undefined): value is Json =>
  value !== undefined &&
  canonicalJson(value).length <= LONGEST_SAMPLE &&
  !/(?:^|[:,[])null(?:$|[,\]}])/.test(canonicalJson(value));

/** For each of these arguments that has to be given. From calls, one place in every list is one call's. Empty where none is known. */
export function samplesFor({ args, calls }: Signature, names: string[]): [string, Json[]][] {
  const usual = names.filter(
    (name) =>
      calls.filter((call) => fitsAsSample(own(call.args, name))).length > USUAL * calls.length,
  );
  const rows = calls
    .map((call) => usual.map((name) => own(call.args, name)))
    .filter((row) => row.every(fitsAsSample));
  const distinct = [...new Map(rows.map((row) => [canonicalJson(row), row])).values()];
  return names.flatMap((name): [string, Json[]][] => {
    const logged = distinct.slice(0, MOST_ROWS).map((row) => row[usual.indexOf(name)]);
    const samples = usual.includes(name) ? logged : args.get(name)?.offered;
    return samples ? [[name, samples.filter(fitsAsSample)]] : [];
  });
}
