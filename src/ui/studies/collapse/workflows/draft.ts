/** A workflow as its form edits it. */
import { csvFormatValue, csvParseRows } from 'd3';
import { InputError } from '../../../../engine/core/schema/errors';
import type { Json } from '../../../../engine/core/schema/json';
import {
  bindingsOf,
  type WorkflowBinding,
  type Workflow,
  type WorkflowEntity,
  type WorkflowTool,
} from '../../../../engine/studies/collapse/schema/workflow';
import { listOf } from '../../../forms/drafts';

/** What the form does not show stays as it is. */
export interface EntityDraft extends Omit<WorkflowEntity, 'belongsTo' | 'fields'> {
  /** The name that other parts know it by, which is its last usable one. */
  knownAs: string;
  phrase: string;
  idPrefix: string;
  belongsTo: string;
  fields: { name: string; values: string }[];
}

export interface ToolDraft extends Omit<WorkflowTool, 'bindings' | 'returns' | 'arguments'> {
  request: string;
  arguments: { name: string; values: string }[];
  bindings: WorkflowBinding[];
  returns: string;
}

export interface WorkflowDraft extends Omit<Workflow, 'entities' | 'tools'> {
  entities: EntityDraft[];
  tools: ToolDraft[];
}

/** A row of CSV, so a value with a comma goes in quotes. */
function valuesIn(text: string): string[] {
  return csvParseRows(text.replace(/,\s+"/g, ',"'))
    .flat()
    .flatMap((value) => value.trim() || []);
}

function textOfValues(values: string[]): string {
  return values.map(csvFormatValue).join(', ');
}

/** The members of a JSON list, since these keep their types. */
function typedValuesIn(owner: string, text: string): Json[] {
  try {
    return JSON.parse(`[${text}]`) as Json[];
  } catch {
    throw new InputError(
      `${owner}: Write its values as JSON with commas between, such as "late", 5.`,
    );
  }
}

/** A record would silently keep only the last of two that share a name. */
function recordOf<T>(owner: string, entries: [string, T][]): Record<string, T> {
  const named = entries.flatMap(([name, value]) =>
    name.trim() ? [[name.trim(), value] as const] : [],
  );
  const twice = named.find(([name], index) => named.findIndex(([other]) => other === name) < index);
  if (twice) throw new InputError(`${owner} has "${twice[0]}" twice.`);
  return Object.fromEntries(named);
}

export function draftOf({ entities, tools, ...rest }: Workflow): WorkflowDraft {
  return {
    ...rest,
    entities: entities.map(({ idPrefix = '', phrase = '', belongsTo, fields, ...entity }) => ({
      ...entity,
      knownAs: entity.name,
      idPrefix,
      phrase,
      belongsTo: belongsTo.join(', '),
      fields: Object.entries(fields).map(([field, values]) => ({
        name: field,
        values: textOfValues(values),
      })),
    })),
    tools: tools.map((tool) => ({
      ...tool,
      request: tool.request ?? '',
      arguments: Object.entries(tool.arguments ?? {}).map(([name, values]) => ({
        name,
        values: values.map((value) => JSON.stringify(value)).join(', '),
      })),
      bindings: bindingsOf(tool),
      returns: tool.returns.join(', '),
    })),
  };
}

/** Plain data, which has yet to be checked. */
export function inputOf({ entities, tools, ...rest }: WorkflowDraft): object {
  return {
    ...rest,
    entities: entities.map(({ name, knownAs, idPrefix, phrase, belongsTo, fields, ...entity }) => ({
      name,
      ...(phrase.trim() && { phrase }),
      ...(idPrefix.trim() && { idPrefix }),
      ...(belongsTo.trim() && { belongsTo: listOf(belongsTo) }),
      fields: recordOf(
        name,
        fields.map((field) => [field.name, valuesIn(field.values)]),
      ),
      ...entity,
    })),
    tools: tools.map(inputOfTool),
  };
}

function inputOfTool(draft: ToolDraft): object {
  const { name, description, bindings, returns, request, arguments: typed, ...rest } = draft;
  const samples = recordOf(
    name,
    typed.map((one) => [one.name, typedValuesIn(`${name}, ${one.name}`, one.values)]),
  );
  return {
    name,
    ...(description && { description }),
    bindings: recordOf(
      name,
      bindings.map(({ arg, entity, isList }) => [arg, isList ? [entity] : entity]),
    ),
    ...(Object.keys(samples).length > 0 && { arguments: samples }),
    ...(returns.trim() && { returns: listOf(returns) }),
    ...(request.trim() && { request }),
    ...rest,
  };
}

/** What points to an entity follows it, except to a name that is blank or another's, as one half typed may be. */
export function renameEntity(draft: WorkflowDraft, entity: EntityDraft, typed: string): void {
  entity.name = typed;
  const [old, name] = [entity.knownAs, typed.trim()];
  if (!/^[\w-]+$/.test(name) || draft.entities.some(({ knownAs }) => knownAs === name)) return;
  entity.knownAs = name;
  const renamed = (list: string): string =>
    listOf(list)
      .map((one) => (one === old ? name : one))
      .join(', ');
  for (const other of draft.entities) other.belongsTo = renamed(other.belongsTo);
  for (const tool of draft.tools) {
    tool.returns = renamed(tool.returns);
    for (const binding of tool.bindings) if (old && binding.entity === old) binding.entity = name;
  }
}

const PARTS: Record<string, string> = { entities: 'Entity', tools: 'Tool', rules: 'Rule' };

/** Puts "Tool 2" for `tools[1]`, as the form counts them. */
export function inFormTerms(message: string): string {
  return message.replace(
    /(entities|tools|rules)\[(\d+)\]\.?/g,
    (_, list: string, index: string) => `${PARTS[list]} ${Number(index) + 1}, `,
  );
}
