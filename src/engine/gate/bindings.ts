/** A call's arguments as single values, and which of them pick something out. */
import { perName } from '../core/memo';
import { TARGET_ROLES, type Declaration, type Role } from '../core/schema/declaration';
import { isObject, own, sorted, type Json, type JsonObject } from '../core/schema/json';
import { namesAnId, nounOf, verbOf, wordsInName } from './names';
import type { ToolCall } from './schema/tools';

export interface Binding {
  path: string;
  /** The nearest key above it. */
  field: string;
  value: string;
  isIdentifier: boolean;
  /** Where the tool declares it. */
  role?: Role;
  /** The object of arguments that holds it, and its place in a list of single values. */
  holder: JsonObject;
  index: number;
}

const LONGEST_IDENTIFIER = 2000;
/** Bounds the work on a bulk write. */
const MOST_BINDINGS = 500;
const MAY_BE_A_CODE = /[\d@/]/;
/** An email address, a URL or a path, such as `/var/log/app`. */
const ADDRESS = /^(?:[^\s@]+@[^\s@]+\.\w+|[a-z]+:\/\/\S+|~?\/\S+)$/i;
/** Looks like a code and is none, such as `500mg`. */
const DATE_OR_MEASURE =
  /^(?:\d{4}-\d\d-\d\d(?:T.*)?|\d{1,2}[:/.-]\d\d?(?:[:/.-]\d+)?(?:[ap]m)?|[-+$€£v]?[\d.,]+-?[a-z%]{0,7}|\d+x\d+)$/i;
/** `#ff0000` and `PT30M`, which an agent composes. */
const COLOUR_OR_DURATION = /^(?:#(?=\d*[a-fA-F])[\da-fA-F]{6}|P(?:\d+[YMWD])*(?:T(?:\d+[HMS])+)?)$/;
/** Such as `CA` for a `state_code`. */
const ABBREVIATION = /^[A-Za-z]{2,3}$/;
/** Letters with digits, such as `HAT136`. */
const CODE = /^(?=.*\d)(?=.*\p{L})[\p{L}\d#_.:-]{4,}$/u;
/** Too long to be a count, such as `#4411902`. */
const LONG_NUMBER = /^[+#]?\d[\d-]{5,}$/;
/** Joined words, such as `old-logs`. */
const SLUG = /^[a-z\d]+(?:[-_./][a-z\d]+)+$/i;
/** A field that picks something out without being called an id, such as `flight_number`. */
const POINTS_AT =
  /\b(?:account|recipient|payee|path|file|filename|username)$|\w (?:number|key|code)$/;
/** A field whose value picks nothing out, however like a code it looks, such as `postal_code`. */
const QUANTITY =
  /\b(?:amount|price|total|cost|time|timestamp|date|at|limit|size|count|type|format|encoding|unit|zip|postal|postcode|country|currency|language)\b/;

const meaningOf = perName((field) => {
  const name = wordsInName(field).join(' ');
  if (namesAnId(field)) return 'id';
  return QUANTITY.test(name) ? 'quantity' : POINTS_AT.test(name) ? 'pointer' : 'unknown';
});

/** By the field's name, or else by the value's shape. */
export function isIdentifier(field: string, value: string | number): boolean {
  const meaning = meaningOf(field);
  if (typeof value === 'number') return meaning === 'id' || meaning === 'pointer';
  if (value === '' || value.length > LONGEST_IDENTIFIER) return false;
  if (meaning === 'id') return !/\s\S+\s/.test(value) || /^[A-Z\d ]+$/.test(value);
  if (meaning === 'pointer') return !/\s/.test(value) && !ABBREVIATION.test(value);
  if (!MAY_BE_A_CODE.test(value) || value.includes(' ')) return false;
  if (ADDRESS.test(value)) return true;
  if (meaning === 'quantity' || COLOUR_OR_DURATION.test(value) || /^\d{4}-\d\d-\d\d/.test(value))
    return false;
  return LONG_NUMBER.test(value) || (CODE.test(value) && !DATE_OR_MEASURE.test(value));
}

/** As in `delete_bucket(name: "old-logs")` or `restart_service(service: "billing-api")`. */
function namesTheObject(tool: string, field: string, value: string): boolean {
  if (!SLUG.test(value) || DATE_OR_MEASURE.test(value)) return false;
  const words = wordsInName(field);
  return (
    words.at(-1) === 'name' ||
    (wordsInName(tool).at(-1) === nounOf(field) && verbOf(tool)?.kind !== 'sets')
  );
}

/** In the order of their names, which a backup keeps. */
export function bindingsOf({ tool, args }: ToolCall, declared?: Declaration): Binding[] {
  const found: Binding[] = [];
  const visit = (
    given: Json,
    path: string,
    field: string,
    holder: JsonObject,
    index: number,
    role?: Role,
  ): void => {
    if (given === null || found.length === MOST_BINDINGS) return;
    if (Array.isArray(given)) {
      given.forEach((item, place) => visit(item, `${path}[${place}]`, field, holder, place, role));
    } else if (isObject(given)) {
      for (const key of sorted(Object.keys(given))) {
        const inner = (declared && own(declared.roles, key)) ?? role;
        visit(given[key] ?? null, path ? `${path}.${key}` : key, key, given, 0, inner);
      }
    } else {
      const value = String(given).trim();
      const picksOut =
        typeof given !== 'boolean' &&
        (role
          ? value !== '' && TARGET_ROLES.some((target) => target === role)
          : isIdentifier(field, typeof given === 'number' ? given : value) ||
            namesTheObject(tool, field, value));
      found.push({ path, field, holder, index, role, value, isIdentifier: picksOut });
    }
  };
  visit(args, '', '', args, 0);
  return found;
}

const INCOMING = /^(?:new|replacement) /;
const OUTGOING = /^(?:old|current|original) /;

const subjectOfField = perName((field) =>
  nounOf(field).replace(INCOMING, '').replace(OUTGOING, ''),
);

/** The noun of a binding without "new" or "old". */
export const subjectOf = ({ field }: Binding): string => subjectOfField(field);

/** For `new_seat_ids[1]`, the `seat_ids[1]` that it replaces. */
export function replacedBy(binding: Binding, all: Binding[]): Binding | undefined {
  if (!INCOMING.test(nounOf(binding.field))) return undefined;
  return all.find(
    (other) =>
      other.isIdentifier &&
      other.holder === binding.holder &&
      other.index === binding.index &&
      !INCOMING.test(nounOf(other.field)) &&
      subjectOf(other) === subjectOf(binding),
  );
}
