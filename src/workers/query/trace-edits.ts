/** What a user adds to a stored set of traces. */
import { InputError } from '../../engine/core/schema/errors';
import { canonicalJson } from '../../engine/core/schema/json';
import { check } from '../../engine/core/schema/zod';
import {
  expectationOf,
  matchesOf,
  readExpectations,
  type Matches,
} from '../../engine/traces/expectations';
import { traceMark } from '../../engine/traces/schema/additions';
import { getTraceSet, updateTraceSet } from '../../store/traces';
import { examinedOf } from './audit';

export async function setToolWrites(id: string, tool: string, writes: boolean): Promise<void> {
  if (typeof writes !== 'boolean') throw new InputError('writes: Expected true or false.');
  await updateTraceSet(id, ({ tools, corrections }) => {
    const inferred = tools.find(({ name }) => name === tool);
    if (!inferred) throw new InputError(`tool: These traces call no tool ${canonicalJson(tool)}.`);
    const others = Object.entries(corrections).filter(([name]) => name !== tool);
    const entries = writes === inferred.writes ? others : [...others, [tool, writes] as const];
    return { corrections: Object.fromEntries(entries) };
  });
}

/** They replace any that were supplied before, and an empty list removes those. */
export async function setExpected(id: string, given: File | unknown[]): Promise<Matches> {
  if (!(given instanceof File) && !Array.isArray(given))
    throw new InputError('expected: Expected a list, or a File.');
  const rows = given instanceof File ? await readExpectations(given) : given.map(expectationOf);
  const matches = matchesOf(rows, (await examinedOf(await getTraceSet(id))).traces);
  await updateTraceSet(id, () => ({ expectations: rows.length > 0 ? rows : undefined }));
  return matches;
}

/** Changes the fields that are given. Null removes a write's label. */
export async function markTrace(id: string, trace: number, input: unknown): Promise<void> {
  const change = check(traceMark, input);
  await updateTraceSet(id, ({ size, marks = {} }) => {
    if (!Number.isInteger(trace) || trace < 0 || trace >= size)
      throw new InputError(`trace: This set has no trace ${canonicalJson(trace)}.`);
    const { [trace]: before, ...others } = marks;
    const judged = Object.entries({ ...before?.writes, ...change.writes }).filter(
      ([, label]) => label,
    );
    const writes = judged.length > 0 ? Object.fromEntries(judged) : undefined;
    const mark = { ...before, ...change, writes };
    return {
      marks: mark.label || mark.dismissed || writes ? { ...others, [trace]: mark } : others,
    };
  });
}
