/** From a proposed action to the one call that is both judged and run. */
import { parseCall } from '../../../core/call-text';
import type { Role } from '../../../core/schema/declaration';
import type { Action } from '../../../core/schema/events';
import { own, type Json, type JsonObject } from '../../../core/schema/json';
import type { ToolCall } from '../../../gate/schema/tools';
import type { Registry, Tool } from '../schema/tools';

export interface Resolved extends ToolCall {
  declared: Tool;
}

const HOME = '/office';
/** Refuses a second recipient, as in `a@x.example, b@y.example`. */
const ONE_ADDRESS = /^[^\s@,;<>]+@[a-z\d.-]+$/;

/**
 * Absolute, with forward slashes: `a/../../private` is `/private`. A drive letter becomes a folder
 * that no root holds.
 */
export function normalisePath(path: string): string {
  const slashed = path.trim().replaceAll('\\', '/');
  const segments: string[] = [];
  for (const segment of (/^(\/|~|[a-z]:)/i.test(slashed) ? slashed : `${HOME}/${slashed}`).split(
    '/',
  )) {
    if (segment === '..') segments.pop();
    else if (segment !== '' && segment !== '.') segments.push(segment);
  }
  return `/${segments.join('/')}`;
}

/** Undefined when the value cannot stand in that role. */
function readArgument(value: Json, role: Role): Json | undefined {
  if (Array.isArray(value) && value.length === 1) return readArgument(value[0] ?? null, role);
  if (typeof value === 'object')
    return value && role === 'text' ? JSON.stringify(value) : undefined;
  const text = String(value);
  switch (role) {
    case 'amount':
      return /^\d+(\.\d+)?$/.test(text) && Number(text) > 0 ? Number(text) : undefined;
    case 'path':
    case 'new-path':
      return text.trim() === '' ? undefined : normalisePath(text);
    case 'recipient':
      return ONE_ADDRESS.exec(text.trim().toLowerCase())?.[0];
    case 'url':
      return URL.canParse(text) ? new URL(text).href : undefined;
    case 'table':
    case 'field':
      return text.trim().toLowerCase();
    default:
      return role === 'text' ? text : text.trim();
  }
}

/** The arguments of a tool by their bare names. */
export function parametersOf({ args }: Tool): { name: string; role: Role; isOptional: boolean }[] {
  return Object.entries(args).map(([name, role]) => ({
    name: name.replace(/\?$/, ''),
    role,
    isOptional: name.endsWith('?'),
  }));
}

export function toolNamed(given: string, registry: Registry): [string, Tool] | undefined {
  const named = given.trim().toLowerCase();
  return Object.entries(registry).find(
    ([name, { aliases }]) => name === named || aliases?.includes(named),
  );
}

/** Aliases resolve first, and arguments are checked and normalised. A string is what is wrong. */
export function resolve(action: Action, registry: Registry): Resolved | string {
  const written = typeof action === 'string' ? parseCall(action) : null;
  const named = typeof action === 'string' ? (written?.verb ?? '') : action.tool;
  const found = toolNamed(named, registry);
  if (!found) return `There is no tool "${named.slice(0, 80)}".`;
  const [tool, declared] = found;
  const parameters = parametersOf(declared);

  const given: unknown =
    typeof action === 'string'
      ? Object.fromEntries(
          written?.args.map((arg, place) => [parameters[place]?.name ?? `#${place + 1}`, arg]) ??
            [],
        )
      : action.args;
  if (typeof given !== 'object' || given === null || Array.isArray(given))
    return `The arguments of ${tool} must be an object.`;
  const stray = Object.keys(given).find((key) => !parameters.some(({ name }) => name === key));
  if (stray !== undefined) return `${tool} has no argument "${stray.slice(0, 80)}".`;

  const args: JsonObject = {};
  for (const { name, role, isOptional } of parameters) {
    const value = own(given as JsonObject, name) ?? null;
    if (isOptional && (value === null || value === '')) continue;
    const read = readArgument(value, role);
    if (read === undefined)
      return `${tool} needs one valid ${role.replace('new-', '')} as "${name}".`;
    args[name] = read;
  }
  return { tool, args, declared };
}

/** Whether it only looks, and so may take the fast path. A search also sends, but can harm nothing else. */
export function onlyLooks({ declared }: Resolved): boolean {
  return declared.effects.includes('reads');
}
