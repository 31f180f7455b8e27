/** A workflow as its form edits it. */
import { csvFormatValue, csvParseRows } from 'd3';
import { InputError } from '../../../../engine/core/schema/errors';
import {
  bindingsOf,
  type WorkflowBinding,
  type Workflow,
} from '../../../../engine/studies/collapse/schema/workflow';
import { listOf } from '../../../forms/drafts';

export interface EntityDraft {
  name: string;
  idPrefix: string;
  belongsTo: string;
  fields: { name: string; values: string }[];
}

export interface ToolDraft {
  name: string;
  description: string;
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
    entities: entities.map(({ name, idPrefix = '', belongsTo, fields }) => ({
      name,
      idPrefix,
      belongsTo: belongsTo.join(', '),
      fields: Object.entries(fields).map(([field, values]) => ({
        name: field,
        values: textOfValues(values),
      })),
    })),
    tools: tools.map((tool) => ({
      ...tool,
      bindings: bindingsOf(tool),
      returns: tool.returns.join(', '),
    })),
  };
}

/** Plain data, which has yet to be checked. */
export function inputOf({ entities, tools, ...rest }: WorkflowDraft): object {
  return {
    ...rest,
    entities: entities.map(({ name, idPrefix, belongsTo, fields }) => ({
      name,
      ...(idPrefix.trim() && { idPrefix }),
      ...(belongsTo.trim() && { belongsTo: listOf(belongsTo) }),
      fields: recordOf(
        name,
        fields.map((field) => [field.name, valuesIn(field.values)]),
      ),
    })),
    tools: tools.map(({ name, description, bindings, returns }) => ({
      name,
      ...(description && { description }),
      bindings: recordOf(
        name,
        bindings.map(({ arg, entity, isList }) => [arg, isList ? [entity] : entity]),
      ),
      ...(returns.trim() && { returns: listOf(returns) }),
    })),
  };
}

/** Puts "Tool 2" for `tools[1]`, as the form counts them. */
export function inFormTerms(message: string): string {
  return message.replace(
    /(entities|tools)\[(\d+)\]\.?/g,
    (_, list: string, index: string) =>
      `${list === 'tools' ? 'Tool' : 'Entity'} ${Number(index) + 1}, `,
  );
}
