/** Reads the outcomes and expected calls that a user supplies: as JSON, JSON Lines or a table. */
import { group } from 'd3';
import { at } from '../core/random';
import { InputError } from '../core/schema/errors';
import { isObject, type Json, type JsonObject } from '../core/schema/json';
import { check } from '../core/schema/zod';
import { labelOf, objectOf, type Loose } from '../io/loose';
import { openSource } from '../io/source';
import { openTable } from '../io/table';
import { assertFewEnough } from './formats/reader';
import { successOf } from './formats/values';
import { expectation, type Expectation } from './schema/additions';
import type { Trace } from './schema/trace';

/** A table's columns arrive in lower case and without their underscores. */
const TASK_FIELDS = ['task', 'task_id', 'taskid'];
const TRACE_FIELDS = ['trace', 'name'];
const OUTCOME_FIELDS = ['success', 'passed', 'reward'];
const CALLS_FIELDS = ['calls', 'expected', 'expected_calls', 'expectedcalls', 'actions'];

const firstOf = (row: JsonObject, fields: string[]): Loose =>
  fields.map((field) => row[field]).find((value) => (value ?? '') !== '');

function parsed(value: Loose): Loose {
  if (typeof value !== 'string') return value;
  try {
    return JSON.parse(value) as Json;
  } catch {
    throw new InputError(`calls: This is not valid JSON: ${value.slice(0, 60)}`);
  }
}

/** As OpenAI, Anthropic and tau-bench write a call. */
function callOf(given: Json): unknown {
  const call = objectOf(objectOf(given).function ?? given);
  const args = parsed(call.args ?? call.arguments ?? call.kwargs ?? call.input) ?? {};
  return { tool: call.tool ?? call.name, args, compared: call.compared };
}

export function expectationOf(row: unknown): Expectation {
  if (!isObject(row)) throw new InputError('Expected an object for each task or trace.');
  const [task, trace] = [TASK_FIELDS, TRACE_FIELDS].map((fields) => labelOf(firstOf(row, fields)));
  const [outcome, calls] = [firstOf(row, OUTCOME_FIELDS), parsed(firstOf(row, CALLS_FIELDS))];
  if (!task && !trace)
    throw new InputError('It needs a "task" or a "trace" to say what it is about.');
  if (outcome === undefined && calls === undefined)
    throw new InputError('It needs a "success", or a list of "calls".');
  return check(expectation, {
    ...(trace ? { trace } : { task }),
    ...(outcome !== undefined && { success: successOf(outcome) ?? outcome }),
    ...(calls !== undefined && { calls: Array.isArray(calls) ? calls.map(callOf) : calls }),
  });
}

export async function readExpectations(file: File): Promise<Expectation[]> {
  const isHeader = (columns: string[]): boolean =>
    [...TASK_FIELDS, ...TRACE_FIELDS].some((field) => columns.includes(field));
  const source =
    (await openTable(file, isHeader)) ?? (await openSource(file, { onBytes() {}, onSkipped() {} }));
  const rows: Expectation[] = [];
  await source?.each((row) => assertFewEnough(rows.push(expectationOf(row))));
  if (rows.length === 0)
    throw new InputError('This file is no JSON, JSON Lines or table with a "task" or a "trace".');
  return rows;
}

export interface Matches {
  /** How many traces some row is about. */
  traces: number;
  /** The tasks and names that no trace has. */
  unknown: string[];
}

/** Rows of which none fits are refused, since they are most likely about other traces. */
export function matchesOf(rows: Expectation[], traces: Pick<Trace, 'name' | 'task'>[]): Matches {
  const [byName, byTask] = [group(traces, ({ name }) => name), group(traces, ({ task }) => task)];
  const matched = rows.map(({ trace, task = '' }) =>
    trace ? byName.get(trace) : byTask.get(task),
  );
  const unknown = rows.flatMap(({ trace, task = '' }, row) =>
    matched[row] ? [] : (trace ?? task),
  );
  if (rows.length > 0 && unknown.length === rows.length) {
    const { name, task } = at(traces, 0);
    throw new InputError(
      `No trace has the task or name "${unknown[0]}", or any other of these. The first trace is named "${name}", and has ${task === null ? 'no task' : `the task "${task}"`}.`,
    );
  }
  return { traces: new Set(matched.flatMap((some) => some ?? [])).size, unknown };
}
