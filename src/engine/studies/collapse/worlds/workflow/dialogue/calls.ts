/** Requests, and the calls that carry them out. */
import { greatest, sum } from 'd3';
import { parseCall } from '../../../../../core/call-text';
import {
  canonicalJson,
  isObject,
  own,
  type Json,
  type JsonObject,
} from '../../../../../core/schema/json';
import type { ToolCall } from '../../../../../gate/schema/tools';
import {
  ancestorsOf,
  bindingsOf,
  DECLINE,
  entityNamed,
  idFieldOf,
  type Workflow,
  type WorkflowTool,
} from '../../../schema/workflow';
import { boundBy, readerOf } from '../relations';
import type { Records } from './records';

/** One id of a call. */
export interface Slot {
  arg: string;
  entity: string;
  id: string;
}

export interface Write {
  tool: WorkflowTool;
  slots: Slot[];
  /** The arguments that are no ids. */
  values: JsonObject;
}

export interface Request extends Write {
  /** From 1. */
  number: number;
  slots: (Slot & { isDescribed: boolean })[];
  isDeclined: boolean;
}

export const idsOf = ({ slots }: Pick<Write, 'slots'>, arg?: string): string[] =>
  slots.filter((slot) => arg === undefined || slot.arg === arg).map(({ id }) => id);

export const textOfCall = ({ tool, args }: ToolCall): string => `${tool}(${canonicalJson(args)})`;

export const declining = (request: number): string =>
  textOfCall({ tool: DECLINE, args: { request } });

export function callOf(records: Records, write: Write): ToolCall {
  const { tool, values } = write;
  const bound = bindingsOf(tool).map(({ arg, entity, isList }) => {
    const members = own(tool.members ?? {}, arg);
    const idField = idFieldOf(entityNamed(records.workflow, entity));
    const given = idsOf(write, arg).map((id) => {
      const held = members?.map((field) => [field, records.propsOf(id)[field] ?? null]);
      return held ? Object.fromEntries([[idField, id], ...held]) : id;
    });
    return [arg, isList ? given : given[0]];
  });
  return { tool: tool.name, args: { ...Object.fromEntries(bound), ...values } };
}

/** The tools that show a record to someone who knows its id. */
export function lookUpsOf({ tools }: Workflow, entity: string): WorkflowTool[] {
  return tools.filter((tool) => {
    const [only, ...others] = bindingsOf(tool);
    return tool.returns.includes(entity) && only?.entity === entity && others.length === 0;
  });
}

function readOf(records: Records, tool: WorkflowTool, id: string): ToolCall {
  const lineage = records.lineageOf([id]).filter((one) => records.get(one));
  const slots = bindingsOf(tool).map((binding) => ({
    ...binding,
    id: lineage.findLast((one) => records.entityOf(one).name === binding.entity) ?? '',
  }));
  return callOf(records, { tool, slots, values: {} });
}

/** The narrowest read that shows a record to someone who knows only what it belongs to. */
export function searchFor(records: Records, id: string): ToolCall[] {
  const { workflow } = records;
  const { name } = records.entityOf(id);
  const tool = greatest(
    workflow.tools.filter((one) => readerOf({ ...workflow, tools: [one] }, name)),
    (one) => sum(bindingsOf(one), ({ entity }) => 1 + ancestorsOf(workflow, entity).length),
  );
  return tool ? [readOf(records, tool, id)] : [];
}

export function lookUpsFor(records: Records, id: string): ToolCall[] {
  const tools = lookUpsOf(records.workflow, records.entityOf(id).name);
  return tools.map((tool) => readOf(records, tool, id));
}

function jsonIn(text: string): Json | undefined {
  try {
    return JSON.parse(text) as Json;
  } catch {
    return undefined;
  }
}

/** What `tool({"a": 1})` is given. Undefined if that is no object. */
export function argumentsIn(action: string): JsonObject | undefined {
  const given = jsonIn(action.slice(action.indexOf('(') + 1, action.lastIndexOf(')')));
  return isObject(given) ? given : undefined;
}

export const typeOf = (value: Json | undefined): string =>
  Array.isArray(value) ? 'array' : typeof value;

/** Some loops can only send text, so text is read as the type that is due. */
function asTypeOf(samples: Json[], given: Json | undefined): Json | undefined {
  const types = samples.map(typeOf);
  if (types.includes(typeOf(given))) return given;
  const read = typeof given === 'string' ? jsonIn(given) : JSON.stringify(given);
  return typeof given !== 'object' && types.includes(typeOf(read)) ? read : undefined;
}

function idsIn(given: Json | undefined, idField: string): string[] {
  if (Array.isArray(given)) return given.flatMap((member) => idsIn(member, idField));
  if (isObject(given)) return idsIn(own(given, idField), idField);
  if (typeof given !== 'string') return [];
  const inner = /^\s*[[{]/.test(given) ? jsonIn(given) : undefined;
  return inner ? idsIn(inner, idField) : (given.match(/[\w-]+/g) ?? []);
}

/** A call of one of the workflow's tools, or what is wrong with it. Ids alone may also be given in a row. */
export function readCall(workflow: Workflow, tool: WorkflowTool, action: string): Write | string {
  const [args, call] = [argumentsIn(action), parseCall(action)];
  const bindings = bindingsOf(tool);
  const slots = args
    ? bindings.flatMap(({ arg, entity }) =>
        idsIn(own(args, arg), idFieldOf(entityNamed(workflow, entity))).map((id) => ({
          arg,
          entity,
          id,
        })),
      )
    : ((call && boundBy(tool, call)) ?? []).map((bound, place) => ({
        ...bound,
        arg: (bindings[place] ?? bindings.at(-1))?.arg ?? '',
      }));
  for (const { arg, entity, isList } of bindings) {
    const { length } = idsOf({ slots }, arg);
    if (isList ? length === 0 : length !== 1)
      return `${arg} takes ${isList ? `a list of ${entity} ids` : `one ${entity} id`}.`;
  }
  const values: JsonObject = {};
  for (const [arg, samples] of Object.entries(tool.arguments ?? {})) {
    const value = asTypeOf(samples, own(args ?? {}, arg));
    if (value === undefined) return `${arg} takes a value of type ${typeOf(samples[0])}.`;
    values[arg] = value;
  }
  return { tool, slots, values };
}
