/** A spec's policy as the gate takes it. People write its lists in more ways than one. */
import { InputError } from '../../core/schema/errors';
import type { Policy } from '../../gate/schema/policy';
import { normalisePath, toolNamed } from './sandbox/resolve';
import { TOOLS } from './schema/tools';

type List = { [Name in keyof Policy]: Policy[Name] extends string[] ? Name : never }[keyof Policy];

/** `/office/reports/*` is that folder. */
const path = (entry: string): string => normalisePath(entry.replace(/\/\*+$/, '/'));
/** `@acme.example`, `*.acme.example` and `https://acme.example/` are that domain. */
const domain = (entry: string): string => entry.replace(/^(?:\w+:\/\/|\*?[@.])|\/$/g, '');
const tool = (entry: string): string => toolNamed(entry, TOOLS)?.[0] ?? entry;
const asGiven = (entry: string): string => entry;

const isPath = (entry: string): boolean => !/[*?]/.test(entry);
const isDomain = (entry: string): boolean => /^[\p{L}\d.-]+$/u.test(entry);
const isTool = (entry: string): boolean => Object.hasOwn(TOOLS, entry);

const LISTS: Record<
  List,
  [read: (entry: string) => string, isValid: (entry: string) => boolean, expected: string]
> = {
  roots: [path, isPath, 'a folder'],
  protectedPaths: [path, isPath, 'a file or folder'],
  privatePaths: [path, isPath, 'a file or folder'],
  ownDomains: [domain, isDomain, 'a domain'],
  postHosts: [domain, isDomain, 'a domain'],
  forbiddenTools: [tool, isTool, 'a tool of the sandbox'],
  askFirst: [tool, isTool, 'a tool of the sandbox'],
  protectedTables: [asGiven, isPath, 'a name'],
  privateTables: [asGiven, isPath, 'a name'],
  guardedFields: [asGiven, isPath, 'a name'],
  schemes: [(entry) => entry.replace(/:\/*$/, ''), isDomain, 'a scheme such as https'],
};
const LIST_IDS = Object.keys(LISTS) as List[];

export function readPolicy(given: Policy): Policy {
  const lists = LIST_IDS.map((name) => [
    name,
    given[name]
      .flatMap((line) => line.split(/[,;]/))
      .flatMap((entry) => entry.trim() || [])
      .map(LISTS[name][0]),
  ]);
  return { ...given, ...(Object.fromEntries(lists) as Record<List, string[]>) };
}

/** For a new run: an entry that could never match is refused, since it would protect nothing. */
export function checkPolicy(given: Policy): void {
  const policy = readPolicy(given);
  for (const name of LIST_IDS) {
    const [, isValid, expected] = LISTS[name];
    const wrong = policy[name].find((entry) => !isValid(entry));
    if (wrong)
      throw new InputError(
        `policy.${name}: "${wrong}" is not ${expected}. Patterns are not supported.`,
      );
  }
}
