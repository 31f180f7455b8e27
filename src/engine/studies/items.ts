/** All that the store, backups and exports need to know about each kind of item. */
import { hashOf } from '../core/hash';
import { byCodePoint } from '../core/schema/json';
import { check } from '../core/schema/zod';
import { rulesFile } from '../gate/schema/rules';
import { indentedJson } from '../io/json-text';
import { writeYaml } from '../io/yaml';
import { titleOfRules } from './audit/schema/rules';
import { checkRulesOf, parseWorkflow } from './collapse/formats/workflow';
import { parseScenarioSet, writeScenarioSet } from './safety/formats/scenarios';
import { ownDocument } from './safety/schema/scenario';
import type { ItemFormat } from './schema/files';
import type { ItemContents, ItemFacts, ItemKind, WholeItem } from './schema/items';
import { parseSpec, specText } from './schema/spec';

interface Handling<Kind extends ItemKind> {
  /** Checks outside data. Given its own result, it must return the same. */
  parse(input: unknown): ItemContents[Kind];
  /** The rest of that check, where it needs heavy code. */
  verify?(content: ItemContents[Kind]): Promise<unknown>;
  facts(content: ItemContents[Kind]): ItemFacts[Kind];
  /** The first is the default. A kind with no file of its own is exported as a backup of one item. */
  files?: { [Format in ItemFormat]?: (content: ItemContents[Kind]) => string | Promise<string> };
}

export const ITEMS: { [Kind in ItemKind]: Handling<Kind> } = {
  spec: {
    parse: parseSpec,
    facts: ({ title, arms }) => ({ title: title ?? arms.map(({ name }) => name).join(', ') }),
    files: { spec: specText },
  },
  scenarios: {
    parse: parseScenarioSet,
    facts: ({ title, pairs }) => ({ title, pairs: pairs.length }),
    files: { scenarios: writeScenarioSet },
  },
  workflow: {
    parse: parseWorkflow,
    verify: checkRulesOf,
    facts: ({ title }) => ({ title }),
    files: { workflow: indentedJson },
  },
  rules: {
    parse: (input) => check(rulesFile, input),
    verify: async (content) => (await import('../gate/rules')).checkRules(content),
    facts: (content) => ({ title: titleOfRules(content), rules: content.rules.length }),
    files: { rules: writeYaml, 'rules-json': indentedJson },
  },
  document: {
    parse: (input) => check(ownDocument, input),
    facts: ({ title, kind, text }) => ({ title, kind, size: text.length }),
  },
};
export const ITEM_KINDS = Object.keys(ITEMS) as ItemKind[];

export function parseItem<Kind extends ItemKind>(kind: Kind, input: unknown): WholeItem<Kind> {
  return { kind, content: ITEMS[kind].parse(input) };
}

export async function verifiedItem<Kind extends ItemKind>(
  kind: Kind,
  input: unknown,
): Promise<WholeItem<Kind>> {
  const content = ITEMS[kind].parse(input);
  await ITEMS[kind].verify?.(content);
  return { kind, content };
}

export function idOfItem({ kind, content }: WholeItem): string {
  return `${kind}-${hashOf(content).slice(0, 12)}`;
}

export function factsOf<Kind extends ItemKind>(item: WholeItem<Kind>): ItemFacts[Kind] {
  return ITEMS[item.kind].facts(item.content);
}

/** In the same order everywhere, given the order of their ids. */
export function byTitle<T extends { title: string }>(items: T[]): T[] {
  return items.toSorted((a, b) => byCodePoint(a.title.toLowerCase(), b.title.toLowerCase()));
}
