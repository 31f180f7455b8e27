/** An item is something stored whole and never edited, and so is named by its content. */
import type { RulesFile } from '../../gate/schema/rules';
import type { Workflow } from '../collapse/schema/workflow';
import type { OwnDocument, ScenarioSet } from '../safety/schema/scenario';
import type { Spec } from './spec';

export interface ItemContents {
  spec: Spec;
  scenarios: ScenarioSet;
  document: OwnDocument;
  workflow: Workflow;
  rules: RulesFile;
}
export type ItemKind = keyof ItemContents;

/** What lists show of each kind, kept apart so that they load no content. */
export interface ItemFacts {
  spec: { title: string };
  scenarios: { title: string; pairs: number };
  /** `size` is in characters. */
  document: { title: string; kind: OwnDocument['kind']; size: number };
  workflow: { title: string };
  rules: { title: string; rules: number };
}
export type ItemInfo<Kind extends ItemKind> = { id: string } & ItemFacts[Kind];

export type WholeItem<Kind extends ItemKind = ItemKind> = {
  [K in Kind]: { kind: K; content: ItemContents[K] };
}[Kind];
